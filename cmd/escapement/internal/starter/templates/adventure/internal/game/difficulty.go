package game

import (
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/adventure/internal/rules"
)

// difficulty is a screen that starts a game with a setup.
type difficulty struct{ menu ui.Menu }

func newDifficulty() states.State {
	return &difficulty{menu: ui.Menu{Title: "How fierce are your foes?", Rows: ui.Buttons("Gentle", "Normal", "Fierce", "Back")}}
}

func (*difficulty) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand} }

func (s *difficulty) Update(f *states.Frame) error {
	switch s.menu.Update(f.UI) {
	case "Gentle":
		rules.Begin.Send(f, rules.Gentle)
	case "Normal":
		rules.Begin.Send(f, rules.Normal)
	case "Fierce":
		rules.Begin.Send(f, rules.Fierce)
	case "Back", ui.Cancelled:
		f.Signal(states.Back)
	}
	return nil
}

func (s *difficulty) Draw(c *gfx.Canvas, f *states.Frame) {
	c.Clear(f.UI.Theme.Background)
	s.menu.Draw(c, f.UI)
}
