package rules

import (
	"slices"

	"github.com/escapement/escapement/sim"
)

// Upgrade is a permanent bonus for every player. One is picked between stages.
type Upgrade uint8

// The upgrades. Their numbers are in replays.
const (
	Sunburst    Upgrade = iota // flares reach farther
	Comet                      // a dash burns what it passes, and returns sooner
	Fireflies                  // sparks circle the lantern and burn what they touch
	Lodestone                  // embers come from afar, and are worth more
	SmokedGlass                // bites take less
	Tinder                     // lamps catch sooner, for less light
	UpgradeCount
)

// Upgrades is a set of upgrades.
type Upgrades uint8

// Has reports whether the set includes u.
func (s Upgrades) Has(u Upgrade) bool { return s&(1<<u) != 0 }

// Offer is the choice that comes before a stage.
type Offer struct {
	Choices [3]Upgrade
	Next    uint8
}

// offerUpgrades draws different upgrades that the player does not have.
func (w *World) offerUpgrades(r *sim.Rand) {
	taken := w.Upgrades
	for i := 0; i < len(w.Choices); {
		if u := Upgrade(r.IntN(int(UpgradeCount))); !taken.Has(u) {
			w.Choices[i] = u
			taken |= 1 << u
			i++
		}
	}
}

func (w *World) choose(t *sim.Tick) {
	for u := range Take.Received(t) {
		if slices.Contains(w.Choices[:], u) {
			w.Upgrades |= 1 << u
			w.beginStage(w.Stage+1, t)
			return
		}
	}
}

// ifUpgraded returns better if the player has the upgrade u, and plain otherwise.
func ifUpgraded[T any](w *World, u Upgrade, plain, better T) T {
	if w.Upgrades.Has(u) {
		return better
	}
	return plain
}
