package states

import (
	"slices"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/ui"
)

// Paused is the stock pause screen. It holds game time, and leaves real time and
// sound alone. Restyle it as [Menu].
type Paused struct {
	// Panel is where the rows go.
	Panel ui.Menu
}

// Policy implements [State].
func (*Paused) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen} }

// Enter implements [Enterer].
func (p *Paused) Enter(f *Frame) error {
	f.Hold()
	if p.Panel.Title == "" {
		p.Panel.Title = f.text("paused.title")
	}
	p.Panel.Rows = slices.Concat(
		[]ui.Row{f.signalRow("paused.resume", Back), f.signalRow("paused.restart", Play)},
		f.sharedRows(),
		[]ui.Row{f.signalRow("paused.leave", Home)},
	)
	return nil
}

// Update implements [State].
func (p *Paused) Update(f *Frame) error {
	quickKeys(f)
	if id := p.Panel.Update(f.UI); id == ui.Cancelled || f.Input.Pressed(input.Pause) {
		f.Signal(Back)
	} else {
		f.Signal(sim.Signal(id))
	}
	return nil
}

// Draw implements [State]. Under an overlay it only dims the world.
func (p *Paused) Draw(c *gfx.Canvas, f *Frame) {
	dim(c, f, 0.55)
	if f == f.machine.top() {
		p.Panel.Draw(c, f.UI)
	}
}
