package audio

const (
	lookAhead       = SampleRate / 1000 // in frames; blockFrames is a multiple of it
	limiterHold     = 30                // ms before the volume rises again: longer than a bass note's cycle
	limiterRecovery = 0.01              // the fraction of the reduction that is undone each ms
)

// A limiter lowers the volume when the mix would go beyond ±1, where it would clip and distort. It delays the sound by a
// millisecond, so that the volume is already down when a peak arrives. A mix that is in range passes unchanged.
type limiter struct {
	delayed   [lookAhead][2]float32
	reduction float32 // one minus the gain
	hold      int
}

func (l *limiter) holdsSound() bool { return l.delayed != [lookAhead][2]float32{} }

func (l *limiter) process(block [][2]float32) {
	for ; len(block) > 0; block = block[lookAhead:] {
		peak := float32(1)
		for _, frame := range block[:lookAhead] {
			peak = max(peak, abs(frame[0]), abs(frame[1]))
		}
		from := 1 - l.reduction
		l.updateReduction(1 - 1/peak)
		slope := (1 - l.reduction - from) / lookAhead
		for i, frame := range l.delayed {
			gain := from + slope*float32(i+1)
			l.delayed[i] = block[i]
			// The clamp only catches rounding.
			block[i] = [2]float32{min(max(frame[0]*gain, -1), 1), min(max(frame[1]*gain, -1), 1)}
		}
	}
}

// updateReduction takes the reduction that the next millisecond needs. A need close to the current reduction restarts the hold
// time, so that the volume cannot rise before that delayed millisecond has been output.
func (l *limiter) updateReduction(need float32) {
	switch {
	case need > 0 && need >= l.reduction*(1-2*limiterRecovery):
		l.reduction = max(l.reduction, need)
		l.hold = limiterHold
	case l.hold > 0:
		l.hold--
	case l.reduction < 1e-5:
		l.reduction = 0
	default:
		l.reduction *= 1 - limiterRecovery
	}
}
