package ecs_test

import (
	"fmt"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

func Example() {
	var w struct {
		Entities           ecs.Entities
		Position, Velocity ecs.Column[fixed.Vec]
		Grid               ecs.Grid
	}
	for i := range 3 {
		moth := w.Entities.Spawn()
		w.Position.Set(moth, fixed.V(10+20*i, 0))
		w.Velocity.Set(moth, fixed.V(-8, 0))
	}

	// One tick: the moths move, and those that reach the flame are gone.
	for row := range ecs.Join2(&w.Position, &w.Velocity) {
		*row.A = row.A.Add(*row.B)
	}
	positions := w.Position.Values()
	w.Grid.Build(8*fixed.One, w.Position.Entities(), func(row int) fixed.Vec { return positions[row] })
	for moth := range w.Grid.Near(fixed.V(0, 0), 5*fixed.One) {
		w.Entities.Despawn(moth.Entity)
	}
	w.Entities.Sweep(&w.Position, &w.Velocity)

	fmt.Println(w.Position.Values())
	// Output: [{42 0} {22 0}]
}
