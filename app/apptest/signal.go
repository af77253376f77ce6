package apptest

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/sim"
)

// Signal raises a signal for the state on top, and runs a frame. It is a short cut
// to a screen, whatever rows or rules lead there.
func (g *Game) Signal(s sim.Signal) *Game {
	g.t.Helper()
	g.inspect(func() {
		if top, _ := g.platform.probed.Machine.Top(); top != nil {
			top.Signal(s)
		}
	})
	return g.Send(app.Event{Kind: app.Exposed})
}
