package forest

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

// Kind is a species of plant.
type Kind uint8

// The plants. None is what an empty plot has.
const (
	None Kind = iota
	Flower
	Oak
	Pine
)

// A plant's stage goes from 0, a sprout, through Grown, when it seeds, to Withered.
const (
	Grown    = 4
	Withered = 8
)

// Shape is all that decides how a plant looks.
type Shape struct {
	Kind  Kind
	Stage uint8
	Genes uint16
}

// Plant is rooted in one plot.
type Plant struct {
	Growth fixed.Num // in stages
	Plot   int32
	Shape  Shape
	Lag    ecs.Lag
}

// Grew is the event of a plot's shape changing: a plant sprouted, grew, was grazed or fell.
type Grew struct {
	Plot  int32
	Shape Shape
}

// plant puts whatever suits the soil on a plot.
func (w *World) plant(t *sim.Tick, plot int, growth fixed.Num) {
	p := Plant{Plot: int32(plot), Growth: growth, Shape: Shape{Flower, uint8(growth.Floor()), uint16(t.Rand.Uint64())}}
	if wet := w.Soil.Spring[plot]; t.Rand.Chance(wet*2 - fixed.One*3/4) {
		p.Shape.Kind = Oak
		if t.Rand.Chance(wet*4 - fixed.One*9/4) {
			p.Shape.Kind = Pine
		}
	}
	w.Plots[plot] = w.Entities.Spawn()
	w.Plants.Set(w.Plots[plot], p)
	sim.Emit(t, Grew{p.Plot, p.Shape})
}

// grow steps plants near the visitor in every tick, and the others by five ticks in every fifth.
func grow(w *World, t *sim.Tick, from, to int) {
	for e, p := range w.Plants.Range(from, to) {
		steps := w.Detail.Steps(e, w.Center(int(p.Plot)), t.N, &p.Lag)
		if steps == 0 {
			continue
		}
		gain := (w.Soil.Water[p.Plot] + fixed.Half).Mul(t.DT.Times(steps)) / 5
		if p.Shape.Kind != Flower {
			gain /= 3
		}
		p.growTo(t, p.Growth+gain)
	}
}

func (p *Plant) growTo(t *sim.Tick, growth fixed.Num) {
	p.Growth = growth
	if stage := uint8(min(growth.Floor(), Withered)); stage != p.Shape.Stage {
		p.Shape.Stage = stage
		sim.Emit(t, Grew{p.Plot, p.Shape})
	}
}

// spreadSeeds visits every plot once in a few seconds. It removes withered plants, and sows empty plots near grown ones.
func spreadSeeds(w *World, t *sim.Tick) {
	const crossing = 8 // seconds
	from := w.Wind.Floor()
	w.Wind += t.DT.Times(len(w.Plots)) / crossing
	for i := from; i < w.Wind.Floor(); i++ {
		switch plot := i % len(w.Plots); {
		case w.vacant(plot):
			source, ok := w.land(w.Center(plot).Add(fixed.Polar(fixed.Int(2*PlotSize), t.Rand.Angle())))
			if ok && w.stage(source) >= Grown {
				w.plant(t, plot, 0)
			}
		case w.stage(plot) == Withered:
			w.Entities.Despawn(w.Plots[plot])
			w.Plots[plot] = ecs.Entity{}
			sim.Emit(t, Grew{Plot: int32(plot)})
		}
	}
	w.Wind %= fixed.Int(len(w.Plots))
}

// stage returns the growth stage of the plant on a plot, or 0 if there is none.
func (w *World) stage(plot int) uint8 {
	if p := w.Plants.Get(w.Plots[plot]); p != nil {
		return p.Shape.Stage
	}
	return 0
}
