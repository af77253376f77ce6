package ecs

import "github.com/escapement/escapement/geom/fixed"

// Detail steps far entities less often, and by more each time. Its zero value
// steps everything in every tick.
type Detail struct {
	// Focus is a point in the world, such as the player: never the drawn camera.
	Focus fixed.Vec
	// Near is the distance from Focus within which entities step in every tick.
	Near fixed.Num
	// Every is the number of ticks between the steps of the others.
	Every uint16
}

// Lag counts the ticks that an entity has sat out. Keep one in its component.
type Lag uint16

// Steps returns how many ticks' worth e should move in this one, which is 0 if
// it sits it out. Call it once a tick for each entity. Far entities take turns,
// so that each tick has about as many; and what one sits out is paid when it next
// steps, so that none gains or loses time by crossing between near and far.
func (d Detail) Steps(e Entity, position fixed.Vec, tick int64, lag *Lag) int {
	steps := int(*lag) + 1
	if steps < int(d.Every) && !d.Due(e, tick) && !position.Within(d.Near, d.Focus) {
		*lag++
		return 0
	}
	*lag = 0
	return steps
}

// Due reports whether it is e's turn, as it is once in every Every ticks. It
// also spreads other occasional work, such as choosing a target.
func (d Detail) Due(e Entity, tick int64) bool {
	// Multiples of the golden ratio fall evenly even when the slots follow a
	// pattern, as they do if every fifth entity spawned is a tree.
	every := uint64(max(d.Every, 1))
	return uint64(tick)%every == uint64(e.index*0x9e3779b9)*every>>32
}
