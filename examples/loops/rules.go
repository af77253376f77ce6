package main

import (
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// The ball runs from 0 to the wall, and takes the teleporter on its way back.
const (
	portalOut = 130 * fixed.One
	portalIn  = 270 * fixed.One
	wall      = 420 * fixed.One
	trackEnd  = 490 * fixed.One

	speed  = 400 // units a second
	radius = 9 * fixed.One
	// reach is the distance between the centres of the ball and the wall when they touch. A step of more than twice this can
	// jump over the wall; a step of 1/20 s is just too short to.
	reach = radius + 3*fixed.Half
)

type world struct {
	Ball      sim.Smooth[fixed.Num]
	Returning bool
	Escapes   int32 // how often the ball has gone through the wall
}

// step moves the ball and then looks for an overlap, as most games do.
func step(w *world, t *sim.Tick) {
	from, distance := w.Ball.Value, t.DT.Times(speed)
	if w.Returning {
		distance = -distance
	}
	switch to := from + distance; {
	case to < 0:
		w.Returning = false
		w.Ball.Set(-to)
	case w.Returning && from > portalIn && to <= portalIn:
		w.Ball.Teleport(to - portalIn + portalOut)
	case !w.Returning && (to-wall).Abs() < reach:
		w.Returning = true
		w.Ball.Set(2*(wall-reach) - to)
	case to > trackEnd:
		w.Ball.Teleport(0)
	default:
		if from < wall && to > wall {
			w.Escapes++
		}
		w.Ball.Set(to)
	}
}

// ideal returns where the ball would be after some time, if time had no steps.
func ideal(elapsed time.Duration) fixed.Num {
	const turn, skipped = wall - reach, portalIn - portalOut
	run := fixed.Ratio(elapsed, time.Second).Times(speed) % (2*turn - skipped)
	switch back := 2*turn - run; {
	case run < turn:
		return run
	case back > portalIn:
		return back
	default:
		return back - skipped
	}
}
