package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// controls is what a player asks for in one tick.
type controls struct {
	push                       fixed.Vec
	flare, dash, focus, rewind bool
}

// controlsOf adds up the input of every seat that controls a player's lantern.
func (w *World) controlsOf(player int, t *sim.Tick) (c controls) {
	for seat := range MaxPlayers {
		if w.playerAt(seat) != player {
			continue
		}
		in := t.Input(seat)
		if push := in.Stick(input.Move); c.push == (fixed.Vec{}) {
			c.push = push
		} else if c.push = c.push.Add(push); c.push.LenSq() > one {
			c.push = c.push.Unit()
		}
		c.flare = c.flare || in.Pressed(Flare)
		c.dash = c.dash || in.Pressed(Dash)
		c.focus = c.focus || in.Held(Focus)
		c.rewind = c.rewind || in.Pressed(Rewind)
	}
	return c
}
