package sound

import (
	"math"
	"math/rand/v2"
)

// A track is a circular buffer of stereo samples: what is added past its end wraps around to its start.
type track struct {
	rate   int
	frames [][2]float64
	random *rand.Rand
}

func newTrack(rate int, seconds float64) *track {
	return &track{rate, make([][2]float64, int(math.Round(seconds*float64(rate)))), rand.New(rand.NewPCG(1, 2))}
}

// silentCopy returns a silent track of the same length.
func (t *track) silentCopy() *track {
	return &track{t.rate, make([][2]float64, len(t.frames)), t.random}
}

// noteBuffer returns zeroed samples for a note.
func (t *track) noteBuffer(seconds float64) []float64 {
	return make([]float64, int(seconds*float64(t.rate)))
}

func (t *track) seconds(frame int) float64 { return float64(frame) / float64(t.rate) }

// jitter is a random number within ±amount.
func (t *track) jitter(amount float64) float64 { return amount * (2*t.random.Float64() - 1) }

// add mixes in a note at a time, panned from -1 to 1. Its last tenth is tapered,
// so that no instrument need end at zero.
func (t *track) add(at float64, note []float64, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	start := int(at*float64(t.rate)) + len(t.frames)
	for i, x := range note {
		x *= gain * smoothstep(10*float64(len(note)-1-i)/float64(len(note)))
		frame := &t.frames[(start+i)%len(t.frames)]
		frame[0] += x * left
		frame[1] += x * right
	}
}

func (t *track) mix(other *track, gain float64) {
	for i, frame := range other.frames {
		t.frames[i][0] += frame[0] * gain
		t.frames[i][1] += frame[1] * gain
	}
}

// scaled returns a copy of the track, multiplied by gain.
func (t *track) scaled(gain float64) *track {
	out := t.silentCopy()
	out.mix(t, gain)
	return out
}

// echo adds repeats that swap sides and die away.
func (t *track) echo(seconds, feedback float64) {
	dry, delay := t.scaled(1), int(seconds*float64(t.rate))
	for repeat, gain := 1, feedback; gain > 0.01; repeat, gain = repeat+1, gain*feedback {
		for i, frame := range dry.frames {
			t.frames[(i+repeat*delay)%len(t.frames)][repeat%2] += gain * (frame[0] + frame[1]) / 2
		}
	}
}

func (t *track) peak() (peak float64) {
	for _, frame := range t.frames {
		peak = max(peak, math.Abs(frame[0]), math.Abs(frame[1]))
	}
	return peak
}

// loudness is the RMS level of the track, leaving out its silences.
func (t *track) loudness() float64 {
	var sum, count float64
	floor := math.Pow(t.peak()/100, 2)
	for _, frame := range t.frames {
		if power := (frame[0]*frame[0] + frame[1]*frame[1]) / 2; power > floor {
			sum, count = sum+power, count+1
		}
	}
	return math.Sqrt(sum / count)
}

func decibels(db float64) float64 { return math.Pow(10, db/20) }

// smoothstep rises smoothly from 0 to 1 as x does, and is flat beyond.
func smoothstep(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}
