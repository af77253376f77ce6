package rules

import (
	"slices"
	"unicode/utf8"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// Speech is an entry of story.json. A thing says the first of its speeches that the flags allow.
type Speech struct {
	Who        string
	If, Unless string // flags
	Lines      []string

	// These take effect after the last line. Then is "Battle", or a signal such as "Shop".
	Sets  string
	Coins int32
	Then  string
	Foe   Fighter
}

// Dialogue is what is left of a speech.
type Dialogue struct {
	Speech  Speech
	Letters fixed.Num // how much of the first line shows
}

// Spoke is the event of a new line.
type Spoke struct{}

// InDialogue reports whether somebody is speaking.
func (w *World) InDialogue() bool { return len(w.Dialogue.Speech.Lines) > 0 }

func (w *World) talkTo(t *sim.Tick, who string) {
	for _, speech := range Data.Of(t).story {
		if speech.Who == who && (speech.If == "" || w.Flags.Has(speech.If)) && !w.Flags.Has(speech.Unless) {
			speech.Lines = slices.Clone(speech.Lines) // the world must share no memory with level data
			w.Dialogue = Dialogue{Speech: speech}
			w.Walking = false
			sim.Emit(t, Spoke{})
			return
		}
	}
}

// stepDialogue types the line out. Talk shows all of it, or else goes on to the next.
func (w *World) stepDialogue(t *sim.Tick) {
	d := &w.Dialogue
	length := fixed.Int(utf8.RuneCountInString(d.Speech.Lines[0]))
	d.Letters = min(d.Letters+t.DT.Times(50), length)
	switch {
	case !t.Whole || !t.Input(0).Pressed(Talk):
	case d.Letters < length:
		d.Letters = length
	case len(d.Speech.Lines) > 1:
		d.Speech.Lines = slices.Delete(d.Speech.Lines, 0, 1)
		d.Letters = 0
		sim.Emit(t, Spoke{})
	default:
		w.endDialogue(t)
	}
}

func (w *World) endDialogue(t *sim.Tick) {
	speech := w.Dialogue.Speech
	w.Dialogue = Dialogue{}
	if speech.Sets != "" {
		w.Flags.Add(speech.Sets)
	}
	if speech.Coins != 0 {
		w.Coins += speech.Coins
		sim.Emit(t, Traded{})
	}
	if speech.Then == "Battle" {
		w.startBattle(speech.Who, speech.Foe)
	} else if speech.Then != "" {
		t.Signal(sim.Signal(speech.Then))
	}
}
