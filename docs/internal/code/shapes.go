package code

import (
	"io/fs"

	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/tilemap"
)

// Hero is a world with rooms and battles.
type Hero struct {
	Room      string
	Gold, Foe int32
	Mana      int32 `sim:",since=2"`
}

// Choices are what a game starts with.
type Choices struct{ Hard bool }

// Begin starts a game.
const Begin sim.Setup[Choices] = "Play"

// Room is the maps.
var Room = sim.Parts[tilemap.Map]{Files: "rooms/*.tmx", Read: tilemap.Read}

// Prices is read whole.
var Prices = sim.Level[[]byte](func(files fs.FS) (*[]byte, error) {
	data, err := fs.ReadFile(files, "prices.txt")
	return &data, err
})

// HeroRules returns rules that use all of those.
func HeroRules(step func(*Hero, *tilemap.Map)) sim.Rules[Hero] {
	rules := sim.Rules[Hero]{Version: 2, OldestReplay: 1, Level: Prices, Parts: []sim.PartReader{Room}}
	rules.Init = func(w *Hero, t *sim.Tick) {
		if w.Room = "town"; !Begin.Of(t).Hard {
			w.Gold = 30
		}
	}
	rules.Apply = func(w *Hero, t *sim.Tick) {
		for item := range Buy.Received(t) {
			w.Gold -= int32((*Prices.Of(t))[item])
		}
	}
	rules.Step = func(w *Hero, t *sim.Tick) {
		room := Room.Of(t, w.Room)
		step(w, room)
	}
	return rules
}

// AddBattle adds a phase.
func AddBattle(graph *states.Graph, newBattleScene func(*states.Frame) states.Scene[Hero]) {
	states.Phase(graph, "Battle", newBattleScene, func(w *Hero) bool { return w.Foe > 0 })
}

// Prefetch is what a scene does on entering a room.
func Prefetch(f *states.Frame, old *loader.Group) *loader.Group {
	near := f.Assets.Group()
	near.SetPriority(loader.Background)
	states.LoadPart(f, near, Room, "cave")
	old.Release() // the group of the room before
	return near
}

// StartHard is what a screen does.
func StartHard(f *states.Frame) {
	Begin.Send(f, Choices{Hard: true})
}
