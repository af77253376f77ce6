// Package rules is the game without its looks: a fox races to the flag, and picks
// berries on the way. Nothing here may draw, sound or read a clock.
package rules

import (
	"slices"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/tilemap"
)

// World is all that changes in a game, and so all that is saved.
type World struct {
	Fox      sim.Smooth[fixed.Vec]
	Velocity fixed.Vec
	Left     bool        // the way that the fox faces
	Footing  fixed.Num   // seconds left in which it may jump, so that a jump just after a ledge still works
	Berries  []fixed.Vec // those not yet picked
	Picked   int32
	Seconds  fixed.Num
}

// Picked is the event of picking a berry.
type Picked struct{ At fixed.Vec }

// Jumped is the event of leaving the ground.
type Jumped struct{}

// Finished is the event of reaching the flag. The race then starts again.
type Finished struct {
	Berries int32
	Seconds fixed.Num
}

// Jump is the jump action. The fox jumps higher while it is held.
const Jump input.Action = "jump"

// Rules are the game. Raise Version when the same input gives a different world.
var Rules = sim.Rules[World]{Name: "platformer", Version: 1, Hz: 60, Level: course, Init: start, Step: step}

func start(w *World, t *sim.Tick) {
	w.Fox.Teleport(course.Of(t).start)
	w.Berries, w.Picked, w.Seconds = w.Berries[:0], 0, 0
	for berry := range course.Of(t).Objects("Berry") {
		w.Berries = append(w.Berries, berry.Position)
	}
}

func step(w *World, t *sim.Tick) {
	level := course.Of(t)
	in := t.Input(0)
	gravity := 1500
	if w.Velocity.X = in.Stick(input.Move).X.Times(100); w.Velocity.X != 0 {
		w.Left = w.Velocity.X < 0
	}
	if in.Pressed(Jump) && w.Footing > 0 {
		w.Velocity.Y = fixed.Int(-260)
		w.Footing = 0
		sim.Emit(t, Jumped{})
	}
	if in.Held(Jump) {
		gravity = 750
	}
	w.Velocity.Y = min(w.Velocity.Y+t.DT.Times(gravity), fixed.Int(300))
	body, hit := level.walls.Sweep(fixed.Around(w.Fox.Value, fixed.V(10, 16)), w.Velocity.Scale(t.DT))
	body.X = body.X.Clamp(0, level.Size().X-body.W)
	w.Fox.Set(body.Center())
	if w.Footing = max(0, w.Footing-t.DT); hit.Has(tilemap.Bottom) {
		w.Footing = fixed.Ratio(1, 10)
	}
	if hit.Has(tilemap.Top | tilemap.Bottom) {
		w.Velocity.Y = 0
	}

	if !t.Whole { // a partial step is only for drawing, so it moves things but triggers nothing
		return
	}
	if i := slices.IndexFunc(w.Berries, body.Inset(fixed.Int(-4)).Contains); i >= 0 {
		sim.Emit(t, Picked{w.Berries[i]})
		w.Berries = slices.Delete(w.Berries, i, i+1)
		w.Picked++
	}
	if body.Y > level.Size().Y {
		w.Fox.Teleport(level.start)
	}
	if w.Seconds += t.DT; body.Overlaps(level.goal) {
		sim.Emit(t, Finished{w.Picked, w.Seconds})
		start(w, t)
	}
}
