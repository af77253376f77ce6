// Package forest is Grove's rules: rain waters the soil, plants grow in it,
// rabbits graze them and foxes hunt the rabbits. It knows nothing of drawing.
package forest

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
	"github.com/escapement/escapement/sim/jobs"
)

const (
	// Hz is the number of ticks in a second.
	Hz = 10
	// Near is how far from the visitor plants step in every tick.
	Near = 160 * fixed.One
)

// Options say what forest to grow.
type Options struct {
	// Entities is how many plants and animals there are at first. The land is made to fit them.
	Entities int
	// Naive steps every plant in every tick.
	Naive bool
}

// World is a square forest of Side by Side plots.
type World struct {
	Side    int32
	Time    fixed.Num             // in seconds
	Visitor sim.Smooth[fixed.Vec] // the player's firefly
	Detail  ecs.Detail
	Wind    fixed.Num // the plot that spreadSeeds has reached

	Soil  Soil
	Plots []ecs.Entity // the plant on each plot, if any

	Entities       ecs.Entities
	Plants         ecs.Column[Plant]
	Rabbits, Foxes ecs.Column[Animal]

	RabbitGrid, FoxGrid ecs.Grid `sim:"-"`
}

// Rules returns the forest's rules. They read o as each run starts.
func Rules(o *Options) sim.Rules[World] {
	// Systems that touch different fields run at the same time, and so do the chunks of one.
	tick := jobs.Must(
		jobs.System[World]{Name: "visit", Writes: []string{"Time", "Visitor", "Detail"}, Run: moveVisitor},
		jobs.System[World]{
			Name: "terrain", Reads: []string{"Side", "Time", "Plots"}, Writes: []string{"Soil"},
			Len: func(w *World) int { return int(w.Side) }, Each: water, Chunk: 64,
		},
		jobs.System[World]{
			Name: "grow", Reads: []string{"Side", "Soil", "Detail"}, Writes: []string{"Plants"},
			Len: func(w *World) int { return w.Plants.Len() }, Each: grow, Chunk: 8192,
		},
		jobs.System[World]{
			Name: "roam", Reads: []string{"Side", "Soil"}, Writes: []string{"Rabbits", "Foxes", "RabbitGrid", "FoxGrid"},
			Run: roam,
		},
	)
	return sim.Rules[World]{
		Name: "grove", Version: 1, Hz: Hz,
		Init: func(w *World, t *sim.Tick) { populate(w, t, *o) },
		Step: func(w *World, t *sim.Tick) {
			tick.Step(w, t)
			if t.Whole { // births and deaths touch everything, so they come last, one at a time
				spreadSeeds(w, t)
				decide(w, t)
				w.Entities.Sweep(&w.Plants, &w.Rabbits, &w.Foxes)
			}
		},
	}
}

// populate starts the forest near the balance that it keeps by itself.
func populate(w *World, t *sim.Tick, o Options) {
	w.Side = int32(fixed.Int(o.Entities * 6 / 5).Sqrt().Ceil())
	w.Visitor = sim.At(w.Bounds().Center())
	if !o.Naive {
		w.Detail = ecs.Detail{Near: Near, Every: 5}
	}
	generateTerrain(w, t)
	for tries := 100 * o.Entities; w.Entities.Len() < o.Entities && tries > 0; tries-- {
		plot := t.Rand.IntN(len(w.Plots))
		switch {
		case !w.vacant(plot):
		case w.Foxes.Len() < o.Entities/100:
			w.Foxes.Set(w.Entities.Spawn(), newAnimal(t, w.Center(plot)))
		case w.Rabbits.Len() < o.Entities/10:
			w.Rabbits.Set(w.Entities.Spawn(), newAnimal(t, w.Center(plot)))
		default:
			w.plant(t, plot, t.Rand.Between(0, fixed.Int(Withered)))
		}
	}
}

func moveVisitor(w *World, t *sim.Tick) {
	w.Time += t.DT
	to := w.Visitor.Value.Add(t.Input(0).Stick(input.Move).Scale(t.DT.Times(180)))
	edge := w.Bounds().Max()
	w.Visitor.Set(fixed.Vec{X: to.X.Clamp(0, edge.X), Y: to.Y.Clamp(0, edge.Y)})
	w.Detail.Focus = w.Visitor.Value
}
