package ecs

import "github.com/escapement/escapement/geom/fixed"

// Detail is level of detail: it updates far entities less often, by a longer step. Its zero value updates all in every tick.
type Detail struct {
	// Focus is a point in the world, such as the player: never the drawn camera.
	Focus fixed.Vec
	// Near is the distance from Focus within which entities step in every tick.
	Near fixed.Num
	// Every is the number of ticks between the steps of the others.
	Every uint16
}

// Lag counts the ticks that an entity has skipped. Keep one in its component.
type Lag uint16

// Steps returns by how many ticks to advance e now, or 0 to skip it. Call it once a tick for each entity. Far entities take
// turns, so that each tick has about the same work. Skipped ticks are added to the next step, so no entity gains or loses time
// by crossing between near and far.
func (d Detail) Steps(e Entity, position fixed.Vec, tick int64, lag *Lag) int {
	steps := int(*lag) + 1
	if steps < int(d.Every) && !d.Due(e, tick) && !position.Within(d.Near, d.Focus) {
		*lag++
		return 0
	}
	*lag = 0
	return steps
}

// Due reports whether it is e's turn, which comes once in Every ticks. Use it to spread other work too, such as choosing a
// target.
func (d Detail) Due(e Entity, tick int64) bool {
	// Multiples of the golden ratio fall evenly even when the slots follow a
	// pattern, as they do if every fifth entity spawned is a tree.
	every := uint64(max(d.Every, 1))
	return uint64(tick)%every == uint64(e.index*0x9e3779b9)*every>>32
}
