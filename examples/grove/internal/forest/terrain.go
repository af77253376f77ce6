package forest

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

// PlotSize is the width of a plot, which has room for one plant.
const PlotSize = 24

// Soil is the ground, by plot. Its levels are roughly from 0 to 1. Each field has its own slice, so that a system's random
// look-ups stay in the CPU's cache.
type Soil struct {
	Spring []fixed.Num // the water level with no rain and no roots
	Water  []fixed.Num
	Firm   []bool // false for ponds and the mud around them
}

// Pond reports whether a plot is under water.
func (s *Soil) Pond(plot int) bool { return s.Spring[plot] > fixed.One*86/100 }

// Bounds returns the edges of the forest.
func (w *World) Bounds() fixed.Rect { return fixed.R(0, 0, int(w.Side)*PlotSize, int(w.Side)*PlotSize) }

// Center returns the middle of a plot.
func (w *World) Center(plot int) fixed.Vec {
	column, row := int32(plot)%w.Side, int32(plot)/w.Side
	return fixed.V(int(column)*PlotSize+PlotSize/2, int(row)*PlotSize+PlotSize/2)
}

// land returns the plot under a point, if that is firm ground within the forest.
func (w *World) land(at fixed.Vec) (plot int, ok bool) {
	plot = at.Y.Floor()/PlotSize*int(w.Side) + at.X.Floor()/PlotSize
	return plot, w.Bounds().Contains(at) && w.Soil.Firm[plot]
}

func (w *World) vacant(plot int) bool { return w.Plots[plot] == ecs.Entity{} && w.Soil.Firm[plot] }

// generateTerrain adds up three waves, whose crests are ponds and whose troughs are meadows.
func generateTerrain(w *World, t *sim.Tick) {
	waves := []fixed.Vec{fixed.V(13, 3), fixed.V(-5, 19), fixed.V(-17, -15)}
	phases := []fixed.Num{t.Rand.Angle(), t.Rand.Angle(), t.Rand.Angle()}
	w.Plots = make([]ecs.Entity, w.Side*w.Side)
	for plot := range w.Plots {
		var level fixed.Num
		for i, wave := range waves {
			level += (fixed.One + (w.Center(plot).Dot(wave)/1400 + phases[i]).Sin()) / 6
		}
		s := &w.Soil
		s.Spring = append(s.Spring, level)
		s.Water = append(s.Water, level)
		s.Firm = append(s.Firm, level < fixed.One*81/100)
	}
}

// Rain returns how hard it rains on a row of plots, from 0 to 1. Showers drift south.
func (w *World) Rain(row int) fixed.Num {
	return max((fixed.Ratio(row, 14)-w.Time/8).Sin()*3-2*fixed.One, 0)
}

// water updates the soil in a range of rows. Rain raises each plot's water, and roots lower it.
func water(w *World, t *sim.Tick, fromRow, toRow int) {
	side := int(w.Side)
	seep := t.DT / 6
	for row := fromRow; row < toRow; row++ {
		rain := w.Rain(row) / 3
		for plot := row * side; plot < (row+1)*side; plot++ {
			level := w.Soil.Spring[plot] + rain
			if w.Plots[plot] != (ecs.Entity{}) {
				level -= fixed.One / 16
			}
			w.Soil.Water[plot] = w.Soil.Water[plot].Lerp(level, seep)
		}
	}
}
