package audio

// A loopDeclicker removes the click of a loop whose last and first samples differ sharply, as is usual after lossy encoding. It
// works on one channel, and leaves a loop that joins smoothly exactly as it is.
type loopDeclicker struct {
	recent [32]float32 // the last samples, oldest first
	offset float32     // added to the next sample; it decays to zero
}

// process corrects the next samples in place. wrapped says that they are the first after a jump to the loop's start.
func (s *loopDeclicker) process(samples []float32, wrapped bool, rate int) {
	decay := max(0.5, 1-460/float32(rate)) // to a hundredth in 10 ms
	if wrapped {
		s.detectClick(samples[0])
	}
	for i := 0; i < len(samples) && s.offset != 0; i++ {
		samples[i] += s.offset
		if s.offset *= decay; abs(s.offset) < 1e-6 {
			s.offset = 0
		}
	}
	n := min(len(samples), len(s.recent))
	copy(s.recent[:], s.recent[n:])
	copy(s.recent[len(s.recent)-n:], samples[len(samples)-n:])
}

// detectClick sets the offset if the step to next is more than twice as large as any recent one.
func (s *loopDeclicker) detectClick(next float32) {
	var usual float32
	for i := 1; i < len(s.recent); i++ {
		usual = max(usual, abs(s.recent[i]-s.recent[i-1]))
	}
	if last := s.recent[len(s.recent)-1]; abs(next-last) > 2*usual {
		s.offset = last - next
	}
}

func abs(x float32) float32 { return max(x, -x) }
