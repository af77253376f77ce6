// Package code is the Go that the manual quotes, so that it is compiled.
package code

import (
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

// Shop is an overlay.
type Shop struct{ menu ui.Menu }

// Policy implements [states.State].
func (*Shop) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen} }

// Enter implements [states.Enterer].
func (s *Shop) Enter(f *states.Frame) error {
	gold := states.World[World](f).Gold
	s.menu = ui.Menu{Title: "Shop", Rows: []ui.Row{
		{ID: "boots", Label: "Boots", Detail: "Dash further", Value: "40", Disabled: gold < 40},
		ui.Button("Back"),
	}}
	return nil
}

// Update implements [states.State].
func (s *Shop) Update(f *states.Frame) error {
	switch s.menu.Update(f.UI) {
	case "boots":
		Buy.Send(f, Boots) // a command: the next tick gets it, and a replay records it
		f.Signal(states.Back)
	case "Back", ui.Cancelled:
		f.Signal(states.Back)
	}
	return nil
}

// Draw implements [states.State].
func (s *Shop) Draw(c *gfx.Canvas, f *states.Frame) { s.menu.Draw(c, f.UI) }

// Title is the stock menu over artwork.
type Title struct {
	states.Menu
}

// Draw implements [states.State].
func (t *Title) Draw(c *gfx.Canvas, f *states.Frame) {
	c.VerticalGradient(c.Bounds(), gfx.Hex(0x102040), gfx.Hex(0x402060))
	t.Menu.Draw(c, f)
}

func newTitle() states.State {
	return &Title{states.Menu{Music: "menu.ogg", Panel: ui.Menu{Bare: true, Area: geom.R(0, 140, 640, 220)}}}
}

var shake = states.Toggle{Key: "game.shake", Label: "Screen shake", Default: true}

// Config wires the rest together.
func Config(game states.Game[World], newScore states.Factory) app.Config {
	graph := states.Standard(game)
	graph.Overlay("Shop", func() states.State { return new(Shop) }, states.MenuRow("Paused", "Shop"))
	graph.Screen("Score", newScore, states.On("Playing", GameOver.Signal()))
	graph.Replace("Menu", newTitle)
	graph.Options(shake)
	graph.Menus(states.Menus{ConfirmLeaving: true, ContinueFirst: true, Hide: []string{"game.loop"}})
	graph.Guard("Paused", "Shop", func(f *states.Frame) bool { return states.World[World](f).Gold > 0 })

	return app.Config{
		States: graph,
		Bindings: input.Movement(
			input.Bind(Dash, "Dash", input.Space, input.MouseRight, input.PadA),
		),
		Theme: func(assets *loader.Group) ui.Theme {
			return ui.Theme{Font: loader.Load[gfx.Font](assets, "pixels.ttf").Get(), Accent: gfx.Hex(0x7fe0c0), Radius: -1}
		},
		Text: map[string]string{"menu.play": "Nouvelle partie", "notice.saved": "Enregistré : {}"},
	}
}

// Asking is a screen with a dialog.
type Asking struct {
	menu   ui.Menu
	dialog ui.Dialog
	fade   loop.Timer
}

// Update opens the dialog from the menu.
func (s *Asking) Update(f *states.Frame) {
	if s.dialog.IsOpen() {
		if s.dialog.Update(f.UI) == "Give up" {
			f.Signal(states.Home)
		}
	} else if s.menu.Update(f.UI) == "Leave" {
		s.dialog.Open("Leave?", "The stage will be lost.", ui.Buttons("Stay", "Give up")...)
	}
}

// Fade starts a timer and reads it.
func (s *Asking) Fade(c *gfx.Canvas, f *states.Frame) {
	s.fade = loop.After(f.Real, 300*time.Millisecond) // f.Game would stop in a pause
	c.SetAlpha(s.fade.Tween(0, 1, loop.EaseOut))
}

// Arrive reads what a signal carried, and an option.
func Arrive(f *states.Frame) (int32, bool) {
	score, _ := GameOver.Open(f.Arrival)
	shaking := shake.Get(f.Store.Settings())
	return score, shaking
}

// Hear is a scene's.
func Hear(sparks *gfx.Particles, e sim.Event) {
	if dashed, ok := sim.As[Dashed](e); ok {
		sparks.Emit(gfx.Burst{At: dashed.From.Float(), Count: 20, Speed: 80})
	}
}

// Together is the input of a title for up to four, two of whom can share the keyboard.
func Together() app.Config {
	second := func(action input.Action, label string, key input.Control) input.Binding {
		return input.Binding{Action: action, Label: label, Controls: []input.Control{key}, Player: 1}
	}
	return app.Config{Players: 4, Seats: true, Bindings: input.Bindings{
		input.Bind(input.Move.Left(), "Left", input.A, input.LeftStickLeft),
		input.Bind(input.Move.Right(), "Right", input.D, input.LeftStickRight),
		second(input.Move.Left(), "Left", input.Left),
		second(input.Move.Right(), "Right", input.Right),
	}}
}

// Keep is a title's own data.
func Keep(f *states.Frame, table []byte) ([]byte, error) {
	f.Store.WriteData("scores", table) // as safe as a slot, but not listed
	table, err := f.Store.ReadData("scores")
	return table, err
}
