package code

import (
	"image/color"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
	"github.com/escapement/escapement/sim/jobs"
)

const floor = 360 * fixed.One

// Rain is a world of entities.
type Rain struct {
	Entities ecs.Entities
	Position ecs.Column[fixed.Vec]
	Velocity ecs.Column[fixed.Vec]
}

// Fall steps it.
func Fall(w *Rain, t *sim.Tick) {
	for row := range ecs.Join2(&w.Position, &w.Velocity) {
		*row.A = row.A.Add(row.B.Scale(t.DT))
		if row.A.Y > floor {
			w.Entities.Despawn(row.Entity)
		}
	}
	w.Entities.Sweep(&w.Position, &w.Velocity)
}

// Systems steps it on every core.
func Systems() *jobs.Graph[Rain] {
	return jobs.Must(jobs.System[Rain]{
		Name: "fall", Reads: []string{"Velocity"}, Writes: []string{"Position"},
		Len: func(w *Rain) int { return w.Position.Len() },
		Each: func(w *Rain, t *sim.Tick, from, to int) {
			for row := range ecs.Join2Range(&w.Position, &w.Velocity, from, to) {
				*row.A = row.A.Add(row.B.Scale(t.DT))
			}
		},
	})
}

// DrawRain draws it.
func DrawRain(c *gfx.Canvas, v loop.View[Rain]) {
	for e, now := range v.Cur.Position.All() {
		at := now.Float()
		if before := v.Prev.Position.Get(e); before != nil {
			at = before.Float().Lerp(at, v.Alpha)
		}
		c.Circle(at, 1, color.White)
	}
}

// Splash removes the drops near a point.
func Splash(w *Rain, grid *ecs.Grid, center fixed.Vec) {
	positions := w.Position.Values()
	grid.Build(32*fixed.One, w.Position.Entities(), func(row int) fixed.Vec { return positions[row] })

	for other := range grid.Near(center, 32*fixed.One) {
		w.Entities.Despawn(other.Entity)
	}
}

// Plant grows.
type Plant struct {
	Position fixed.Vec
	Height   fixed.Num
	Lag      ecs.Lag
}

// Grow steps far plants less often.
func Grow(plants *ecs.Column[Plant], player fixed.Vec, t *sim.Tick) {
	detail := ecs.Detail{Focus: player, Near: 400 * fixed.One, Every: 5}
	for e, plant := range plants.All() {
		if steps := detail.Steps(e, plant.Position, t.N, &plant.Lag); steps > 0 {
			plant.Height += t.DT.Times(steps)
		}
	}
}

// Quest is a world with a set and a map.
type Quest struct {
	Done sim.Set[string]
	Bag  sim.Map[string, int32]
}

// OpenChest gives its coins once.
func OpenChest(q *Quest) {
	if !q.Done.Has("chest") {
		q.Done.Add("chest")
		coins, _ := q.Bag.Get("coin")
		q.Bag.Set("coin", coins+30)
	}
}

// Belfry is a world whose slice changes length.
type Belfry struct{ Bats []sim.Smooth[fixed.Vec] }

// DrawBats blends each bat.
func DrawBats(c *gfx.Canvas, v loop.View[Belfry]) {
	for was, is := range sim.Pairs(v.Prev.Bats, v.Cur.Bats) {
		c.Circle(sim.Blend(was, is, v.Alpha).Float(), 4, color.White)
	}
}
