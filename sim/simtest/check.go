// Package simtest checks that a title's rules are deterministic.
//
// It plays the rules twice, side by side, with the same seed and input. One run is only stepped. The other is stepped at a
// later time, on more workers, across saves, rewinds and rollbacks, and in every loop at several frame rates. If the rules read a
// global, a clock or a map's order, the two soon differ, and the error names the tick and the field.
package simtest

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/sim"
)

// Options say how to play the rules. The zero value pushes [input.Move] about at random.
type Options[W any] struct {
	// Ticks is the length of each trial. The default is 300.
	Ticks int
	Seed  uint64
	// Setup starts each run. See [sim.Setup.With].
	Setup sim.Envelope
	// Files is what the rules' Level and Parts read.
	Files fs.FS
	// Phases are the conditions of the title's phases, by name. No two may be true of one world, and a
	// phase that the player enters must be left at least once, so give it enough Ticks for that.
	Phases map[string]func(*W) bool
	// Actions are pressed at random too.
	Actions []input.Action
	// Players, if over 1, is how many random players there are. They come and go: see [sim.Tick.Present].
	Players int
	// Play, if set, makes each tick's input in place of the random player. in
	// still has what was held in the tick before.
	Play func(w *W, in *sim.Input)
}

// Check fails the test if the rules are not deterministic. It logs the fields
// whose arithmetic may differ between CPUs.
func Check[W any](t *testing.T, rules sim.Rules[W], options Options[W]) {
	t.Helper()
	if err := find(t, rules, options); err != nil {
		t.Fatal(err)
	}
	if codec, err := plain.For[W](); err == nil && len(codec.Unportable()) > 0 {
		t.Logf("simtest: replays may differ between CPUs, because of %s", strings.Join(codec.Unportable(), ", "))
	}
}

// find returns the first difference.
func find[W any](t *testing.T, rules sim.Rules[W], options Options[W]) (err error) {
	t.Helper()
	if err := rules.Check(); err != nil {
		return err
	}
	options.Ticks = cmp.Or(options.Ticks, 300)
	synctest.Test(t, func(*testing.T) {
		for _, trial := range trials[W]() {
			if err = trial.run(rules, options); err != nil {
				err = fmt.Errorf("simtest: %s: %w", trial.name, err)
				return
			}
		}
	})
	return err
}
