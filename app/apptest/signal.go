package apptest

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/sim"
)

// Signal raises a signal for the top state, and runs a frame. It opens a screen without going through menus or rules.
func (g *Game) Signal(s sim.Signal) *Game {
	g.t.Helper()
	g.inspect(func() {
		if top, _ := g.platform.probed.Machine.Top(); top != nil {
			top.Signal(s)
		}
	})
	return g.Send(app.Event{Kind: app.Exposed})
}
