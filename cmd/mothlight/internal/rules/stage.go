package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// Stages is how many stages a night has.
const Stages = 3

// Phase is how far a stage has come.
type Phase uint8

// The phases. Those up to Guttering are live.
const (
	Lighting  Phase = iota // there are lamps to kindle
	Surge                  // all are lit, and every moth comes
	Clearing               // a wave of light sweeps the garden
	Guttering              // the light is out, and only a rewind can save it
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

// A plan is what makes one stage harder than another.
type plan struct {
	// first, perLamp and most say how many of each kind are on the wing: at the
	// start, added by each lit lamp, and in the surge.
	first, perLamp, most [Kinds]int
	// hatch is how many moths may arrive in a tick.
	hatch int
	// rivers is the number of streams that roaming moths follow.
	rivers int
	// thrift multiplies the number of moths that it takes to earn an ember.
	thrift int32
	// grace is how long the moths take to work up their appetite.
	grace, appetite fixed.Num
	surge           fixed.Num
}

var plans = [Stages]plan{
	{
		first: [Kinds]int{Dusk: 110}, perLamp: [Kinds]int{Dusk: 50, Hawk: 1}, most: [Kinds]int{Dusk: 340, Hawk: 4},
		hatch: 1, rivers: 4, thrift: 1, grace: 30 * one, appetite: one * 3 / 2, surge: 20 * one,
	},
	{
		first: [Kinds]int{Dusk: 400, Hawk: 3, Luna: 4}, perLamp: [Kinds]int{Dusk: 70, Hawk: 1, Luna: 1},
		most:  [Kinds]int{Dusk: 900, Hawk: 8, Luna: 9, Emperor: 1},
		hatch: 1, rivers: 5, thrift: 2, grace: 8 * one, appetite: one * 3 / 2, surge: 30 * one,
	},
	{
		first: [Kinds]int{Dusk: 2200, Hawk: 4, Luna: 6, Emperor: 1}, perLamp: [Kinds]int{Dusk: 30, Hawk: 1, Luna: 1},
		most:  [Kinds]int{Dusk: 2500, Hawk: 10, Luna: 12, Emperor: 4},
		hatch: 5, rivers: 7, thrift: 9, grace: 8 * one, appetite: 2 * one, surge: 45 * one,
	},
}

func (w *World) plan() *plan { return &plans[w.Stage] }

// SurgeTime returns how long this stage's surge lasts.
func (w *World) SurgeTime() fixed.Num { return w.plan().surge }

// begin sets a stage up, keeping only what has been earned.
func (w *World) begin(stage uint8, t *sim.Tick) {
	for e := range w.Entities.All() {
		w.Entities.Despawn(e)
	}
	w.Entities.Sweep(&w.Moths, &w.Embers)
	w.Stage, w.Age, w.Ticks, w.Ring = stage, 0, 0, Ring{}
	g := w.garden(t)
	w.Lantern = Lantern{Pos: w.Lantern.Pos, Facing: fixed.V(1, 0), Light: FullLight, Charge: one, Rewinds: RewindsPerStage}
	w.Lantern.Pos.Teleport(g.Start)
	w.Lamps = w.Lamps[:0]
	for _, at := range g.Lamps {
		w.Lamps = append(w.Lamps, Lamp{Pos: at})
	}
	w.enter(Lighting, t)
	populate(w, t)
}

func (w *World) practise(stage uint8, t *sim.Tick) {
	if stage < Stages {
		w.Tally = Tally{Practice: true}
		w.Learned |= Walking | Gathering | Flaring | Kindling | Dashing
		w.begin(stage, t)
	}
}

func (w *World) enter(p Phase, t *sim.Tick) {
	w.Phase, w.Since = p, 0
	sim.Emit(t, Entered{p})
}

// advance moves on to the next phase when it is due, and raises the signals.
func (w *World) advance(t *sim.Tick) {
	w.Since += t.DT
	switch {
	case w.Phase.fighting() && w.Lantern.Light <= 0:
		w.enter(Guttering, t)
	case w.Phase == Lighting && w.LampsLit() == len(w.Lamps):
		w.enter(Surge, t)
	case w.Phase == Surge && w.Since >= w.SurgeTime():
		w.clear(t)
	case w.Phase == Guttering && w.Since >= GutteringTime:
		w.enter(Lost, t)
	case w.Phase == Clearing && w.Since >= ClearingTime && w.Stage == Stages-1:
		w.enter(Won, t)
	case w.Phase == Clearing && w.Since >= ClearingTime:
		w.deal(&t.Rand)
		w.enter(Choosing, t)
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

// clear pays for light and rewinds to spare and for speed, and starts the wave.
func (w *World) clear(t *sim.Tick) {
	const par = 240 // seconds
	bonus := 20*w.Lantern.Light.Floor() + 1000*int(w.Lantern.Rewinds) + 50*max(par-w.Age.Floor(), 0)
	w.Tally.Score += int32(bonus)
	w.Ring = Ring{At: w.Lantern.Pos.Value, Reach: 2600 * one, Speed: 750 * one}
	w.enter(Clearing, t)
}
