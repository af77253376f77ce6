package simtest_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

type quest struct{ Gold, Ticks int64 }

const earn sim.Command[int64] = "earn"

func TestFaultsOfPartsCommandsAndPhasesAreFound(t *testing.T) {
	room := sim.Parts[int64]{Files: "*", Read: func(files fs.FS, path string) (*int64, error) {
		data, err := fs.ReadFile(files, path)
		return new(int64(len(data))), err
	}}
	for want, spoil := range map[string]func(*sim.Rules[quest], *simtest.Options[quest]){
		"<nil>": func(*sim.Rules[quest], *simtest.Options[quest]) {},
		"with parts that arrive late: tick 1 differs at quest.Gold": func(r *sim.Rules[quest], _ *simtest.Options[quest]) {
			r.Step = func(w *quest, t *sim.Tick) {
				defer func() { _ = recover() }() // which lets the tick go on without its part
				w.Gold += *room.Of(t, "0")
			}
		},
		"with commands applied at once: tick 1 differs at quest.Gold": func(r *sim.Rules[quest], _ *simtest.Options[quest]) {
			var applied *quest // what Apply leaves for Step outside the world is lost by a save in between
			r.Apply = func(w *quest, _ *sim.Tick) { applied = w }
			r.Step = func(w *quest, t *sim.Tick) {
				if t.Whole && t.N == 1 && applied == w {
					w.Gold++
				}
			}
		},
		"Battle and Talk both claim the world at tick 15": func(_ *sim.Rules[quest], o *simtest.Options[quest]) {
			o.Phases["Talk"] = func(w *quest) bool { return w.Ticks == 15 }
		},
		"Credits was entered and never left": func(_ *sim.Rules[quest], o *simtest.Options[quest]) {
			o.Phases["Credits"] = func(w *quest) bool { return w.Ticks > 100 }
		},
		"2: open 2: file does not exist": func(_ *sim.Rules[quest], o *simtest.Options[quest]) { o.Ticks = 200 },
	} {
		rules := sim.Rules[quest]{
			Parts: []sim.PartReader{room},
			Step: func(w *quest, t *sim.Tick) {
				w.Ticks++
				w.Gold += *room.Of(t, fmt.Sprint(t.N/100))
			},
			Apply: func(w *quest, t *sim.Tick) {
				for gold := range earn.Received(t) {
					w.Gold += gold * int64(t.Rand.IntN(9))
				}
			},
		}
		options := simtest.Options[quest]{
			Ticks: 180, Files: fstest.MapFS{"0": {Data: []byte("a")}, "1": {Data: []byte("bb")}},
			Phases: map[string]func(*quest) bool{"Battle": func(w *quest) bool { return w.Ticks/10 == 1 }},
			Play:   func(_ *quest, in *sim.Input) { earn.Send(in, 2) },
		}
		spoil(&rules, &options)
		if got := fmt.Sprint(simtest.Find(t, rules, options)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
