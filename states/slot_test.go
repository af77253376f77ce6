package states_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// checkpoints saves at each jump, and goes back there on L.
type checkpoints struct {
	testtitle.Scene
	broken error
}

func (c *checkpoints) Enter(*states.Frame) error { return c.broken }

func (*checkpoints) Hear(f *states.Frame, _ sim.Event) { f.Save("camp") }

func (*checkpoints) Update(f *states.Frame, _ loop.View[world]) {
	if f.Input.Control(input.L).Pressed() {
		f.Load("camp")
	}
}

func (c *checkpoints) game() states.Game[world] {
	return states.Game[world]{Rules: testtitle.Rules(), Scene: func(*states.Frame) states.Scene[world] { return c }}
}

func TestASceneSavesAndLoadsACheckpoint(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		scene := new(checkpoints)
		game := play(t, testtitle.Config(scene.game()), flags...).Tap(input.L)
		contains(t, toasts(game), "Nothing is saved yet")
		game.Tap(input.Space).Run(time.Second).Press(input.Right).Run(time.Second).Release(input.Right)
		moved := apptest.World[world](game)
		back := apptest.World[world](game.Tap(input.L))
		equal(t, "how far the ball had moved", (moved.Ball.Value.X-back.Ball.Value.X).Round() > 100, true)
		equal(t, "the jumps", back.Jumps, 1)
		equal(t, "the resets", scene.Resets, 2)
	})
}

func TestAnyStateCanSaveAndLeaveOrLoadAndPlay(t *testing.T) {
	config := testtitle.Standard()
	config.States.Overlay("Bed", spy{enter: func(f *states.Frame) { f.Save("bed"); f.Signal(states.Home) }}.factory(), states.On("Playing", "Sleep"))
	config.States.Screen("Attic", spy{enter: func(f *states.Frame) { f.Load("bed") }}.factory(), states.On("Menu", "Climb"))
	game := play(t, config).Tap(input.Space).Run(time.Second).Signal("Sleep").Await("Menu").Signal("Climb").Await("Playing")
	equal(t, "the jumps", apptest.World[world](game).Jumps, 1)
}

func TestAReplayLeavesCheckpointsAlone(t *testing.T) {
	replay := t.TempDir() + "/jump.replay"
	recorded := play(t, testtitle.Config(new(checkpoints).game()), "--record", replay).Tap(input.Space).Run(time.Second)
	equal(t, "the error", recorded.Close(), nil)
	equal(t, "the slots of the game", len(slots(t, recorded)), 1)

	watched := apptest.Start(t, testtitle.Config(new(checkpoints).game()), "--replay", replay)
	equal(t, "the error", watched.AwaitEnd(), nil)
	equal(t, "the slots of its replay", len(slots(t, watched)), 0)
}

func TestASceneThatCannotEnterEndsTheGameWithItsError(t *testing.T) {
	scene := &checkpoints{broken: errors.New("no room for the lights")}
	err := apptest.Start(t, testtitle.Config(scene.game())).Await("Menu").Tap(input.Return).AwaitEnd()
	contains(t, fmt.Sprint(err), "Playing: no room for the lights")
	equal(t, "the resets", scene.Resets, 0)
}

// spareLives goes back to the camp when the rules say that the game is over.
type spareLives struct{ testtitle.Scene }

func (*spareLives) Reset(f *states.Frame, _ *world)   { f.Save("camp") }
func (*spareLives) Hear(f *states.Frame, _ sim.Event) { f.Load("camp") }

func spareLivesGame() states.Game[world] {
	return states.Game[world]{Rules: testtitle.Rules(), Scene: func(*states.Frame) states.Scene[world] { return new(spareLives) }}
}

func TestALoadTakesBackTheOldWorldsSignal(t *testing.T) {
	game := play(t, testtitle.Config(spareLivesGame())).Input(input.Press(input.Space), input.Press(input.X)).Run(time.Second)
	equal(t, "the state", game.Status().State, "Playing")
	equal(t, "the jumps", apptest.World[world](game).Jumps, 0)
}

func TestAFailedLoadFromAMenuSavesNothing(t *testing.T) {
	config := testtitle.Config(spareLivesGame())
	config.States.Screen("Attic", spy{enter: func(f *states.Frame) { f.Load("bed") }}.factory(), states.On("Menu", "Climb"))
	game := apptest.Start(t, config).Await("Menu").Signal("Climb").Await("Menu")
	equal(t, "the error", game.Close(), nil)
	equal(t, "the slots", len(slots(t, game)), 0)
}

func TestLoadIsRefusedWhereItCannotWork(t *testing.T) {
	load := func(f *states.Frame) { f.Load("camp") }
	early := testtitle.Game(new(testtitle.Scene))
	early.Scene = func(f *states.Frame) states.Scene[world] { load(f); return new(testtitle.Scene) }
	for _, game := range []states.Playable{early, spy{enter: load}.factory()} {
		playing := play(t, testtitle.Config(game)).Run(time.Second)
		equal(t, "the state", playing.Status().State, "Playing")
		contains(t, playing.Output(), "do not work from Prepare or Exit")
	}
}

func TestAGameThatSavedIsNotKeptOnceItIsLeft(t *testing.T) {
	var scene weak.Pointer[checkpoints]
	config := testtitle.Config(states.Game[world]{Rules: testtitle.Rules(), Scene: func(*states.Frame) states.Scene[world] {
		made := new(checkpoints)
		scene = weak.Make(made)
		return made
	}})
	play(t, config).Tap(input.Space).Run(time.Second).Signal(states.Home).Await("Menu").Run(time.Second)
	runtime.GC()
	equal(t, "the old game being collected", scene.Value() == nil, true)
}
