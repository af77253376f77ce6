package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// rareEvery is the number of ticks between arrivals of each kind but the dusk moth, for a lone player.
var rareEvery = [Kinds]int32{Hawk: 150, Luna: 180, Emperor: 480}

// forPlayers scales a lone player's number of moths to the players who are present.
func (w *World) forPlayers(kind Kind, n int) int {
	percent := 50
	if kind == Dusk {
		percent = w.difficulty().duskPerFriend
	}
	return n + n*percent*w.friends()/100
}

// populate spawns the first moths of a stage, none of them close to a lantern.
func populate(w *World, t *sim.Tick) {
	s := newSteering(w, t)
	for kind, n := range w.difficulty().atStart {
		for range w.forPlayers(Kind(kind), n) {
			m := Moth{Kind: Kind(kind), Whim: uint16(t.Rand.Uint64()), Timer: 2 * one}
			if m.Pos = s.streamPosition(&m); m.Kind == Emperor || w.nearAnyone(m.Pos, 300*one) {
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
		want, limit := p.atStart[kind]+lit*p.perLamp[kind], p.spawnPerTick*w.Present.Count()
		if w.Phase == Surge {
			want = p.inSurge[kind]
		}
		if every := rareEvery[kind]; every != 0 {
			if w.Ticks%(every/int32(w.Present.Count())) != 0 {
				continue
			}
			limit = 1
		}
		for range min(w.forPlayers(kind, want)-flying[kind], limit) {
			w.Moths.Set(w.Entities.Spawn(), Moth{Kind: kind, Whim: uint16(t.Rand.Uint64()), Pos: spawnPoint(w, t)})
		}
	}
}

// spawnPoint returns a place just outside the garden, and not by a lantern.
func spawnPoint(w *World, t *sim.Tick) fixed.Vec {
	const margin = 60 * one
	size := w.garden(t).Size
	at := fixed.Vec{X: t.Rand.Between(0, size.X), Y: -margin}
	if t.Rand.Chance(fixed.Half) {
		at = fixed.Vec{X: -margin, Y: t.Rand.Between(0, size.Y)}
	}
	near, opposite := w.nearAnyone(at, 500*one), size.Sub(at)
	if near || t.Rand.Chance(fixed.Half) && !w.nearAnyone(opposite, 500*one) {
		return opposite
	}
	return at
}
