package sound

import "math"

// An instrument returns the samples of one note, held for some seconds, at the track's sample rate.
type instrument func(t *track, hertz, held float64) []float64

// A partial is one of the sines in a struck note.
type partial struct {
	ratio, level float64
	life         float64 // seconds to fall to 1/e
}

// struck is an instrument whose notes fade by themselves, however long they are held. The first partial must last longest.
func struck(attack float64, partials ...partial) instrument {
	return func(t *track, hertz, _ float64) []float64 {
		note := t.noteBuffer(5.5 * partials[0].life)
		for _, p := range partials {
			if hertz*p.ratio > 0.45*float64(t.rate) {
				continue
			}
			sin, cos := math.Sincos(2 * math.Pi * hertz * p.ratio * t.seconds(1))
			turn := complex(cos, sin) * complex(math.Exp(-t.seconds(1)/p.life), 0)
			phasor := complex(p.level, 0)
			for i := range min(len(note), int(12*p.life*float64(t.rate))) {
				note[i] += imag(phasor) * smoothstep(t.seconds(i)/attack)
				phasor *= turn
			}
		}
		return note
	}
}

func musicBox(life float64) instrument {
	return struck(0.003, partial{1, 1, life}, partial{1.002, 0.2, life}, partial{2, 0.16, life / 2},
		partial{3, 0.05, life / 3}, partial{4.07, 0.12, life / 6}, partial{6.27, 0.04, life / 14})
}

func harp(life float64) instrument {
	var partials []partial
	for n := 1.0; n <= 10; n++ {
		// Plucked a fifth of the way along, a string has no fifth harmonic.
		partials = append(partials, partial{n, math.Sin(n*math.Pi/5) / math.Pow(n, 1.7), life / (0.55 + 0.45*n)})
	}
	return struck(0.004, partials...)
}

func marimba(life float64) instrument {
	return struck(0.002, partial{1, 1, life}, partial{4, 0.3, life / 4}, partial{9.9, 0.05, life / 12})
}

// A sustained instrument sounds for as long as it is held.
type sustained struct {
	harmonics       []float64
	attack, release float64
	vibrato         float64 // as a share of the pitch
	chorus          float64 // how far two extra voices are detuned, as a share of the pitch
	breath          float64
}

func (s sustained) play(t *track, hertz, held float64) []float64 {
	const size = 2048
	var wave [size + 1]float64
	for n, level := range s.harmonics {
		for i := range wave {
			wave[i] += level * math.Sin(2*math.Pi*float64((n+1)*i)/size)
		}
	}
	players := []float64{0}
	if s.chorus > 0 {
		players = append(players, s.chorus, -0.8*s.chorus)
	}
	note := t.noteBuffer(held + s.release)
	for player, detune := range players {
		phase, speed, level := t.random.Float64(), 5+t.jitter(0.5), 1-0.5*float64(min(player, 1))
		for i := range note {
			at := t.seconds(i)
			bend := detune + s.vibrato*smoothstep(at/0.6)*math.Sin(2*math.Pi*speed*at)
			_, phase = math.Modf(phase + hertz*(1+bend)*t.seconds(1))
			cell, part := math.Modf(phase * size)
			note[i] += level * (wave[int(cell)]*(1-part) + wave[int(cell)+1]*part)
		}
	}
	air := bandPass{}
	for i := range note {
		at := t.seconds(i)
		if s.breath > 0 {
			note[i] += s.breath * air.pass(t, t.jitter(1), 2*hertz, 3)
		}
		fading := 1 - smoothstep((at-held)/s.release)
		note[i] *= smoothstep(at/s.attack) * fading * fading * (0.75 + 0.25*math.Exp(-at))
	}
	return note
}

func pad() instrument {
	return sustained{harmonics: []float64{1, 0.42, 0.24, 0.12, 0.07, 0.035, 0.02}, attack: 0.7, release: 1.3, chorus: 0.003}.play
}

func flute() instrument {
	return sustained{harmonics: []float64{1, 0.26, 0.13, 0.035, 0.015}, attack: 0.06, release: 0.2, vibrato: 0.004, breath: 0.2}.play
}

func violins() instrument {
	harmonics := []float64{1, 0.55, 0.38, 0.22, 0.15, 0.09, 0.05, 0.03, 0.015}
	return sustained{harmonics: harmonics, attack: 0.06, release: 0.25, vibrato: 0.004, chorus: 0.0025}.play
}

// bass has enough overtones to be heard on a laptop.
func bass() instrument {
	return sustained{harmonics: []float64{1, 0.5, 0.2, 0.08, 0.03}, attack: 0.015, release: 0.12}.play
}

// drum is a drum whose pitch falls as it fades.
func drum(life float64) instrument {
	return func(t *track, hertz, _ float64) []float64 {
		note, phase := t.noteBuffer(5*life), 0.0
		for i := range note {
			at := t.seconds(i)
			phase += 2 * math.Pi * hertz * (1 + math.Exp(-at/0.02)) * t.seconds(1)
			note[i] = (math.Sin(phase) + 0.3*math.Sin(2.3*phase)*math.Exp(-4*at/life)) * smoothstep(at/0.002) * math.Exp(-at/life)
		}
		return note
	}
}

// filteredNoise is noise around a pitch, which changes by the factor glide during the note: a shaker, a wing or a gust.
func filteredNoise(attack, life, glide float64) instrument {
	return func(t *track, hertz, _ float64) []float64 {
		note := t.noteBuffer(attack + 5*life)
		var first, second bandPass
		for i := range note {
			at, centre := t.seconds(i), hertz*math.Pow(glide, float64(i)/float64(len(note)))
			noise := second.pass(t, first.pass(t, t.jitter(4), centre, 1.2), centre, 1.2)
			note[i] = noise * smoothstep(at/attack) * math.Exp(-max(at-attack, 0)/life)
		}
		return note
	}
}

// cricket chirps three times.
func cricket(t *track, hertz, _ float64) []float64 {
	const pulse = 0.038
	note := t.noteBuffer(3 * pulse)
	for i := range note {
		at := t.seconds(i)
		note[i] = math.Sin(2*math.Pi*hertz*at) * math.Pow(math.Sin(math.Pi*at/pulse), 4)
	}
	return note
}

// A bandPass is a state-variable band-pass filter, stable as its centre moves.
type bandPass struct{ low, mid float64 }

func (b *bandPass) pass(t *track, x, hertz, q float64) float64 {
	g := math.Tan(math.Pi * min(hertz*t.seconds(1), 0.45))
	mid := (b.mid + g*(x-b.low)) / (1 + g*(g+1/q))
	b.low, b.mid = b.low+2*g*mid, 2*mid-b.mid
	return mid / q
}
