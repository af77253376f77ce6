package states_test

import (
	"errors"
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

func TestHooksRunInOrder(t *testing.T) {
	var log []string
	graph := states.NewGraph("A", spy{name: "A", log: &log, keys: keys{input.O: "Open"}}.factory()).
		Overlay("B", spy{name: "B", log: &log, keys: keys{input.B: states.Back, input.H: states.Home}}.factory(), states.On("A", "Open"))
	game := apptest.Start(t, app.Config{States: graph}).Await("A").Tap(input.O, input.B, input.O, input.H)
	equal(t, "the error", game.Close(), nil)
	equal(t, "the order", strings.Join(log, " "),
		"A.Enter A.Cover B.Enter B.Exit A.Uncover A.Cover B.Enter B.Exit A.Exit A.Enter A.Exit")
}

func TestASignalFromEnterWaitsForTheHookToEnd(t *testing.T) {
	var log []string
	hop := spy{name: "Hop", log: &log, enter: func(f *states.Frame) {
		f.Signal("On")
		log = append(log, "signalled")
	}}
	graph := states.NewGraph("A", spy{name: "A", log: &log, keys: keys{input.G: "Go"}}.factory()).
		Screen("Hop", hop.factory(), states.On("A", "Go")).
		Screen("Target", spy{name: "Target", log: &log, keys: keys{input.B: states.Back}}.factory(), states.On("Hop", "On"))
	game := apptest.Start(t, app.Config{States: graph}).Await("A")
	for range 1000 {
		log = nil
		if state := game.Tap(input.G).Status().State; state != "Target" || strings.Join(log, " ") != "A.Exit Hop.Enter signalled Hop.Exit Target.Enter" {
			t.Fatalf("ended in %s after %v", state, log)
		}
		game.Tap(input.B)
	}
}

func TestEveryEnterGetsOneExit(t *testing.T) {
	for want, top := range map[string]spy{
		"<nil>":                {update: func(f *states.Frame) error { f.Signal(states.Quit); return nil }},
		"B: out of cheese":     {update: func(*states.Frame) error { return errors.New("out of cheese") }},
		"in update":            {update: func(*states.Frame) error { panic("in update") }},
		"in enter":             {enter: func(*states.Frame) { panic("in enter") }},
		"in draw":              {draw: func(*gfx.Canvas) { panic("in draw") }},
		"in exit":              {enter: func(f *states.Frame) { f.Signal(states.Quit) }, exit: func(*states.Frame) { panic("in exit") }},
		"B signalled Nonsense": {enter: func(f *states.Frame) { f.Signal("Nonsense") }},
	} {
		var log []string
		top.name, top.log = "B", &log
		graph := states.NewGraph("A", spy{name: "A", log: &log, keys: keys{input.O: "Open"}}.factory()).
			Overlay("B", top.factory(), states.On("A", "Open"))
		err := apptest.Start(t, app.Config{States: graph}).Await("A").Tap(input.O).AwaitEnd()
		contains(t, fmt.Sprint(err), want)
		equal(t, want, strings.Join(log, " "), "A.Enter A.Cover B.Enter B.Exit A.Exit")
	}
}

func TestEndlessSignalsAreAnError(t *testing.T) {
	graph := states.NewGraph("A", spy{enter: func(f *states.Frame) { f.Signal("Again") }}.factory()).
		Connect(states.Transition{From: "A", On: "Again", To: "A"})
	contains(t, fmt.Sprint(apptest.Start(t, app.Config{States: graph}).AwaitEnd()), "without end, through A")
}

func TestBelowSaysWhatBecomesOfTheStateUnderneath(t *testing.T) {
	red := color.NRGBA{255, 0, 0, 255}
	for below, want := range map[loop.Below][3]int{loop.Hidden: {0, 0, 0}, loop.Frozen: {0, 0, 640 * 360}, loop.Running: {60, 60, 640 * 360}} {
		var updates, draws, presses int
		under := spy{keys: keys{input.O: "Open"}, draw: func(c *gfx.Canvas) { draws++; c.Clear(red) }}
		under.update = func(f *states.Frame) error {
			updates, presses = updates+1, presses+int(f.Input.Control(input.K).Presses)
			return nil
		}
		graph := states.NewGraph("A", under.factory()).
			Overlay("B", spy{policy: loop.Policy{Below: below}}.factory(), states.On("A", "Open"))
		game := apptest.Start(t, app.Config{States: graph}).Await("A").Tap(input.O, input.K).Run(time.Second)
		updates, draws = 0, 0
		game.Run(time.Second)
		got := [3]int{updates, draws}
		got[2] = count(game.Screenshot(), red)
		equal(t, fmt.Sprint("updates, draws and pixels under ", below), got, want)
		equal(t, "the presses that reached it", presses, 0)
	}
}

func TestAHoldEndsWithItsState(t *testing.T) {
	var clock *loop.GameClock
	graph := states.NewGraph("A", spy{keys: keys{input.O: "Open"}, enter: func(f *states.Frame) { clock = f.Game }}.factory()).
		Overlay("B", spy{keys: keys{input.B: states.Back}, enter: func(f *states.Frame) {
			f.Hold()
			f.SetPointer(states.PointerRelative)
		}}.factory(), states.On("A", "Open"))
	game := apptest.Start(t, app.Config{States: graph}).Await("A")
	equal(t, "captured under B", game.Tap(input.O).Status().Window.CapturePointer, true)
	equal(t, "held under B", clock.Held(), true)
	equal(t, "captured after B", game.Tap(input.B).Status().Window.CapturePointer, false)
	equal(t, "held after B", clock.Held(), false)
}

func TestAMessageCarriesItsValue(t *testing.T) {
	const score sim.Message[int] = "Score"
	var got int
	graph := states.NewGraph("A", spy{enter: func(f *states.Frame) { score.Send(f, 42) }}.factory()).
		Screen("B", spy{enter: func(f *states.Frame) { got, _ = score.Open(f.Arrival) }}.factory(), states.On("A", score.Signal()))
	apptest.Start(t, app.Config{States: graph}).Await("B")
	equal(t, "the score", got, 42)
}

func TestAStateOnDemandIsDrawnWhenItAsks(t *testing.T) {
	clock := spy{policy: loop.Policy{Redraw: loop.OnDemand}, update: func(f *states.Frame) error {
		f.RedrawIn(time.Second - f.Real.Now()%time.Second)
		return nil
	}}
	game := apptest.Start(t, app.Config{States: states.NewGraph("A", clock.factory())}).Run(1500 * time.Millisecond)
	before := game.Status().Frames
	equal(t, "the frames in 10 s", game.Run(10*time.Second).Status().Frames-before, 10)
}

// A physics is a state with a simulation of its own.
type physics struct {
	spy
	ticks, presses *int
}

func (p *physics) Tick(f *states.Frame, _ time.Duration) error {
	*p.ticks, *p.presses = *p.ticks+1, *p.presses+int(f.Input.Control(input.K).Presses)
	return nil
}

func TestAStateWithoutAPlainWorldGetsFixedTicks(t *testing.T) {
	for _, hz := range []int{10, 240} {
		var ticks, presses int
		playing := states.Factory(func() states.State {
			return &physics{spy{policy: loop.Policy{Mode: loop.Interpolate, Hz: hz}}, &ticks, &presses}
		})
		game := play(t, app.Config{States: states.Standard(playing)})
		ticks = 0
		equal(t, "the status's tick", game.Run(2*time.Second).Status().Tick, int64(ticks))
		if slack := hz/60 + 1; ticks < 2*hz-slack || ticks > 2*hz+slack {
			t.Errorf("%d ticks in 2 s at %d Hz", ticks, hz)
		}
		game.Tap(input.K, input.K, input.K).Run(time.Second).Tap(input.Escape).Await("Paused").Tap(input.K)
		before := ticks
		game.Run(time.Second)
		equal(t, "the ticks in a pause", ticks, before)
		game.Tap(input.Escape).Run(time.Second)
		equal(t, "the presses", presses, 3)
	}
}
