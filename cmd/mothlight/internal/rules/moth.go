package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

// Kind is a species of moth.
type Kind uint8

// The kinds.
const (
	Dusk    Kind = iota // flies in streams, and drains the light on contact
	Hawk                // takes aim, then darts
	Luna                // steals embers, and gives them up when burnt
	Emperor             // always follows the nearest player, and survives two flares
	Kinds
)

// Mood is what a moth is doing.
type Mood uint8

// The moods.
const (
	Roaming Mood = iota
	Hunting
	Dazzled // by a lamp
	Aiming
	Darting
	Reeling // from a flare
)

// Moth is one enemy. It has no padding, so a column of them is copied and hashed as one block.
type Moth struct {
	Pos, Vel fixed.Vec
	// Timer is how long its mood has left or, while it roams, how long until it may attack or steal.
	Timer fixed.Num
	// Whim is a random number, fixed when it spawns, that picks its stream and its orbit.
	Whim uint16
	Lag  ecs.Lag
	Kind Kind
	Mood Mood
	// Lamp is the one that dazzles it.
	Lamp uint8
	// Load is the embers that a luna carries, or the flares that an emperor has taken.
	Load uint8
}

const (
	biteReach = 40 * one
	hawkBite  = 7 * one
	// An emperor eats as much as this many dusk moths.
	emperorBite = 40
	// drainPerFriend is the percentage that each player after the first adds to the drain, since a swarm is split between them.
	drainPerFriend = 35
)

func feedMoths(w *World, t *sim.Tick) {
	for player := range w.Lanterns(w.Present) {
		w.bite(player, t)
	}
	if !w.Phase.fighting() {
		return
	}
	for _, m := range w.Moths.All() {
		if m.Kind == Luna {
			steal(w, m, t)
		}
	}
}

// bite drains a lantern by the square root of the number of moths on it, so that one moth matters and a thousand are not
// instant death.
func (w *World) bite(player int, t *sim.Tick) {
	l := w.LanternOf(player)
	l.Drain = 0
	if !w.Phase.fighting() || l.Down {
		return
	}
	strength := min(w.Age.Div(w.difficulty().rampTime), one).Mul(ifUpgraded(w, SmokedGlass, one, one*7/10))
	rate := w.difficulty().drainRate
	rate += rate.Times(drainPerFriend*w.friends()) / 100
	if w.Phase == Surge {
		rate += rate / 2
	}
	bites := 0
	for _, m := range w.mothsWithin(biteReach, l.Pos.Value) {
		switch {
		case m.Kind == Dusk:
			bites++
		case m.Kind == Emperor:
			bites += emperorBite
		case m.Mood == Darting && m.Pos.Within(biteReach*3/4, l.Pos.Value):
			l.Light -= hawkBite.Mul(strength)
			m.Mood, m.Timer = Roaming, hawkRest
			sim.Emit(t, Struck{m.Pos, player})
		}
	}
	l.Drain = fixed.Int(bites).Sqrt().Mul(rate).Mul(strength)
	l.Light = max(l.Light-l.Drain.Mul(t.DT), 0)
}

func steal(w *World, m *Moth, t *sim.Tick) {
	const mostCarried = 4
	if m.Timer > 0 {
		return
	}
	if ember, ok := w.EmberGrid.Nearest(m.Pos, 20*one, ecs.Entity{}); ok && w.Entities.Despawn(ember.Entity) {
		m.Load, m.Timer = min(m.Load+1, mostCarried), 2*one
		sim.Emit(t, Stolen{ember.Position})
	}
}
