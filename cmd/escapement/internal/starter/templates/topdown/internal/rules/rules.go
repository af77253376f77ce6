// Package rules is the game without its looks: a crab gathers pearls, and each
// pearl wakes an urchin. Nothing here may draw, sound or read a clock.
package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// World is all that changes in a game, and so all that is saved.
type World struct {
	Crab    sim.Smooth[fixed.Vec]
	Pearl   fixed.Vec
	Urchins []Urchin
	Pearls  int32
	Lives   int32
	Safe    fixed.Num // seconds in which the crab cannot be stung
}

// Urchin rolls in a straight line, and bounces off the water's edge.
type Urchin struct {
	At       sim.Smooth[fixed.Vec]
	Velocity fixed.Vec
}

// Found is the event of picking up a pearl.
type Found struct{ At fixed.Vec }

// Stung is the event of losing a life.
type Stung struct{ At fixed.Vec }

// Over ends the game, and carries the number of pearls.
const Over sim.Message[int32] = "Over"

// Rules are the game. Raise Version when the same input gives a different world.
var Rules = sim.Rules[World]{Name: "topdown", Version: 1, Hz: 60, Init: start, Step: step}

var sand = fixed.R(24, 28, 272, 130)

func start(w *World, _ *sim.Tick) {
	w.Crab = sim.At(sand.Center())
	w.Pearl = fixed.V(220, 70)
	w.Lives = 3
}

func step(w *World, t *sim.Tick) {
	speed := 90
	at := w.Crab.Value.Add(t.Input(0).Stick(input.Move).Scale(t.DT.Times(speed)))
	at.X, at.Y = at.X.Clamp(sand.X, sand.Max().X), at.Y.Clamp(sand.Y, sand.Max().Y)
	w.Crab.Set(at)
	w.Safe = max(0, w.Safe-t.DT)

	// Motion is scaled by DT. Stings and pickups need t.Whole, since a partial step is only for drawing.
	for i := range w.Urchins {
		u := &w.Urchins[i]
		u.roll(t.DT)
		if t.Whole && w.Safe == 0 && at.Within(fixed.Int(9), u.At.Value) {
			w.Lives--
			w.Safe = fixed.Int(2)
			sim.Emit(t, Stung{at})
		}
	}
	if t.Whole && at.Within(fixed.Int(12), w.Pearl) {
		w.Pearls++
		sim.Emit(t, Found{w.Pearl})
		w.Pearl = awayFrom(at, t)
		w.Urchins = append(w.Urchins, Urchin{sim.At(awayFrom(at, t)), fixed.Polar(fixed.Int(40), t.Rand.Angle())})
	}
	if w.Lives <= 0 {
		Over.Send(t, w.Pearls)
	}
}

func (u *Urchin) roll(dt fixed.Num) {
	next := u.At.Value.Add(u.Velocity.Scale(dt))
	if next.X < sand.X || next.X > sand.Max().X {
		u.Velocity.X = -u.Velocity.X
	}
	if next.Y < sand.Y || next.Y > sand.Max().Y {
		u.Velocity.Y = -u.Velocity.Y
	}
	u.At.Set(u.At.Value.Add(u.Velocity.Scale(dt)))
}

func awayFrom(crab fixed.Vec, t *sim.Tick) fixed.Vec {
	for {
		at := fixed.Vec{X: t.Rand.Between(sand.X, sand.Max().X), Y: t.Rand.Between(sand.Y, sand.Max().Y)}
		if !at.Within(fixed.Int(60), crab) {
			return at
		}
	}
}
