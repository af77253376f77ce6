package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

const (
	// LampReach is how near the lantern must be to kindle a lamp.
	LampReach = 92 * one
	// KindleFloor is the light below which the lantern gives a lamp none.
	KindleFloor = 20 * one

	kindleCost = 3 * one // light a second
	lampScore  = 1000
)

// Lamp is one of a stage's goals. Once lit, it draws moths off the lantern.
type Lamp struct {
	Pos fixed.Vec
	// Flame rises from 0 to 1 while the player lights the lamp, and never falls.
	Flame fixed.Num
	// Fed says that a lantern is giving it light now.
	Fed bool
}

// Lit reports whether the lamp is fully lit.
func (l *Lamp) Lit() bool { return l.Flame >= one }

// LampsLit counts the stage's lit lamps.
func (w *World) LampsLit() (n int) {
	for i := range w.Lamps {
		if w.Lamps[i].Lit() {
			n++
		}
	}
	return n
}

// Feeds reports whether a lantern is near enough and bright enough to kindle a lamp that is not yet lit.
func (l *Lantern) Feeds(lamp *Lamp) bool {
	return !lamp.Lit() && l.Light > KindleFloor && lamp.Pos.Within(LampReach, l.Pos.Value)
}

// kindle has each lantern beside a lamp add to its flame. Each player after the first makes a lamp need half as much again.
func kindle(w *World, t *sim.Tick) {
	time := ifUpgraded(w, Tinder, 13*one, 8*one).Times(2+w.friends()) / 2
	for i := range w.Lamps {
		lamp := &w.Lamps[i]
		lamp.Fed = false
		for _, l := range w.Lanterns(w.Present) {
			if l.Feeds(lamp) {
				lamp.Fed = true
				l.spend(kindleCost.Mul(t.DT))
				lamp.Flame = min(lamp.Flame+t.DT.Div(time), one)
			}
		}
		if lamp.Fed && lamp.Lit() {
			w.Tally.Score += lampScore
			w.Tally.Lamps++
			w.Learned |= Kindling
			sim.Emit(t, Kindled{lamp.Pos})
		}
	}
}
