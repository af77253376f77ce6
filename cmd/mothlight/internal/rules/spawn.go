package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// rareEvery is the number of ticks between arrivals of each kind but the dusk moth.
var rareEvery = [Kinds]int32{Hawk: 150, Luna: 180, Emperor: 480}

// populate spawns the first moths of a stage, none of them close to the lantern.
func populate(w *World, t *sim.Tick) {
	s := newSteering(w, t)
	for kind, n := range w.difficulty().atStart {
		for range n {
			m := Moth{Kind: Kind(kind), Whim: uint16(t.Rand.Uint64()), Timer: 2 * one}
			if m.Pos = s.streamPosition(&m); m.Kind == Emperor || m.Pos.Within(300*one, s.lantern) {
				m.Pos = spawnPoint(w, t)
			}
			w.Moths.Set(w.Entities.Spawn(), m)
		}
	}
}

// spawnMoths replaces the moths that were burnt, and adds those that the lamps attract.
func spawnMoths(w *World, t *sim.Tick) {
	if !w.Phase.fighting() {
		return
	}
	p, lit := w.difficulty(), w.LampsLit()
	var flying [Kinds]int
	for _, m := range w.Moths.All() {
		flying[m.Kind]++
	}
	for kind := range Kinds {
		want, limit := p.atStart[kind]+lit*p.perLamp[kind], p.spawnPerTick
		if w.Phase == Surge {
			want = p.inSurge[kind]
		}
		if every := rareEvery[kind]; every != 0 {
			if w.Ticks%every != 0 {
				continue
			}
			limit = 1
		}
		for range min(want-flying[kind], limit) {
			w.Moths.Set(w.Entities.Spawn(), Moth{Kind: kind, Whim: uint16(t.Rand.Uint64()), Pos: spawnPoint(w, t)})
		}
	}
}

// spawnPoint returns a place just outside the garden, and not by the lantern.
func spawnPoint(w *World, t *sim.Tick) fixed.Vec {
	const margin = 60 * one
	size := w.garden(t).Size
	at := fixed.Vec{X: t.Rand.Between(0, size.X), Y: -margin}
	if t.Rand.Chance(fixed.Half) {
		at = fixed.Vec{X: -margin, Y: t.Rand.Between(0, size.Y)}
	}
	near, opposite := at.Within(500*one, w.Lantern.Pos.Value), size.Sub(at)
	if near || t.Rand.Chance(fixed.Half) && !opposite.Within(500*one, w.Lantern.Pos.Value) {
		return opposite
	}
	return at
}
