package game

import (
	"fmt"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/topdown/internal/rules"
)

// tally shows how a game ended.
type tally struct{ menu ui.Menu }

func newTally() states.State { return new(tally) }

func (*tally) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen} }

func (s *tally) Enter(f *states.Frame) error {
	pearls, _ := rules.Over.Open(f.Arrival)
	s.menu = ui.Menu{Title: fmt.Sprint("Pearls: ", pearls), Rows: ui.Buttons("Play again", "Menu")}
	return nil
}

func (s *tally) Update(f *states.Frame) error {
	switch s.menu.Update(f.UI) {
	case "Play again":
		f.Signal(states.Play)
	case "Menu", ui.Cancelled:
		f.Signal(states.Home)
	}
	return nil
}

func (s *tally) Draw(c *gfx.Canvas, f *states.Frame) { s.menu.Draw(c, f.UI) }
