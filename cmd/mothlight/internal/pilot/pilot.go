// Package pilot is a scripted player of Mothlight, for tuning and for tests.
//
// It plays as a careful person at a keyboard might: in eight directions, and deciding only five times a second. It needs only a
// world, which may be a predicted one, and its input may arrive some ticks late.
package pilot

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const (
	one = fixed.One
	// reactionTicks is the number of ticks between decisions.
	reactionTicks = 12
)

// Intent is the controls that the pilot wants to hold.
type Intent struct {
	// X and Y are -1, 0 or 1.
	X, Y                       int
	Flare, Dash, Focus, Rewind bool
}

// Hold puts the intent into one player's input.
func (i Intent) Hold(controls *input.Actions) {
	controls.Hold(input.Move.Left(), i.X < 0)
	controls.Hold(input.Move.Right(), i.X > 0)
	controls.Hold(input.Move.Up(), i.Y < 0)
	controls.Hold(input.Move.Down(), i.Y > 0)
	controls.Hold(rules.Flare, i.Flare)
	controls.Hold(rules.Dash, i.Dash)
	controls.Hold(rules.Focus, i.Focus)
	controls.Hold(rules.Rewind, i.Rewind)
}

// Pilot plays carefully. Make one for each player of each run.
type Pilot struct {
	gardens *[rules.Stages]rules.Garden
	player  int
	intent  Intent
	// decided is Ticks/reactionTicks at the last decision.
	decided int32
	// foraging is set while it gathers light instead of spending it on lamps.
	foraging bool
	route    route
}

// New returns a pilot for a player, on the maps in level.
func New(level sim.LevelData, player int) *Pilot {
	return &Pilot{gardens: rules.Gardens.In(level), player: player}
}

// Play seats its player, fills in their input for the next tick, and takes an upgrade when one is offered.
func (p *Pilot) Play(w *rules.World, in *sim.Input) {
	if w.Phase == rules.Choosing {
		rules.Take.Send(in, w.Choices[0])
	}
	in.Players[p.player].Hold(input.Seated, true)
	p.Decide(w).Hold(&in.Players[p.player])
}

// Decide returns what to hold from now until it is next asked.
func (p *Pilot) Decide(w *rules.World) Intent {
	p.intent.Flare, p.intent.Dash, p.intent.Rewind = false, false, false
	if !w.Present.Has(p.player) {
		return Intent{}
	}
	if p.decided == w.Ticks/reactionTicks {
		return p.intent
	}
	p.decided = w.Ticks / reactionTicks
	l := w.LanternOf(p.player)
	seen := observe(w, l)
	p.foraging = l.Light < 35*one || p.foraging && l.Light < 65*one

	heading := p.route.toward(&p.gardens[w.Stage], l.Pos.Value, p.goal(w))
	if seen.threatened && !l.Down {
		heading = seen.dodge
	}
	p.intent = Intent{
		X: axisKey(heading.X, heading.Y), Y: axisKey(heading.Y, heading.X),
		Flare:  l.Charge > one*9/10 && seen.inFlare >= 14 || l.Charge > one/2 && l.Drain > 9*one,
		Dash:   l.DashIn == 0 && l.Drain > 6*one && l.Charge <= one/2,
		Focus:  seen.threatened && l.Light > 80*one,
		Rewind: w.Phase == rules.Guttering && w.Since >= p.rewindDelay(w),
	}
	return p.intent
}

// rewindDelay is how long to wait once all are down. Pilots take turns, or their late presses would use up a rewind each.
func (p *Pilot) rewindDelay(w *rules.World) fixed.Num {
	before := w.Present & (1<<p.player - 1)
	return fixed.Ratio(2*before.Count(), 3)
}

// axisKey returns the key to hold along one axis, given the heading along both.
func axisKey(along, across fixed.Num) int {
	switch {
	case along.Abs() < 6*one || along.Abs()*5 < across.Abs()*2:
		return 0
	case along < 0:
		return -1
	}
	return 1
}

// surroundings is what the pilot notices about the moths.
type surroundings struct {
	inFlare int
	// threatened says that a hawk moth is lined up, and dodge is the way out.
	threatened bool
	dodge      fixed.Vec
}

func observe(w *rules.World, l *rules.Lantern) (s surroundings) {
	at, reach := l.Pos.Value, w.FlareReach(l)
	for _, m := range w.Moths.All() {
		if m.Pos.Within(reach, at) {
			s.inFlare += [rules.Kinds]int{1, 4, 4, 12}[m.Kind]
		}
		if m.Mood == rules.Aiming && m.Timer < rules.AimTime*2/3 {
			aim := m.Vel.Unit()
			side := fixed.Vec{X: -aim.Y, Y: aim.X}
			if off := at.Sub(m.Pos).Dot(side); off.Abs() < 36*one {
				s.threatened, s.dodge = true, side.Scale(100*one)
				if off < 0 {
					s.dodge = side.Scale(-100 * one)
				}
			}
		}
	}
	return s
}
