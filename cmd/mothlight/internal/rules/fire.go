package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

const (
	// FireflyCount is how many sparks the [Fireflies] upgrade gives.
	FireflyCount = 3
	// EmperorLives is how many flares it takes to burn an emperor.
	EmperorLives = 3

	fireflyOrbit = 70 * one
	fireflyReach = 13 * one
	cometReach   = 46 * one
)

var mothScore = [Kinds]int32{Dusk: 2, Hawk: 100, Luna: 100, Emperor: 1000}

// Ring is a flare as it spreads. The zero value is none.
type Ring struct {
	At                   fixed.Vec
	Radius, Reach, Speed fixed.Num
	// Moths and Score are what it has burnt and earned so far.
	Moths, Score int32
}

// Burning reports whether there is a flare.
func (r *Ring) Burning() bool { return r.Reach > 0 }

func (r *Ring) spread(dt fixed.Num) { r.Radius = min(r.Radius+r.Speed.Mul(dt), r.Reach) }

// FlareReach returns the radius that a lantern's flare would have now. It grows with the charge, and is limited by the light.
func (w *World) FlareReach(l *Lantern) fixed.Num {
	return min(40*one+l.Charge*155, 90*one+l.Light*5).Mul(ifUpgraded(w, Sunburst, one, one*5/4))
}

// Firefly returns where one of the sparks is, measured from the lantern.
func (w *World) Firefly(i int) fixed.Vec {
	return fixed.Polar(fireflyOrbit, fixed.Pi.Times(2*i)/FireflyCount-w.Age*3)
}

func burn(w *World, t *sim.Tick) {
	for player := range MaxPlayers {
		if r := w.RingOf(player); r.Burning() {
			burnRing(w, r, t)
		}
	}
	for _, l := range w.Lanterns(w.Present) {
		if w.Upgrades.Has(Comet) && l.Leap != (fixed.Vec{}) {
			burnDashPath(w, l, t)
		}
		if w.Upgrades.Has(Fireflies) && w.Phase.fighting() && !l.Down {
			burnByFireflies(w, l, t)
		}
	}
}

func burnRing(w *World, r *Ring, t *sim.Tick) {
	r.spread(t.DT)
	before := w.Tally.Score
	for e, m := range w.mothsWithin(r.Radius, r.At) {
		switch {
		case w.Phase == Clearing:
			w.killMoth(e, m, t)
		case m.Mood == Reeling:
		case m.Kind == Emperor && m.Load+1 < EmperorLives:
			m.Load++
			m.Mood, m.Timer, m.Vel = Reeling, one, toward(r.At, m.Pos, 520*one)
		default:
			r.Moths++
			w.killInChain(r.Moths, e, m, t)
		}
	}
	r.Score += w.Tally.Score - before
	if r.Radius == r.Reach {
		if r.Moths > 0 {
			w.Tally.Chain = max(w.Tally.Chain, r.Moths)
			sim.Emit(t, Chained{r.At, r.Moths, r.Score})
		}
		*r = Ring{}
	}
}

// burnDashPath burns along the line of a dash.
func burnDashPath(w *World, l *Lantern, t *sim.Tick) {
	from := l.Pos.Value.Sub(l.Leap)
	n := int32(0)
	for e, m := range w.mothsWithin(dashLength+cometReach, from) {
		if m.Kind == Emperor {
			continue
		}
		along := m.Pos.Sub(from).Dot(l.Leap).Div(l.Leap.LenSq()).Clamp(0, one)
		if m.Pos.Within(cometReach, from.Add(l.Leap.Scale(along))) {
			n++
			w.killInChain(n, e, m, t)
		}
	}
}

func burnByFireflies(w *World, l *Lantern, t *sim.Tick) {
	var sparks [FireflyCount]fixed.Vec
	for i := range sparks {
		sparks[i] = l.Pos.Value.Add(w.Firefly(i))
	}
	for e, m := range w.mothsWithin(fireflyOrbit+fireflyReach, l.Pos.Value) {
		if m.Kind == Emperor {
			continue
		}
		for _, spark := range sparks {
			if inReach(m.Pos, spark, fireflyReach) && w.killMoth(e, m, t) && w.Tally.Burned%(12*w.difficulty().mothsPerEmber) == 0 {
				w.dropEmber(m.Pos, t)
			}
		}
	}
}

// killInChain burns the nth moth of one flare or dash. Later moths score more but drop embers less often, at 1, 3, 6, 10 and so
// on times mothsPerEmber. So waiting for a crowd pays, without making light endless.
func (w *World) killInChain(n int32, e ecs.Entity, m *Moth, t *sim.Tick) {
	w.killMoth(e, m, t)
	w.Tally.Score += min(n/10, 20)
	if perEmber := w.difficulty().mothsPerEmber; n%perEmber == 0 && triangular(n/perEmber) {
		w.dropEmber(m.Pos, t)
	}
}

func triangular(n int32) bool {
	root := int32(fixed.Int(8*n + 1).Sqrt().Floor())
	return root*root == 8*n+1
}

// killMoth despawns a moth and scores it, and reports whether it was still alive.
func (w *World) killMoth(e ecs.Entity, m *Moth, t *sim.Tick) bool {
	if !w.Entities.Despawn(e) {
		return false
	}
	w.Tally.Burned++
	w.Tally.Score += mothScore[m.Kind]
	for range [Kinds]uint8{Hawk: 1, Luna: m.Load, Emperor: 8}[m.Kind] {
		w.dropEmber(m.Pos, t)
	}
	sim.Emit(t, Burned{m.Pos, m.Kind})
	return true
}
