package rules

import (
	"iter"
	"math/bits"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// MaxPlayers is how many lanterns there can be.
const MaxPlayers = input.MaxPlayers

// Players is a set of players.
type Players uint8

// Has reports whether the set includes a player.
func (s Players) Has(player int) bool { return s&(1<<player) != 0 }

// Count returns the size of the set.
func (s Players) Count() int { return bits.OnesCount8(uint8(s)) }

// First returns the lowest player of a set that is not empty.
func (s Players) First() int { return bits.TrailingZeros8(uint8(s)) }

// LanternOf returns a player's lantern, whether or not they are present.
func (w *World) LanternOf(player int) *Lantern {
	if player == 0 {
		return &w.Lantern
	}
	return &w.OtherLanterns[player-1]
}

// RingOf returns a player's flare.
func (w *World) RingOf(player int) *Ring {
	if player == 0 {
		return &w.Ring
	}
	return &w.OtherRings[player-1]
}

// Lanterns visits the lanterns of a set of players, in order.
func (w *World) Lanterns(of Players) iter.Seq2[int, *Lantern] {
	return func(yield func(int, *Lantern) bool) {
		for rest := of; rest != 0; rest &= rest - 1 {
			if !yield(rest.First(), w.LanternOf(rest.First())) {
				return
			}
		}
	}
}

// Standing returns the players who are present and not down.
func (w *World) Standing() (standing Players) {
	for player, l := range w.Lanterns(w.Present) {
		if !l.Down {
			standing |= 1 << player
		}
	}
	return standing
}

// targets returns the players whom moths and embers move towards. It is never empty.
func (w *World) targets() Players {
	if standing := w.Standing(); standing != 0 {
		return standing
	}
	return w.Present
}

// Nearest returns the player who is nearest to a point, from a set that is not empty.
func (w *World) Nearest(among Players, to fixed.Vec) (nearest int) {
	least := fixed.Max
	for player, l := range w.Lanterns(among) {
		if d := l.Pos.Value.Sub(to).LenSq(); d < least {
			nearest, least = player, d
		}
	}
	return nearest
}

// nearAnyone reports whether a point is within a distance of any player.
func (w *World) nearAnyone(at fixed.Vec, distance fixed.Num) bool {
	return at.Within(distance, w.LanternOf(w.Nearest(w.Present, at)).Pos.Value)
}

// friends returns how many players there are besides one.
func (w *World) friends() int { return w.Present.Count() - 1 }

// updatePresent lets players join and leave. A lantern keeps its light while its player is away, so leaving revives nobody.
func (w *World) updatePresent(t *sim.Tick) {
	var now Players
	for player := range MaxPlayers {
		if t.Present(player) {
			now |= 1 << player
		}
	}
	if now == w.Present {
		return
	}
	host := w.LanternOf(w.targets().First())
	for player, l := range w.Lanterns(now &^ w.Present) {
		w.placeBeside(host.Pos.Value, player, t)
		if w.Phase == Guttering {
			l.Light, l.Down = 0, true
		}
		sim.Emit(t, Joined{l.Pos.Value})
	}
	w.Present = now
	w.Tally.MostFriends = max(w.Tally.MostFriends, uint8(w.friends()))
	if w.Standing() == 0 && !host.Down { // the last player standing has left, and hands their light on
		heir := w.LanternOf(now.First())
		heir.Light, heir.Down = host.Light, false
		host.Light, host.Down = 0, true
	}
}

// placeBeside puts a player at their own offset from a point, or on the point if that is in a wall.
func (w *World) placeBeside(at fixed.Vec, player int, t *sim.Tick) {
	offsets := [MaxPlayers]fixed.Vec{1: fixed.V(60, 0), 2: fixed.V(-60, 0), 3: fixed.V(0, 60)}
	if beside := at.Add(offsets[player]); w.garden(t).Open(beside) {
		at = beside
	}
	w.LanternOf(player).Pos.Teleport(at)
}
