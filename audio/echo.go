package audio

import (
	"cmp"
	"time"

	"github.com/faiface/beep"
)

// Echo adds repeats of a sound, each quieter than the last.
type Echo struct {
	// Delay is the time between repeats, from a millisecond to a second. Zero means 250 ms. It is read only by Apply.
	Delay time.Duration
	// Feedback is the amplitude of each repeat relative to the one before, from 0 to 0.95. Zero means 0.4; for no repeats, use a
	// negative value. While the echo is in use, change it inside [Player.Adjust].
	Feedback float64
}

// Apply returns s with the echo added. Pass the method itself to [NewChain], as an [Effect].
func (e *Echo) Apply(s beep.Streamer) beep.Streamer {
	delay := min(max(cmp.Or(e.Delay, 250*time.Millisecond), time.Millisecond), maxGap)
	return &echoStreamer{Streamer: s, settings: e, feedback: e.feedback(), past: make([][2]float32, delay*SampleRate/time.Second)}
}

func (e *Echo) feedback() float64 { return clamp(cmp.Or(e.Feedback, 0.4), 0, 0.95, 0) }

type echoStreamer struct {
	beep.Streamer
	settings *Echo
	feedback float64      // at the end of the last call
	past     [][2]float32 // a ring of the output, one delay long
	oldest   int
}

func (e *echoStreamer) Stream(frames [][2]float64) (n int, ok bool) {
	n, ok = e.Streamer.Stream(frames)
	step := (e.settings.feedback() - e.feedback) / float64(n)
	for i := range frames[:n] {
		e.feedback += step
		for side, repeat := range e.past[e.oldest] {
			frames[i][side] += e.feedback * float64(repeat)
			e.past[e.oldest][side] = float32(flushTiny(frames[i][side]))
		}
		if e.oldest++; e.oldest == len(e.past) {
			e.oldest = 0
		}
	}
	return n, ok
}
