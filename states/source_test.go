package states_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app"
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

type plainSource struct{}

func (plainSource) Next(int64, *sim.Input) bool { return true }

type sharedSource struct{ plainSource }

func (sharedSource) Shared() bool { return true }

// lateSource makes its first tick wait, as one that reads a network does.
type lateSource struct{ calls int }

func (s *lateSource) Next(int64, *sim.Input) bool { s.calls++; return s.calls > 1 }

func TestASourceThatOthersDependOnIsNotStoppedOrLoadedOver(t *testing.T) {
	for source, ticks := range map[sim.Source]int64{plainSource{}: 0, sharedSource{}: 60, new(lateSource): 60} {
		title := testtitle.Game(new(testtitle.Scene))
		title.Source = func(*states.Frame) sim.Source { return source }
		game := play(t, testtitle.Config(title)).Tap(input.F5).Run(time.Second)
		about(t, "the ticks without the focus", ticksIn(game.Send(app.Event{Kind: app.FocusLost}), time.Second), ticks)
		about(t, "the ticks under Paused", ticksIn(game.Send(app.Event{Kind: app.FocusGained}).Tap(input.Escape), time.Second), ticks)
		equal(t, "loaded", game.Tap(input.F9).Run(100*time.Millisecond).Status().Tick < 30, ticks == 0)
	}
}
