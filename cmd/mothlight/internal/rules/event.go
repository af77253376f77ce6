package rules

import "github.com/escapement/escapement/geom/fixed"

// The events of the rules.
type (
	// Dashed is a dash by a player.
	Dashed struct{ From, To fixed.Vec }
	// Flared is the start of a flare.
	Flared struct {
		At     fixed.Vec
		Player int
	}
	// Chained is the end of a flare that burnt something.
	Chained struct {
		At           fixed.Vec
		Moths, Score int32
	}
	// Burned is the death of a moth.
	Burned struct {
		At   fixed.Vec
		Kind Kind
	}
	// Struck is a hawk moth's hit.
	Struck struct {
		At     fixed.Vec
		Player int
	}
	// Gathered is an ember reaching a lantern.
	Gathered struct{ At fixed.Vec }
	// Stolen is an ember lost to a luna moth.
	Stolen struct{ At fixed.Vec }
	// Kindled is a lamp becoming lit.
	Kindled struct{ At fixed.Vec }
	// Joined is a player's arrival.
	Joined struct{ At fixed.Vec }
	// Downed is a player's light going out.
	Downed struct{ Player int }
	// Revived is a player being lit again by a friend.
	Revived struct{ At fixed.Vec }
	// Recalled is a rewind by a player.
	Recalled struct{}
	// Entered is a change of phase.
	Entered struct{ Phase Phase }
)
