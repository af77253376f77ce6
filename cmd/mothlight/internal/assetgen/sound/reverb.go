package sound

import "math"

// A delay is a delay line: a ring buffer whose oldest sample is replaced at each step.
type delay struct {
	line []float64
	at   int
}

func (d *delay) oldest() float64 { return d.line[d.at] }

func (d *delay) push(x float64) {
	d.line[d.at] = x
	d.at = (d.at + 1) % len(d.line)
}

// diffuse is an all-pass filter, which smears an attack into many.
func (d *delay) diffuse(x float64) float64 {
	const gain = 0.65
	old := d.oldest()
	x += gain * old
	d.push(x)
	return old - gain*x
}

// reverb returns the track's reverberation, which falls by 60 dB in decay seconds. It uses eight delay lines that feed each
// other through low-pass filters. If loop is set, the reverberation of the end is mixed into the start.
func (t *track) reverb(decay float64, loop bool) *track {
	newDelay := func(ms float64) delay { return delay{line: t.noteBuffer(ms / 1000)} }
	var lines [8]delay
	var feedback, damped [8]float64
	for i, ms := range [...]float64{43.7, 53.9, 61.3, 73.1, 83.9, 97.3, 109.1, 127.7} {
		lines[i], feedback[i] = newDelay(ms), decibels(-60*ms/1000/decay)
	}
	diffusers := [2][3]delay{
		{newDelay(4.7), newDelay(11.3), newDelay(19.1)},
		{newDelay(5.9), newDelay(9.7), newDelay(21.7)},
	}
	damping := 1 - math.Exp(-2*math.Pi*5000/float64(t.rate))

	wet, start := t.silentCopy(), 0
	if loop {
		start = -int(2 * decay * float64(t.rate))
	}
	for n := start; n < len(t.frames); n++ {
		at := (n%len(t.frames) + len(t.frames)) % len(t.frames)
		in := t.frames[at]
		for side := range in {
			for i := range diffusers[side] {
				in[side] = diffusers[side][i].diffuse(in[side])
			}
		}
		var sum float64
		var out [2]float64
		for i := range lines {
			damped[i] += damping * (lines[i].oldest()*feedback[i] - damped[i])
			sum += damped[i]
			out[i%2] += damped[i] * float64(1-i&2) / 4
		}
		for i := range lines {
			// A Householder reflection mixes the lines and keeps their energy.
			lines[i].push(damped[(i+3)%8] - sum/4 + in[i/4])
		}
		wet.frames[at] = out
	}
	return wet
}
