package sound

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"os"
	"testing"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/format/soundfile"
)

func TestEffectsStartAndEndInSilenceAndAreRepeatable(t *testing.T) {
	for _, e := range effects() {
		tape := e.render()
		if first, last := tape.frames[0][0], tape.frames[len(tape.frames)-1][0]; first != 0 || last != 0 {
			t.Errorf("%s starts at %v and ends at %v", e.name, first, last)
		}
		if !bytes.Equal(tape.wav(1), e.render().wav(1)) {
			t.Errorf("%s differs from run to run", e.name)
		}
		if m, err := soundfile.Measure(tape.wav(1)); err != nil || math.Abs(m.Seconds-e.seconds) > 0.001 || m.RMS[0] < 0.005 {
			t.Errorf("%s reads back as %+v, %v", e.name, m, err)
		}
	}
}

func TestEveryNoteLiesInItsPieceAndItsKey(t *testing.T) {
	for _, p := range pieces() {
		for _, part := range p.parts {
			for _, n := range part.notes(p) {
				// D minor, with the raised sixth and seventh.
				if inKey := "CxD-EF-G-Abx"[n.key%12] != '-'; !inKey || n.beat+n.length > float64(p.bars())*p.beats+1e-9 {
					t.Errorf("%s: %+v", p.name, n)
				}
			}
		}
	}
}

func TestAPieceRingsOnAcrossItsSeam(t *testing.T) {
	p := piece{tempo: 120, beats: 4, chords: "Dm", decay: 1, loudness: -20, parts: []part{
		{play: marimba(0.2), notes: tune(0, 0, "-:3.5 D4:.5"), reverb: 1},
	}}
	frames := p.render().frames
	last := len(frames) - 1
	predicted := 2*frames[last][0] - frames[last-1][0]
	if start := (&track{frames: frames[:480]}).peak(); start < 0.01 || math.Abs(frames[0][0]-predicted) > start/100 {
		t.Errorf("the start peaks at %v, and has %v where %v would follow the end", start, frames[0][0], predicted)
	}
}

func TestTheCommittedMusicIsAsLongAsItsScore(t *testing.T) {
	for _, p := range pieces() {
		data, err := fs.ReadFile(os.DirFS("../../../../../assets"), p.name+"/music.ogg")
		if err != nil {
			t.Fatal(err)
		}
		music, err := audio.OpenMusic(data)
		if want := float64(p.bars()) * p.beats * 60 / p.tempo; err != nil || math.Abs(music.Duration().Seconds()-want) > 1e-4 {
			t.Errorf("%s lasts %v, want %v s (%v)", p.name, music.Duration(), want, err)
		}
	}
}

// A tune is written in note names, with their lengths in beats.
func Example() {
	for _, n := range tune(0, 0, "A4:2 - | A5:3")(piece{beats: 3}) {
		fmt.Println(n.beat, n.length, hertz(n.key))
	}
	// Output:
	// 0 2 440
	// 3 3 880
}
