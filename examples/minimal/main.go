// Minimal is a whole title: it has a loading screen, a menu, pause, options,
// rebinding, saves and replays.
package main

import (
	"image/color"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

type world struct{ Ball sim.Smooth[fixed.Vec] }

var rules = sim.Rules[world]{
	Name: "ball", Version: 1, Hz: 60,
	Init: func(w *world, _ *sim.Tick) { w.Ball = sim.At(fixed.V(320, 180)) },
	Step: func(w *world, t *sim.Tick) {
		push := t.Input(0).Stick(input.Move).Scale(t.DT.Times(200))
		w.Ball.Set(w.Ball.Value.Add(push))
	},
}

func draw(c *gfx.Canvas, v loop.View[world]) {
	c.Circle(sim.Blend(v.Prev.Ball, v.Cur.Ball, v.Alpha).Float(), 8, color.White)
}

func main() {
	desktop.Main(app.Config{Title: "Ball", States: states.Standard(states.Playing(rules, draw))})
}
