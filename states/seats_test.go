package states_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

type party struct {
	Seated   [4]bool
	Jumps    [4]int32
	Pointers [4]fixed.Vec
}

// partyTitle is for three. The first set of keys jumps on Space or the wheel, and the second on J. Its overlay calls look.
func partyTitle(look func(*states.Frame)) app.Config {
	rules := sim.Rules[party]{Step: func(w *party, t *sim.Tick) {
		for i := range w.Seated {
			in := t.Input(i)
			w.Seated[i], w.Pointers[i] = in.Held(input.Seated), in.Pointer
			w.Jumps[i] += int32(in.Button("jump").Presses)
		}
	}}
	graph := states.Standard(states.Playing(rules, func(*gfx.Canvas, loop.View[party]) {})).
		Overlay("Map", spy{policy: loop.Policy{Below: loop.Running}, enter: look}.factory(), states.On("Playing", "Map"))
	return app.Config{States: graph, Size: geom.V(100, 50), Players: 3, Seats: true, Bindings: input.Bindings{
		input.Bind("jump", "Jump", input.Space, input.WheelUp, input.PadX),
		{Action: "jump", Label: "Jump", Controls: []input.Control{input.J}, Player: 1},
	}}
}

func tapPad(game *apptest.Game, pad int64, c input.Control) *apptest.Game {
	return game.Input(input.Event{Kind: input.ControlMoved, Control: c, Value: 1, ID: pad}, input.Event{Kind: input.ControlMoved, Control: c, ID: pad})
}

func TestPlayersTakeSeatsInTheOrderInWhichTheyPress(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		var prompts [3]string
		config, replay := partyTitle(func(f *states.Frame) {
			for player := range prompts {
				prompts[player] = f.Devices.PromptFor(player, "jump")
			}
		}), filepath.Join(t.TempDir(), "replay")
		game := tapPad(apptest.Start(t, config, append(flags, "--record", replay)...).Await("Menu"), 7, input.PadA).Await("Playing")
		world := func() *party { return apptest.World[party](game.Run(moment)) }
		equal(t, "the seats after a pad worked the menu", world().Seated, [4]bool{})

		tapPad(game.Tap(input.J, input.J), 7, input.PadX).Tap(input.Space, input.Space, input.Space)
		tapPad(game, 8, input.PadX) // there is no fourth seat
		equal(t, "the jumps", world().Jumps, [4]int32{2, 1, 3})
		game.Signal("Map")
		equal(t, "the seats under an overlay", world().Seated, [4]bool{true, true, true})
		equal(t, "the prompts", prompts, [3]string{"J", "Pad X", "Space"})

		game.Signal(states.Home).Signal(states.Play).Tap(input.Space)
		equal(t, "the seats of the next game", world().Seated, [4]bool{true})
		equal(t, "its jumps", world().Jumps, [4]int32{1})
		equal(t, "the error", game.Close(), nil)
		equal(t, "the replay's error", apptest.Start(t, config, "--verify", replay).AwaitEnd(), nil)
	})
}

func TestASeatWaitsForItsPadAndCanBeLeft(t *testing.T) {
	game := play(t, partyTitle(func(f *states.Frame) { f.Devices.Unseat(0) })).Tap(input.Space)
	tapPad(game.Input(input.Event{Kind: input.PadConnected, ID: 1, Text: "red"}), 1, input.PadX)
	game.Input(input.Event{Kind: input.PadDisconnected, ID: 1}).Await("Paused").Input(input.Event{Kind: input.PadConnected, ID: 2, Text: "red"})
	tapPad(tapPad(game, 2, input.PadStart).Await("Playing"), 2, input.PadX).Signal("Map").Run(moment)
	w := apptest.World[party](game)
	equal(t, "the jumps", w.Jumps, [4]int32{1, 2})
	equal(t, "the seats", w.Seated, [4]bool{false, true})
}

func TestEachSeatHasItsOwnPointer(t *testing.T) {
	game := tapPad(play(t, partyTitle(nil)), 1, input.PadX).Point(geom.V(10, 20)).Tap(input.Space).Run(moment)
	equal(t, "the pointers", apptest.World[party](game).Pointers, [4]fixed.Vec{fixed.V(50, 25), fixed.V(10, 20)})
	game.Input(input.Event{Kind: input.ControlMoved, Control: input.RightStickRight, Value: 1, ID: 1}).Run(time.Second / 2)
	if x := apptest.World[party](game).Pointers[0].X.Round(); x < 89 || x > 93 {
		t.Errorf("after half a second at 80 a second, the pad's pointer is at %d", x)
	}
	equal(t, "the pointers later", apptest.World[party](game.Run(time.Second)).Pointers, [4]fixed.Vec{fixed.V(100, 25), fixed.V(10, 20)})
}

func TestTheWheelPressesOnceANotchAndCanBeBound(t *testing.T) {
	turn := func(y float64) input.Event { return input.Event{Kind: input.WheelTurned, Delta: geom.V(0, y)} }
	game := play(t, partyTitle(nil)).Input(turn(2), turn(0.6), turn(0.6), turn(0.6), turn(-0.1), turn(0.6)).Run(moment)
	equal(t, "the jumps", apptest.World[party](game).Jumps[0], 3)

	game.Tap(input.Escape).Signal("Controls").Tap(input.Down, input.Return, input.Return).Input(turn(-1)).Tap(input.Escape, input.Escape)
	equal(t, "the jumps after rebinding", apptest.World[party](game.Await("Playing").Input(turn(1), turn(-2)).Run(moment)).Jumps[0], 5)
	equal(t, "the error", game.Close(), nil)
	again := play(t, partyTitle(nil), "--data-dir", game.Dir()).Input(turn(-1)).Run(moment)
	equal(t, "the jumps at the next start", apptest.World[party](again).Jumps[0], 1)
}

func TestWithAJoinActionEveryDevicePlaysForTheFirstPlayerUntilItJoins(t *testing.T) {
	config := partyTitle(nil)
	config.JoinAction, config.Bindings = "join", append(config.Bindings, input.Bind("join", "Join", input.PadBack))
	game := apptest.Start(t, config).Await("Menu").Signal(states.Play).Await("Playing")
	world := func() *party { return apptest.World[party](game.Run(moment)) }
	tapPad(game.Tap(input.Space), 7, input.PadX)
	equal(t, "the jumps before joining", world().Jumps, [4]int32{2})
	tapPad(tapPad(game.Tap(input.Space), 7, input.PadBack).Run(moment), 7, input.PadX)
	equal(t, "the jumps after joining", world().Jumps, [4]int32{3, 1})
	tapPad(game, 7, input.PadBack)
	equal(t, "the seats after leaving", world().Seated, [4]bool{true})
}
