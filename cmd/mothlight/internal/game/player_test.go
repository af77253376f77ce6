package game

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const frame = time.Second / 60

// A device is the controls of one way to play.
type device struct {
	confirm input.Control
	// play is left, right, up, down, flare, dash, focus and rewind.
	play [8]input.Control
}

var (
	keyboard = device{input.Return, [8]input.Control{
		input.Left, input.Right, input.Up, input.Down, input.F, input.Space, input.LeftShift, input.R,
	}}
	pad = device{input.PadA, [8]input.Control{
		input.PadLeft, input.PadRight, input.PadUp, input.PadDown, input.PadX, input.PadA, input.PadLeftTrigger, input.PadY,
	}}
)

// testPlayer puts the pilot's wishes through a device's controls.
type testPlayer struct {
	*apptest.Game
	device
	pilot *pilot.Pilot
	held  [8]bool
}

func start(t *testing.T, d device, flags ...string) *testPlayer {
	t.Helper()
	run, err := sim.Start(rules.New(), sim.Options{Files: assets.FS(), Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	run.Close()
	return &testPlayer{Game: apptest.Start(t, Config(), flags...), device: d, pilot: pilot.New(run.Level(), 0)}
}

func (h *testPlayer) begin() *testPlayer {
	h.Await("Menu").Tap(h.confirm).Await("Playing")
	return h
}

func (h *testPlayer) world() *rules.World { return apptest.World[rules.World](h.Game) }

// playUntil plays until done says so, or another state is on top, and lets go.
func (h *testPlayer) playUntil(done func(*rules.World) bool) {
	for h.Status().State == "Playing" && !done(h.world()) {
		want := h.pilot.Decide(h.world())
		h.hold([8]bool{want.X < 0, want.X > 0, want.Y < 0, want.Y > 0, want.Flare, want.Dash, want.Focus, want.Rewind})
	}
	h.hold([8]bool{})
}

func (h *testPlayer) playStage() { h.playUntil(func(*rules.World) bool { return false }) }

// hold runs one frame with the given controls down.
func (h *testPlayer) hold(want [8]bool) {
	var events []input.Event
	for i, control := range h.play {
		if want[i] && !h.held[i] {
			events = append(events, input.Press(control))
		} else if h.held[i] && !want[i] {
			events = append(events, input.Release(control))
		}
	}
	if h.held = want; events == nil {
		h.Run(frame)
	} else {
		h.Input(events...)
	}
}
