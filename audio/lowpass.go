package audio

import (
	"math"

	"github.com/faiface/beep"
)

// LowPass muffles sound, as a wall or water does. It is a second-order Butterworth filter: 3 dB down at the cutoff, and 12 dB
// more for each octave above.
type LowPass struct {
	// Cutoff is in hertz, from 10 to 23,000. Zero means 800. While the filter is in use, change it inside [Player.Adjust].
	Cutoff float64
}

// Apply returns s with the filter applied. Pass the method itself to [NewChain], as an [Effect].
func (l *LowPass) Apply(s beep.Streamer) beep.Streamer {
	return &lowPassStreamer{Streamer: s, settings: l}
}

// A lowPassStreamer is a state-variable filter, a form that stays stable and smooth while its cutoff moves.
type lowPassStreamer struct {
	beep.Streamer
	settings  *LowPass
	gain      float64    // of both integrators, at the end of the last call
	band, low [2]float64 // the integrators, for each side
}

func (l *lowPassStreamer) Stream(frames [][2]float64) (n int, ok bool) {
	const defaultCutoff = 800
	cutoff := l.settings.Cutoff
	if cutoff == 0 {
		cutoff = defaultCutoff
	}
	target := math.Tan(math.Pi * clamp(cutoff, 10, 23000, defaultCutoff) / SampleRate)
	if l.gain == 0 {
		l.gain = target
	}
	n, ok = l.Streamer.Stream(frames)
	g, ratio := l.gain, math.Pow(target/l.gain, 1/float64(n))
	for i := range frames[:n] {
		g *= ratio
		scale := 1 / (1 + g*(g+math.Sqrt2))
		for side, x := range frames[i] {
			band := (l.band[side] + g*(x-l.low[side])) * scale
			low := l.low[side] + g*band
			l.band[side] = flushTiny(2*band - l.band[side])
			l.low[side] = flushTiny(2*low - l.low[side])
			frames[i][side] = low
		}
	}
	l.gain = target
	return n, ok
}

// flushTiny ends a decay before it reaches the subnormal numbers, on which processors are many times slower.
func flushTiny(x float64) float64 {
	if math.Abs(x) < 1e-20 {
		return 0
	}
	return x
}
