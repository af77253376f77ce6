package states_test

import (
	"fmt"
	"image/color"
	"path/filepath"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

const moment = 300 * time.Millisecond

func corner(game *apptest.Game) color.NRGBA { return game.Screenshot().NRGBAAt(0, 0) }

func TestTheStackFollowsTheWorldThroughTicksLoadsRewindsAndReplays(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		q, replay := newQuest(), filepath.Join(t.TempDir(), "replay")
		game := play(t, q.config(), append(flags, "--record", replay)...).Run(time.Second)
		after := func(key input.Control, want string) {
			t.Helper()
			equal(t, fmt.Sprint("the state after ", key), game.Tap(key).Run(moment).Status().State, want)
		}
		after(input.B, "Battle")
		equal(t, "the picture", corner(game), color.NRGBA{30, 0, 200, 255})
		after(input.R, "Playing")
		after(input.B, "Battle")
		after(input.H, "Battle")
		after(input.F5, "Battle")
		after(input.H, "Won") // which the tick that ended the battle signalled
		equal(t, "the events that each scene heard", [2]int{q.field.heard, q.battle.heard}, [2]int{2, 2})
		equal(t, "the state under it", game.Signal(states.Back).Status().State, "Playing")
		after(input.Escape, "Paused")
		after(input.F9, "Paused")
		after(input.Escape, "Battle")
		equal(t, "the foe", apptest.World[quest](game).Foe[0], 1)
		after(input.Escape, "Paused")
		equal(t, "the error", game.Close(), nil)

		watched := apptest.Start(t, newQuest().config(), "--replay", replay).Await("Battle").Await("Playing").Await("Battle")
		equal(t, "the error", watched.AwaitEnd(), nil)
		equal(t, "the replay's hash", watched.Status().Hash, game.Status().Hash)
		apptest.Start(t, newQuest().config(), "--data-dir", game.Dir(), "--load", "quick").Await("Battle")
	})
}

func TestMistakesInPhasesAreNamed(t *testing.T) {
	scene := func(*states.Frame) states.Scene[quest] { return new(questScene) }
	config := newQuest().config()
	states.Phase(config.States, "Duel", scene, inBattle)
	err := play(t, config).Tap(input.B).AwaitEnd()
	contains(t, fmt.Sprint(err), "the phases Battle and Duel both claim the world at tick")

	states.Phase(config.States, "Limbo", scene, func(*quest) bool { return true })
	contains(t, fmt.Sprint(config.States.Check()), "no world can leave the phase Limbo")
	other := testtitle.Standard().States
	states.Phase(other, "Battle", scene, inBattle)
	contains(t, fmt.Sprint(other.Check()), "the phase Battle needs a Game whose world is a states_test.quest")
}

func TestACommandUnderAFrozenWorldShowsInTheSameFrame(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		q, replay := newQuest(), filepath.Join(t.TempDir(), "replay")
		game := play(t, q.config(), append(flags, "--record", replay)...).Run(time.Second).Signal("Shop").Run(moment)
		tick := game.Status().Tick
		for _, left := range []uint8{25, 20} {
			q.shop = func(f *states.Frame) { spend.Send(f, 5) }
			game.Send(app.Event{Kind: app.Exposed})
			equal(t, "the gold", apptest.World[quest](game).Gold, int32(left))
			equal(t, "the picture under the shop", corner(game).R, left)
		}
		equal(t, "the tick", game.Status().Tick, tick)

		q.shop = func(f *states.Frame) { fight.Send(f, true) }
		equal(t, "the state after starting a battle", game.Send(app.Event{Kind: app.Exposed}).Status().State, "Battle")
		equal(t, "the error", game.Run(moment).Close(), nil)
		equal(t, "the error", apptest.Start(t, newQuest().config(), "--verify", replay).AwaitEnd(), nil)
	})
}

func TestASetupLastsThroughRestartsAndSavesButNotIntoANewGame(t *testing.T) {
	gold := func(game *apptest.Game) int32 { return apptest.World[quest](game.Await("Playing")).Gold }
	game := apptest.Start(t, newQuest().config()).Await("Menu").Signal("Rich")
	equal(t, "the gold", gold(game), 80)
	equal(t, "the gold after a restart", gold(game.Tap(input.F5, input.Escape).Signal(states.Play)), 80)
	equal(t, "the gold of a new game", gold(game.Signal(states.Home).Signal(states.Play)), 30)
	equal(t, "the gold on restarting a save", gold(game.Tap(input.F9).Signal(states.Play)), 80)
}

func TestAGameRunsOnTimeUnderAnOverlayThatIsDrawnOnDemand(t *testing.T) {
	config := testtitle.Standard()
	config.States.Overlay("Chat", spy{policy: loop.Policy{Redraw: loop.OnDemand, Below: loop.Running}}.factory(), states.On("Playing", "Chat"))
	game := play(t, config).Signal("Chat").Run(time.Second)
	before := game.Status().Tick
	equal(t, "the ticks of five seconds", game.Run(5*time.Second).Status().Tick-before, 300)
	equal(t, "what was logged", game.Output(), "")
}

func TestAScenesOwnCommandsDoNotKeepAPausedWorldChanging(t *testing.T) {
	q := newQuest()
	q.field.update = func(f *states.Frame, _ loop.View[quest]) { spend.Send(f, -1) }
	game := play(t, q.config()).Run(moment).Tap(input.Escape).Run(2 * time.Second) // until the menu is at rest
	before := game.Status()
	after := game.Run(5 * time.Second).Status()
	equal(t, "the hash", after.Hash, before.Hash)
	equal(t, "the frames", after.Frames, before.Frames)
}

func TestSignalsCrossTheEdgesOfAPhase(t *testing.T) {
	q := newQuest()
	config := q.config()
	config.States.Overlay("Loot", spy{}.factory(), states.On("Battle", "Won"))
	game := play(t, config).Tap(input.B).Await("Battle")
	q.battle.policy = loop.Policy{Redraw: loop.OnDemand, Below: loop.Running}
	q.field.update = func(f *states.Frame, _ loop.View[quest]) { f.Signal("Shop"); q.field.update = nil }
	equal(t, "the state that Playing's scene opened", game.Run(moment).Status().State, "Shop")
	equal(t, "the state under it", game.Signal(states.Back).Status().State, "Battle")
	equal(t, "the state after the phase's own signal", game.Tap(input.H).Run(moment).Tap(input.H).Run(moment).Status().State, "Loot")
	equal(t, "the state under it", game.Signal(states.Back).Status().State, "Playing")
}

func TestAPhaseOverARunningGameTicksOnTimeAtALowFrameRate(t *testing.T) {
	q := newQuest()
	q.battle.policy = loop.Policy{Redraw: loop.OnDemand, Below: loop.Running}
	game := play(t, q.config(), "--fps", "20").Tap(input.B).Await("Battle").Run(time.Second)
	before := game.Status().Tick
	equal(t, "the ticks of two seconds", game.Run(2*time.Second).Status().Tick-before, 120)
}
