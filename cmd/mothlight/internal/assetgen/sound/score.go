package sound

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const musicRate = 48000

// A piece is a loop of bars, with a chord to each.
type piece struct {
	name     string
	tempo    float64 // beats a minute
	beats    float64 // in a bar
	chords   string
	decay    float64 // of the reverb, in seconds
	loudness float64 // dB
	parts    []part
}

// A part is one instrument's share of a piece.
type part struct {
	play     instrument
	notes    noteSource
	loudness float64 // dB, against the other parts
	pan      float64
	spread   float64 // of each note about the pan
	reverb   float64
	echo     float64
}

// A noteSource gives a part's notes in a piece.
type noteSource func(piece) []note

type note struct {
	beat, length float64
	key          int // as in MIDI
	force        float64
}

func hertz(key int) float64 { return 440 * math.Exp2(float64(key-69)/12) }

// midiKey converts a name such as Bb4 to a MIDI note number. The scores are constants, so a bad name panics.
func midiKey(name string) int {
	class, rest := pitchClass(name)
	octave, err := strconv.Atoi(rest)
	if err != nil {
		panic(fmt.Sprintf("%q is not a note", name))
	}
	return 12*(octave+1) + class
}

func pitchClass(name string) (class int, rest string) {
	class = strings.IndexByte("C D EF G A B", name[0])
	if rest, flat := strings.CutPrefix(name[1:], "b"); flat {
		return class - 1, rest
	}
	if rest, sharp := strings.CutPrefix(name[1:], "#"); sharp {
		return class + 1, rest
	}
	return class, name[1:]
}

// chordTone returns a note of a bar's chord. Degree 0 is the first root at or above lowest, 1 the third, 2 the fifth, 3 the
// seventh or ninth, and 4 the root an octave higher.
func (p piece) chordTone(bar, degree, lowest int) int {
	class, kind := pitchClass(strings.Fields(p.chords)[bar])
	shape, ok := map[string][4]int{
		"": {0, 4, 7, 14}, "m": {0, 3, 7, 14}, "m7": {0, 3, 7, 10}, "maj7": {0, 4, 7, 11},
		"7": {0, 4, 7, 10}, "sus": {0, 5, 7, 14},
	}[kind]
	if !ok {
		panic(fmt.Sprintf("%q is not a kind of chord", kind))
	}
	return lowest + ((class-lowest)%12+12)%12 + shape[degree%4] + 12*(degree/4)
}

func (p piece) bars() int { return len(strings.Fields(p.chords)) }

// tune is a melody that starts at firstBar, transposed by some semitones. In text, | separates bars, a dash is a rest, and a
// note is its name, followed by its length in beats if that is not 1, as in F5:1.5.
func tune(firstBar, transpose int, text string) noteSource {
	return func(p piece) (notes []note) {
		for n, bar := range strings.Split(text, "|") {
			start, beat := float64(firstBar+n)*p.beats, 0.0
			for _, word := range strings.Fields(bar) {
				name, beats, _ := strings.Cut(word, ":")
				length, err := strconv.ParseFloat(beats, 64)
				if err != nil {
					length = 1
				}
				if name != "-" {
					notes = append(notes, note{start + beat, length, midiKey(name) + transpose, 1 - 0.18*min(beat, 1) + 0.04*length})
				}
				beat += length
			}
			if beat != p.beats {
				panic(fmt.Sprintf("%s: the bar %q has %v beats", p.name, bar, beat))
			}
		}
		return notes
	}
}

// repeat spreads a pattern evenly over each bar from first up to end. A dot is
// a rest, a dash holds the note before, and step makes a note of anything else.
func repeat(first, end int, pattern string, step func(p piece, bar, i int) (key int, force float64)) noteSource {
	return func(p piece) (notes []note) {
		length := p.beats / float64(len(pattern))
		for bar := first; bar < end; bar++ {
			for i, symbol := range pattern {
				switch symbol {
				case '.':
				case '-':
					notes[len(notes)-1].length += length
				default:
					key, force := step(p, bar, i)
					notes = append(notes, note{float64(bar)*p.beats + float64(i)*length, length, key, force})
				}
			}
		}
		return notes
	}
}

// arpeggio is a pattern whose digits are tones of the chord.
func arpeggio(first, end int, lowest, pattern string) noteSource {
	return repeat(first, end, pattern, func(p piece, bar, i int) (int, float64) {
		return p.chordTone(bar, int(pattern[i]-'0'), midiKey(lowest)), 1 - 0.12*float64(min(i, 1)+i%2)
	})
}

// rhythm is a pattern on one note, whose digits say how hard it is hit.
func rhythm(first, end int, name, pattern string) noteSource {
	return repeat(first, end, pattern, func(_ piece, _, i int) (int, float64) {
		return midiKey(name), float64(pattern[i]-'0') / 9
	})
}

// harmony holds each bar's triad, folded into one octave so that the voices move by small steps.
func harmony(lowest string) noteSource {
	return func(p piece) (notes []note) {
		low := midiKey(lowest)
		for bar := range p.bars() {
			for degree := range 3 {
				folded := low + (p.chordTone(bar, degree, low)-low)%12
				notes = append(notes, note{float64(bar)*p.beats - 0.2, p.beats - 0.3, folded, 1})
			}
		}
		return notes
	}
}

func together(lines ...noteSource) noteSource {
	return func(p piece) (notes []note) {
		for _, l := range lines {
			notes = append(notes, l(p)...)
		}
		return notes
	}
}

// render returns one loop of the piece.
func (p piece) render() *track {
	beat := 60 / p.tempo
	out := newTrack(musicRate, float64(p.bars())*p.beats*beat)
	send := out.silentCopy()
	for _, part := range p.parts {
		t := out.silentCopy()
		for _, n := range part.notes(p) {
			// Vary the timing and the loudness a little, as a human player would.
			at, force := n.beat*beat+t.jitter(0.004), n.force*(1+t.jitter(0.08))
			t.add(at, part.play(t, hertz(n.key), 0.95*n.length*beat), force, part.pan+t.jitter(part.spread))
		}
		gain := decibels(part.loudness) / t.loudness()
		t.echo(0.75*beat, part.echo)
		out.mix(t, gain)
		send.mix(t, gain*part.reverb)
	}
	out.mix(send.reverb(p.decay, true), 1)
	return out.scaled(min(decibels(p.loudness)/out.loudness(), decibels(-3)/out.peak()))
}
