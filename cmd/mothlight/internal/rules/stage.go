package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// Stages is the number of stages in a game.
const Stages = 3

// Phase is how far a stage has come.
type Phase uint8

// The phases. Those up to Guttering are live.
const (
	Lighting  Phase = iota // there are lamps to kindle
	Surge                  // all are lit, and every moth comes
	Clearing               // a wave of light sweeps the garden
	Guttering              // every light is out, and only a rewind can save them
	Choosing               // an upgrade is on offer
	Won
	Lost
)

// Live reports whether the world moves in p.
func (p Phase) Live() bool { return p <= Guttering }

func (p Phase) fighting() bool { return p <= Surge }

// How long the phases of a fixed length last.
const (
	ClearingTime  = 4 * one
	GutteringTime = 3 * one
)

// difficulty holds the numbers that make one stage harder than another.
type difficulty struct {
	// How many moths of each kind fly: at the start, in addition for each lit lamp, and in the surge.
	atStart, perLamp, inSurge [Kinds]int
	// duskPerFriend is the percentage of dusk moths that each player after the first adds.
	duskPerFriend int
	// spawnPerTick is how many moths may arrive in a tick.
	spawnPerTick int
	// streams is the number of streams that roaming moths follow.
	streams int
	// mothsPerEmber multiplies the number of moths that it takes to earn an ember.
	mothsPerEmber int32
	// drainRate scales the light that moths eat. It rises from 0 over the stage's first rampTime seconds.
	rampTime, drainRate fixed.Num
	surgeTime           fixed.Num
}

var difficulties = [Stages]difficulty{
	{
		atStart: [Kinds]int{Dusk: 110}, perLamp: [Kinds]int{Dusk: 50, Hawk: 1}, inSurge: [Kinds]int{Dusk: 340, Hawk: 4},
		duskPerFriend: 50, spawnPerTick: 1, streams: 4, mothsPerEmber: 1, rampTime: 30 * one, drainRate: one * 3 / 2, surgeTime: 20 * one,
	},
	{
		atStart: [Kinds]int{Dusk: 400, Hawk: 3, Luna: 4}, perLamp: [Kinds]int{Dusk: 70, Hawk: 1, Luna: 1},
		inSurge:       [Kinds]int{Dusk: 900, Hawk: 8, Luna: 9, Emperor: 1},
		duskPerFriend: 35, spawnPerTick: 1, streams: 5, mothsPerEmber: 2, rampTime: 8 * one, drainRate: one * 3 / 2, surgeTime: 30 * one,
	},
	{
		atStart: [Kinds]int{Dusk: 2200, Hawk: 4, Luna: 6, Emperor: 1}, perLamp: [Kinds]int{Dusk: 30, Hawk: 1, Luna: 1},
		inSurge:       [Kinds]int{Dusk: 2500, Hawk: 10, Luna: 12, Emperor: 4},
		duskPerFriend: 5, spawnPerTick: 5, streams: 7, mothsPerEmber: 9, rampTime: 8 * one, drainRate: 2 * one, surgeTime: 45 * one,
	},
}

func (w *World) difficulty() *difficulty { return &difficulties[w.Stage] }

// SurgeTime returns how long this stage's surge lasts.
func (w *World) SurgeTime() fixed.Num { return w.difficulty().surgeTime }

// beginStage sets a stage up, keeping only what has been earned.
func (w *World) beginStage(stage uint8, t *sim.Tick) {
	for e := range w.Entities.All() {
		w.Entities.Despawn(e)
	}
	w.Entities.Sweep(&w.Moths, &w.Embers)
	w.Stage, w.Age, w.Ticks = stage, 0, 0
	g := w.garden(t)
	for player := range MaxPlayers {
		*w.RingOf(player) = Ring{}
		w.LanternOf(player).refill()
		w.placeBeside(g.Start, player, t)
	}
	w.Lantern.Rewinds = RewindsPerStage
	w.Lamps = w.Lamps[:0]
	for _, at := range g.Lamps {
		w.Lamps = append(w.Lamps, Lamp{Pos: at})
	}
	w.enterPhase(Lighting, t)
	populate(w, t)
}

func (w *World) practise(stage uint8, t *sim.Tick) {
	if stage < Stages {
		w.Tally = Tally{Practice: true, MostFriends: uint8(w.friends())}
		w.Learned |= Walking | Gathering | Flaring | Kindling | Dashing
		w.beginStage(stage, t)
	}
}

func (w *World) enterPhase(p Phase, t *sim.Tick) {
	w.Phase, w.Since = p, 0
	sim.Emit(t, Entered{p})
}

// advancePhase moves on to the next phase when it is due, and raises the signals.
func (w *World) advancePhase(t *sim.Tick) {
	w.Since += t.DT
	switch {
	case w.Phase.fighting() && w.Standing() == 0:
		w.enterPhase(Guttering, t)
	case w.Phase == Lighting && w.LampsLit() == len(w.Lamps):
		w.enterPhase(Surge, t)
	case w.Phase == Surge && w.Since >= w.SurgeTime():
		w.clearStage(t)
	case w.Phase == Guttering && w.Since >= GutteringTime:
		w.enterPhase(Lost, t)
	case w.Phase == Clearing && w.Since >= ClearingTime && w.Stage == Stages-1:
		w.enterPhase(Won, t)
	case w.Phase == Clearing && w.Since >= ClearingTime:
		w.offerUpgrades(&t.Rand)
		w.enterPhase(Choosing, t)
	case w.Phase == Choosing:
		w.choose(t)
	}
	switch w.Phase {
	case Choosing:
		Offered.Send(t, Offer{Choices: w.Choices, Next: w.Stage + 1})
	case Won, Lost:
		Ended.Send(t, Result{Tally: w.Tally, Won: w.Phase == Won, Stage: w.Stage})
	}
}

// clearStage adds a bonus for speed and for unused light and rewinds, and starts the ring that burns every moth.
func (w *World) clearStage(t *sim.Tick) {
	const par = 240 // seconds
	bonus := 20*w.meanLight().Floor() + 1000*w.Rewinds() + 50*max(par-w.Age.Floor(), 0)
	w.Tally.Score += int32(bonus)
	w.Ring = Ring{At: w.LanternOf(w.Standing().First()).Pos.Value, Reach: 2600 * one, Speed: 750 * one}
	w.enterPhase(Clearing, t)
}
