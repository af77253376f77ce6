package ecs_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
	"github.com/escapement/escapement/sim/simtest"
)

type pond struct {
	Entities ecs.Entities
	Position ecs.Column[fixed.Vec]
	Lag      ecs.Column[ecs.Lag]
	Grid     ecs.Grid
}

// step asks the grid of the tick before, so the grid too has to survive a save.
func (w *pond) step(t *sim.Tick) {
	for fish := range w.Grid.Near(fixed.V(40, 10), 8*fixed.One) {
		w.Entities.Despawn(fish.Entity)
	}
	w.Entities.Sweep(&w.Position, &w.Lag)

	fish := w.Entities.Spawn()
	w.Position.Set(fish, fixed.V(0, int(t.N*7%20)))
	w.Lag.Set(fish, 0)
	detail := ecs.Detail{Near: 15 * fixed.One, Every: 4}
	for row := range ecs.Join2(&w.Position, &w.Lag) {
		row.A.X += t.DT.Times(100 * detail.Steps(row.Entity, *row.A, t.N, row.B))
	}
	w.Grid.Build(8*fixed.One, w.Position.Entities(), func(row int) fixed.Vec { return w.Position.Values()[row] })
}

func TestEverythingHereIsAPlainWorld(t *testing.T) {
	rules := sim.Rules[pond]{Name: "pond", History: time.Second, Step: (*pond).step}
	simtest.Check(t, rules, simtest.Options[pond]{Ticks: 100})
}
