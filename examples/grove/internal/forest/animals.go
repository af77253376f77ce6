package forest

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

// Animal is a rabbit or a fox. Its times are in seconds.
type Animal struct {
	At       sim.Smooth[fixed.Vec]
	Velocity fixed.Vec
	Food     fixed.Num // until it starves
	Life     fixed.Num // until it dies of age
	Busy     fixed.Num // until it next decides what to do
}

const (
	wellFed = 60 * fixed.One // with this much food, an animal breeds instead of eating
	sight   = 64 * fixed.One
)

func newAnimal(t *sim.Tick, at fixed.Vec) Animal {
	return Animal{
		At: sim.At(at), Food: t.Rand.Between(wellFed/2, wellFed),
		Life: t.Rand.Between(fixed.Int(120), fixed.Int(360)), Busy: t.Rand.Between(0, fixed.One),
	}
}

// roam moves the animals, and rebuilds the grids that find their neighbours.
func roam(w *World, t *sim.Tick) {
	move(w, t, &w.Rabbits, &w.RabbitGrid)
	move(w, t, &w.Foxes, &w.FoxGrid)
}

func move(w *World, t *sim.Tick, herd *ecs.Column[Animal], grid *ecs.Grid) {
	for _, a := range herd.All() {
		a.Food, a.Life, a.Busy = a.Food-t.DT, a.Life-t.DT, a.Busy-t.DT
		to := a.At.Value.Add(a.Velocity.Scale(t.DT))
		if _, ok := w.land(to); ok {
			a.At.Set(to)
		} else {
			a.Velocity, a.Busy = fixed.Vec{X: -a.Velocity.Y, Y: a.Velocity.X}, fixed.Half // go around
		}
	}
	grid.Build(sight, herd.Entities(), func(row int) fixed.Vec { return herd.Values()[row].At.Value })
}

// decide lets each animal that is not busy choose what to do next.
func decide(w *World, t *sim.Tick) {
	for e, fox := range w.Foxes.All() {
		if w.ready(e, fox) && !hunt(w, fox) {
			wander(t, fox)
			w.breed(t, fox, &w.Foxes, countNear(&w.FoxGrid, fox, 4*sight) == 1)
		}
	}
	for e, rabbit := range w.Rabbits.All() {
		if w.ready(e, rabbit) && !flee(w, rabbit) && !graze(w, t, rabbit) {
			wander(t, rabbit)
			w.breed(t, rabbit, &w.Rabbits, countNear(&w.RabbitGrid, rabbit, sight*5/4) == 1)
		}
	}
}

func (w *World) ready(e ecs.Entity, a *Animal) bool {
	if a.Food < 0 || a.Life < 0 {
		w.Entities.Despawn(e)
	}
	return a.Busy <= 0 && w.Entities.Alive(e)
}

func hunt(w *World, fox *Animal) bool {
	if fox.Food >= wellFed {
		return false
	}
	prey, found := w.RabbitGrid.Nearest(fox.At.Value, 2*sight, ecs.Entity{})
	switch {
	case !found:
		return false
	case prey.Position.Within(fixed.Int(14), fox.At.Value) && w.Entities.Despawn(prey.Entity):
		fox.Food += wellFed
		fox.Velocity = fixed.Vec{}
		fox.Busy = 3 * fixed.One
	default:
		fox.Velocity, fox.Busy = prey.Position.Sub(fox.At.Value).Unit().Scale(fixed.Int(56)), fixed.One/4
	}
	return true
}

func flee(w *World, rabbit *Animal) bool {
	fox, found := w.FoxGrid.Nearest(rabbit.At.Value, sight*2/3, ecs.Entity{})
	if found {
		rabbit.Velocity, rabbit.Busy = rabbit.At.Value.Sub(fox.Position).Unit().Scale(fixed.Int(46)), fixed.One*3/4
	}
	return found
}

// graze eats a flower back by two stages.
func graze(w *World, t *sim.Tick, rabbit *Animal) bool {
	plot, _ := w.land(rabbit.At.Value)
	p := w.Plants.Get(w.Plots[plot])
	if rabbit.Food >= wellFed || p == nil || p.Shape.Kind != Flower || p.Shape.Stage < 2 || p.Shape.Stage == Withered {
		return false
	}
	p.growTo(t, p.Growth-2*fixed.One)
	rabbit.Food += wellFed / 4
	rabbit.Velocity = fixed.Vec{}
	rabbit.Busy = 2 * fixed.One
	return true
}

func wander(t *sim.Tick, a *Animal) {
	a.Velocity, a.Busy = fixed.Polar(fixed.Int(22), t.Rand.Angle()), t.Rand.Between(fixed.One, 2*fixed.One)
}

// breed needs free space as well as food, which keeps the herds from booming and then starving.
func (w *World) breed(t *sim.Tick, parent *Animal, herd *ecs.Column[Animal], room bool) {
	if room && parent.Food >= wellFed {
		parent.Food -= wellFed / 2
		herd.Set(w.Entities.Spawn(), newAnimal(t, parent.At.Value))
	}
}

// countNear counts the animals around one, itself included.
func countNear(grid *ecs.Grid, a *Animal, radius fixed.Num) (n int) {
	for range grid.Near(a.At.Value, radius) {
		n++
	}
	return n
}
