package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

// World is the state of one game.
type World struct {
	// Stage counts from 0. It, and the six fields after it, change only outside
	// the systems, which therefore need not declare them.
	Stage uint8
	Phase Phase
	// Age and Ticks measure the stage so far, and Since the phase.
	Age, Since fixed.Num
	Ticks      int32
	// Present is the players who are in the game. It is never empty.
	Present Players `sim:",since=2"`

	// Lantern and Ring are player 0's, and are fields of their own because replays of version 1 hash them so.
	// [World.LanternOf] and [World.RingOf] find any player's.
	Lantern       Lantern
	Ring          Ring
	OtherLanterns [MaxPlayers - 1]Lantern `sim:",since=2"`
	OtherRings    [MaxPlayers - 1]Ring    `sim:",since=2"`

	Lamps []Lamp

	Entities  ecs.Entities
	Moths     ecs.Column[Moth]
	Embers    ecs.Column[Ember]
	EmberGrid ecs.Grid `sim:"-"`

	Upgrades Upgrades
	Choices  [3]Upgrade
	Tally    Tally
	Learned  Skills
}

// Tally is the score and the statistics of the game so far.
type Tally struct {
	Score  int32
	Burned int32
	// Chain is the most moths that one flare has burnt.
	Chain    int32
	Lamps    int32
	Time     fixed.Num
	Practice bool
	// MostFriends is the most players that there have been at once, less one.
	MostFriends uint8 `sim:",since=2"`
}

// Result is how a game ended.
type Result struct {
	Tally
	Won   bool
	Stage uint8
}

// Skills is a set of things that any player has done, and that need no hint about.
type Skills uint8

// The skills.
const (
	Walking Skills = 1 << iota
	Gathering
	Flaring
	Kindling
	Dashing
	Focusing
	Rewinding
)

// Has reports whether s includes a skill.
func (s Skills) Has(skill Skills) bool { return s&skill != 0 }
