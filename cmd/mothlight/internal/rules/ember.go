package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

const (
	emberLife  = 9 * one
	emberScore = 25
	bloomEvery = 16 * one
)

// Ember is a pickup that gives the lantern light.
type Ember struct {
	Pos, Vel fixed.Vec
	// Life is how long it has left.
	Life fixed.Num
}

// dropEmber throws an ember away from the nearest player, who then has to move to gather it.
func (w *World) dropEmber(at fixed.Vec, t *sim.Tick) {
	away := toward(w.LanternOf(w.Nearest(w.targets(), at)).Pos.Value, at, t.Rand.Between(60*one, 300*one))
	w.Embers.Set(w.Entities.Spawn(), Ember{Pos: at, Vel: away.Add(fixed.Polar(90*one, t.Rand.Angle())), Life: emberLife})
}

func indexEmbers(w *World, _ *sim.Tick) {
	embers := w.Embers.Values()
	w.EmberGrid.Build(256*one, w.Embers.Entities(), func(row int) fixed.Vec { return embers[row].Pos })
}

func gather(w *World, t *sim.Tick) {
	growEmbers(w, t)
	targets := w.targets()
	pull := ifUpgraded(w, Lodestone, 75*one, 150*one)
	switch w.Phase {
	case Clearing:
		pull = 3000 * one
	case Guttering:
		pull = 0
	}
	for e, ember := range w.Embers.All() {
		l := w.LanternOf(w.Nearest(targets, ember.Pos))
		ember.Life -= t.DT
		var want fixed.Vec
		if ember.Pos.Within(pull, l.Pos.Value) {
			want = toward(ember.Pos, l.Pos.Value, 700*one)
		}
		ember.Vel = ember.Vel.Lerp(want, min(t.DT*5, one))
		ember.Pos = ember.Pos.Add(ember.Vel.Scale(t.DT))
		switch {
		case ember.Life <= 0:
			w.Entities.Despawn(e)
		case ember.Pos.Within(min(26*one, pull), l.Pos.Value) && w.Entities.Despawn(e):
			l.Light = min(l.Light+ifUpgraded(w, Lodestone, 4*one, one*9/2), FullLight)
			w.Tally.Score += emberScore
			w.Learned |= Gathering
			sim.Emit(t, Gathered{ember.Pos})
		}
	}
}

// growEmbers has every flower put out fresh embers as its last ones fade: one for each player, and one more.
func growEmbers(w *World, t *sim.Tick) {
	if w.Ticks > 1 && w.Age/bloomEvery == (w.Age-t.DT)/bloomEvery {
		return
	}
	n := w.Present.Count() + 1
	for _, at := range w.garden(t).Blooms {
		turn := t.Rand.Angle()
		for side := range n {
			w.Embers.Set(w.Entities.Spawn(), Ember{Pos: at, Vel: fixed.Polar(90*one, turn+fixed.Pi.Times(2*side)/fixed.Num(n)), Life: bloomEvery})
		}
	}
}
