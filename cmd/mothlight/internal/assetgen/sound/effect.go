package sound

import (
	"math"
	"slices"
	"strings"
)

// effectRate is enough for sounds this soft, and halves their files.
const effectRate = 24000

// An effect is a short mono sound.
type effect struct {
	name    string
	seconds float64
	peak    float64 // dB; frequent sounds are quieter
	reverb  float64
	layers  []layer
}

// A layer is a run of notes, evenly spaced.
type layer struct {
	play      instrument
	notes     string
	gain      float64
	at, apart float64 // seconds
	held      float64
}

func effects() []effect {
	glow := sustained{harmonics: []float64{1, 0.35, 0.15, 0.06}, attack: 0.12, release: 0.7, chorus: 0.004}.play
	return []effect{
		{"move", 0.12, -19, 0.1, []layer{{play: marimba(0.025), notes: "A5", gain: 1}}},
		{"confirm", 0.6, -13, 0.4, []layer{{play: musicBox(0.11), notes: "D5 A5", gain: 1, apart: 0.07}}},
		{"back", 0.35, -15, 0.3, []layer{{play: marimba(0.06), notes: "D5 A4", gain: 1, apart: 0.07}}},
		{"ember", 0.6, -13, 0.5, []layer{
			{play: musicBox(0.1), notes: "A5 D6", gain: 1, apart: 0.05},
			{play: musicBox(0.06), notes: "A6", gain: 0.2, at: 0.1},
		}},
		{"dash", 0.35, -12, 0.3, []layer{
			{play: filteredNoise(0.04, 0.055, 5), notes: "D5", gain: 1},
			{play: pitchBend(2, 0.02), notes: "D4", gain: 0.25, held: 0.2},
		}},
		{"focus", 0.9, -15, 0.7, []layer{
			{play: pitchBend(0.5, 0.08), notes: "D4 A4", gain: 0.5, held: 0.7},
			{play: filteredNoise(0.1, 0.13, 0.2), notes: "A6", gain: 0.35},
		}},
		{"rewind", 0.9, -13, 0.4, []layer{
			{play: backwards(musicBox(0.06)), notes: "D6 C6 A5 G5 F5 D5", gain: 1, apart: 0.06},
			{play: filteredNoise(0.5, 0.04, 4), notes: "A4", gain: 0.4},
		}},
		{"bite", 0.07, -20, 0, []layer{
			{play: drum(0.013), notes: "A3", gain: 1},
			{play: filteredNoise(0.002, 0.008, 0.6), notes: "D6", gain: 0.7},
		}},
		{"burn", 0.12, -21, 0, []layer{
			{play: filteredNoise(0.005, 0.022, 0.35), notes: "D7", gain: 1},
			{play: marimba(0.014), notes: "D6", gain: 0.4},
		}},
		{"flare", 1.2, -9, 0.6, []layer{
			{play: drum(0.14), notes: "D2", gain: 0.8},
			{play: filteredNoise(0.03, 0.17, 0.15), notes: "A6", gain: 0.7},
			{play: musicBox(0.2), notes: "D5 A5 D6", gain: 0.25, at: 0.02, apart: 0.025},
		}},
		{"low", 0.7, -12, 0.2, []layer{
			{play: drum(0.07), notes: "D2 A1", gain: 1, apart: 0.2},
			{play: marimba(0.08), notes: "D4 C4", gain: 0.55, apart: 0.2},
		}},
		{"clear", 2, -10, 0.7, []layer{
			{play: musicBox(0.3), notes: "F5 A5 C6 F6", gain: 1, apart: 0.12},
			{play: glow, notes: "F3 C4 A4", gain: 0.18, held: 0.7},
		}},
		{"upgrade", 1.3, -11, 0.7, []layer{
			{play: harp(0.22), notes: "D4 F4 G4 A4 C5 D5 F5", gain: 0.8, apart: 0.04},
			{play: musicBox(0.2), notes: "A5 D6", gain: 0.8, at: 0.28, apart: 0.05},
		}},
		// The theme that opens each piece of music, here in D major.
		{"win", 3.6, -8, 0.8, []layer{
			{play: musicBox(0.35), notes: "A4 D5 E5 F#5", gain: 1, apart: 0.2},
			{play: musicBox(0.42), notes: "A5 D6 F#6", gain: 0.7, at: 1, apart: 0.07},
			{play: harp(0.5), notes: "D3 A3 D4 F#4 A4", gain: 0.7, at: 0.6, apart: 0.06},
			{play: glow, notes: "D3 A3 F#4", gain: 0.16, at: 0.6, held: 1.5},
		}},
		// The same theme backwards, in D minor.
		{"lose", 3.2, -11, 0.8, []layer{
			{play: musicBox(0.35), notes: "F5 E5 D5 A4", gain: 1, apart: 0.32},
			{play: glow, notes: "D3 A3 F4", gain: 0.17, at: 0.9, held: 0.9},
			{play: filteredNoise(0.08, 0.3, 0.2), notes: "A5", gain: 0.25},
		}},
	}
}

// pitchBend is a soft tone that bends by a factor while it is held.
func pitchBend(factor, attack float64) instrument {
	return func(t *track, hertz, held float64) []float64 {
		note, phase := t.noteBuffer(held), 0.0
		for i := range note {
			at := t.seconds(i)
			phase += 2 * math.Pi * hertz * math.Pow(factor, smoothstep(2*at/held)) * t.seconds(1)
			note[i] = (math.Sin(phase) + 0.25*math.Sin(2*phase)) * smoothstep(at/attack) * (1 - smoothstep(at/held))
		}
		return note
	}
}

func backwards(play instrument) instrument {
	return func(t *track, hertz, held float64) []float64 {
		note := play(t, hertz, held)
		slices.Reverse(note)
		return note
	}
}

func (e effect) render() *track {
	const room = 4 // seconds, so that no reverb wraps around to the start
	t := newTrack(effectRate, e.seconds+room)
	for _, l := range e.layers {
		for i, name := range strings.Fields(l.notes) {
			t.add(l.at+float64(i)*l.apart, l.play(t, hertz(midiKey(name)), l.held), l.gain, 0)
		}
	}
	t.mix(t.reverb(min(e.seconds, 2.2), false), e.reverb)
	t.frames = t.frames[:int(e.seconds*effectRate)]
	for i := range t.frames {
		x := t.frames[i][0] * smoothstep(t.seconds(i)/0.001) * smoothstep(4*float64(len(t.frames)-1-i)/float64(len(t.frames)))
		t.frames[i] = [2]float64{x, x}
	}
	return t.scaled(decibels(e.peak) / t.peak())
}
