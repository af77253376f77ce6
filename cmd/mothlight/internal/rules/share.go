package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

const (
	// ReviveReach is how near a player must be to revive a friend.
	ReviveReach = 90 * one
	// ReviveFloor is the light below which a player revives nobody.
	ReviveFloor = 2 * reservedLight

	reviveTime = one * 3 / 2
	shareReach = 170 * one
	shareRate  = 6 * one // light a second
	// shareGap is the difference in light above which it flows.
	shareGap = 10 * one
)

// Gives reports whether one player is giving another light now, or reviving them.
func (w *World) Gives(from, to *Lantern) bool {
	if !w.Phase.fighting() {
		return false
	}
	if to.Down {
		return from.Light > ReviveFloor && from.Pos.Value.Within(ReviveReach, to.Pos.Value)
	}
	return from.Light > to.Light+shareGap && from.Pos.Value.Within(shareReach, to.Pos.Value)
}

// shareLight moves light from brighter lanterns to dimmer ones nearby, and revives those that are down. It never adds to the total.
func (w *World) shareLight(t *sim.Tick) {
	for _, to := range w.Lanterns(w.Present) {
		for _, from := range w.Lanterns(w.Standing()) {
			switch {
			case !w.Gives(from, to):
			case to.Down:
				revive(from, to, t)
			default:
				from.Light -= shareRate.Mul(t.DT)
				to.Light += shareRate.Mul(t.DT)
			}
		}
	}
}

func revive(from, to *Lantern, t *sim.Tick) {
	if to.Revival += t.DT.Div(reviveTime); to.Revival < one {
		return
	}
	to.Light = from.Light / 2
	from.Light -= to.Light
	to.Down, to.Charge = false, one
	sim.Emit(t, Revived{to.Pos.Value})
}

// markDown puts down the players whose light has run out in this tick.
func (w *World) markDown(t *sim.Tick) {
	for player, l := range w.Lanterns(w.Standing()) {
		if l.Light <= 0 {
			l.Down, l.Revival = true, 0
			sim.Emit(t, Downed{player})
		}
	}
}

// meanLight returns the average light of the players who are present.
func (w *World) meanLight() (sum fixed.Num) {
	for _, l := range w.Lanterns(w.Present) {
		sum += l.Light
	}
	return sum / fixed.Num(w.Present.Count())
}
