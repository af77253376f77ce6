// Package porting is the code of docs/porting.md: examples/minimal, as a game that has
// no plain world would write it.
package porting

import (
	"image/color"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

type ball struct{ at, before geom.Vec }

// game is the old game's own type, pointers and all.
type game struct{ ball *ball }

func newGame() states.State {
	middle := geom.V(320, 180)
	return &game{ball: &ball{at: middle, before: middle}}
}

func (*game) Policy() loop.Policy { return loop.Policy{Mode: loop.Interpolate, Hz: 60} }

// Tick is the old Update: it runs 60 times a second, and stops in a pause.
func (g *game) Tick(f *states.Frame, dt time.Duration) error {
	g.ball.before = g.ball.at
	g.ball.at = g.ball.at.Add(f.Input.Stick(input.Move).Float().Scale(200 * dt.Seconds()))
	return nil
}

// Update runs once a frame, on real time. A port can leave it empty.
func (*game) Update(*states.Frame) error { return nil }

func (g *game) Draw(c *gfx.Canvas, f *states.Frame) {
	c.Circle(g.ball.before.Lerp(g.ball.at, f.Alpha), 8, color.White)
}

func config() app.Config {
	return app.Config{Title: "Ball", Size: geom.V(640, 360), States: states.Standard(states.Factory(newGame))}
}
