package states_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// jumper is a source that jumps on every tenth tick, and has nothing after tick 45.
type jumper struct{ closed, calledAfterClose int }

func (j *jumper) Next(tick int64, in *sim.Input) bool {
	j.calledAfterClose += j.closed
	in.Players[0] = input.Actions{}
	in.Players[0].Hold(testtitle.Jump, tick%10 == 0)
	return tick <= 45
}

func (j *jumper) Close() error { j.closed++; return nil }

func TestEachRunHasASourceThatIsClosedOnce(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		var sources []*jumper
		title := testtitle.Game(new(testtitle.Scene))
		title.Source = func(*states.Frame) sim.Source {
			sources = append(sources, new(jumper))
			return sources[len(sources)-1]
		}
		game := play(t, testtitle.Config(title), flags...).Tap(input.Space).Run(2 * time.Second)
		equal(t, "the tick", game.Status().Tick, 45)
		equal(t, "the jumps", apptest.World[world](game).Jumps, 4)
		equal(t, "the error", game.Signal(states.Play).Run(time.Second).Close(), nil)
		equal(t, "the sources", len(sources), 2)
		for _, source := range sources {
			equal(t, "a source", *source, jumper{closed: 1})
		}
	})
}
