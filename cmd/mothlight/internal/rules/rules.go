// Package rules is Mothlight without its pictures and sounds.
//
// The lantern's light is health, ammunition and currency at once. Moths eat it, flares and lamps spend it, and embers, which
// burnt moths drop, bring it back. A stage is won by lighting every lamp and then surviving the surge: a timed attack by all
// the moths.
//
// One to four players each carry a lantern. Light flows between those who stand together, a player whose light is out can
// be revived by a friend, and the game is lost when all are down.
//
// Distances are in the pixels of the maps, of which the screen shows 1280 by 720,
// and times are in seconds. Everything is fixed point or a sized integer, so a
// replay gives the same world on any CPU.
package rules

import (
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/jobs"
)

// What the player can do, besides [input.Move].
const (
	Flare  input.Action = "flare"
	Dash   input.Action = "dash"
	Focus  input.Action = "focus"
	Rewind input.Action = "rewind"
)

// The signals of the rules. Each is raised on every tick while its phase lasts, since a save may be loaded at any tick.
const (
	// Offered asks for a [Take].
	Offered sim.Message[Offer] = "Offered"
	// Ended says that the game is won or lost.
	Ended sim.Message[Result] = "Ended"
)

// The commands that the rules obey.
const (
	// Take picks one of the offered upgrades, and begins the next stage.
	Take sim.Command[Upgrade] = "take"
	// Practise skips to a stage, counting from 0. The run then sets no record.
	Practise sim.Command[uint8] = "practise"
)

const one = fixed.One

// New returns the rules.
func New() sim.Rules[World] {
	return sim.Rules[World]{
		Name: "mothlight",
		// To change behaviour, raise Version and keep the old code for a lower Tick.Version, so that old replays still play.
		// Version 2 added players, and changed nothing for a lone one.
		Version: 2, OldestReplay: 1,
		Hz:    60,
		Level: Gardens,
		Init: func(w *World, t *sim.Tick) {
			w.Present = 1
			w.beginStage(0, t)
		},
		Migrate: migrate,
		Step:    step,
		Partial: partial,
		History: time.Minute,
		Rewound: func(past, present *World) {
			past.Lantern.Rewinds = present.Lantern.Rewinds
			past.Learned |= present.Learned
			past.Tally.MostFriends = present.Tally.MostFriends
		},
	}
}

// migrate gives a save of version 1 its one player, and lanterns for friends who join.
func migrate(w *World, _ sim.OldSave) error {
	w.Present = 1
	w.Lantern.Down = w.Lantern.Light <= 0
	for i := range w.OtherLanterns {
		w.OtherLanterns[i].refill()
	}
	return nil
}

// lanternsAnd lists the fields that hold the lanterns, and more.
func lanternsAnd(more ...string) []string { return append(more, "Lantern", "OtherLanterns") }

// A system's random numbers depend on its place in this list, so replays need the order to stay.
var systems = jobs.Must(
	jobs.System[World]{Name: "walk", Run: walk, Reads: []string{"Upgrades"}, Writes: lanternsAnd("Learned")},
	jobs.System[World]{Name: "index", Run: indexEmbers, Reads: []string{"Embers"}, Writes: []string{"EmberGrid"}},
	jobs.System[World]{Name: "act", Run: useLight, Reads: []string{"Upgrades"}, Writes: lanternsAnd("Ring", "OtherRings", "Learned")},
	jobs.System[World]{Name: "kindle", Run: kindle, Reads: []string{"Upgrades"}, Writes: lanternsAnd("Lamps", "Tally", "Learned")},
	jobs.System[World]{
		Name: "fly", Len: func(w *World) int { return w.Moths.Len() }, Each: fly, Chunk: 1024,
		Reads: lanternsAnd("Lamps", "EmberGrid"), Writes: []string{"Moths"},
	},
	jobs.System[World]{
		Name: "burn", Run: burn,
		Reads: lanternsAnd("Upgrades"), Writes: []string{"Ring", "OtherRings", "Moths", "Embers", "Entities", "Tally"},
	},
	jobs.System[World]{Name: "feed", Run: feedMoths, Reads: []string{"EmberGrid", "Upgrades"}, Writes: lanternsAnd("Moths", "Entities")},
	jobs.System[World]{Name: "gather", Run: gather, Reads: []string{"Upgrades"}, Writes: lanternsAnd("Embers", "Entities", "Tally", "Learned")},
	jobs.System[World]{Name: "hatch", Run: spawnMoths, Reads: lanternsAnd("Lamps"), Writes: []string{"Moths", "Entities"}},
)

func step(w *World, t *sim.Tick) {
	w.updatePresent(t)
	for stage := range Practise.Received(t) {
		w.practise(stage, t)
	}
	if w.Phase.Live() {
		w.Age += t.DT
		w.Ticks++
		w.Tally.Time += t.DT
		systems.Step(w, t)
		w.Entities.Sweep(&w.Moths, &w.Embers)
		w.shareLight(t)
		w.markDown(t)
		if rewind(w, t) {
			return
		}
	}
	w.advancePhase(t)
}

// partial is the step of less than a tick, for drawing. It moves the lanterns and steers the moths near them. The rest keep their
// course, which over so short a time looks the same.
func partial(w *World, t *sim.Tick) {
	if !w.Phase.Live() {
		return
	}
	walk(w, t)
	indexEmbers(w, t)
	for player := range MaxPlayers {
		w.RingOf(player).spread(t.DT)
	}
	s := newSteering(w, t)
	for _, m := range w.Moths.All() {
		if !s.farFromAll(m.Pos) {
			s.chooseTarget(m.Pos)
			s.steer(m, t.DT)
		}
		m.Pos = m.Pos.Add(m.Vel.Scale(t.DT))
	}
}
