// Package pilot is a scripted player of Mothlight, for tuning and for tests.
//
// It plays as a careful person at a keyboard might: in eight directions, and deciding only five times a second.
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

// Pilot plays carefully. Make one for each run.
type Pilot struct {
	gardens *[rules.Stages]rules.Garden
	intent  Intent
	// decided is Ticks/reactionTicks at the last decision.
	decided int32
	// foraging is set while it gathers light instead of spending it on lamps.
	foraging bool
	route    route
}

// New returns a pilot for the maps in level.
func New(level sim.LevelData) *Pilot { return &Pilot{gardens: rules.Gardens.In(level)} }

// Play fills in the next tick's input, and takes an upgrade when one is offered.
func (p *Pilot) Play(w *rules.World, in *sim.Input) {
	if w.Phase == rules.Choosing {
		rules.Take.Send(in, w.Choices[0])
	}
	want := p.Decide(w)
	controls := &in.Players[0]
	controls.Hold(input.Move.Left(), want.X < 0)
	controls.Hold(input.Move.Right(), want.X > 0)
	controls.Hold(input.Move.Up(), want.Y < 0)
	controls.Hold(input.Move.Down(), want.Y > 0)
	controls.Hold(rules.Flare, want.Flare)
	controls.Hold(rules.Dash, want.Dash)
	controls.Hold(rules.Focus, want.Focus)
	controls.Hold(rules.Rewind, want.Rewind)
}

// Decide returns what to hold from now until it is next asked.
func (p *Pilot) Decide(w *rules.World) Intent {
	p.intent.Flare, p.intent.Dash, p.intent.Rewind = false, false, false
	if p.decided == w.Ticks/reactionTicks {
		return p.intent
	}
	p.decided = w.Ticks / reactionTicks
	l := &w.Lantern
	seen := observe(w)
	p.foraging = l.Light < 35*one || p.foraging && l.Light < 65*one

	heading := p.route.toward(&p.gardens[w.Stage], l.Pos.Value, p.goal(w))
	if seen.threatened {
		heading = seen.dodge
	}
	p.intent = Intent{
		X: axisKey(heading.X, heading.Y), Y: axisKey(heading.Y, heading.X),
		Flare:  l.Charge > one*9/10 && seen.inFlare >= 14 || l.Charge > one/2 && l.Drain > 9*one,
		Dash:   l.DashIn == 0 && l.Drain > 6*one && l.Charge <= one/2,
		Focus:  seen.threatened && l.Light > 80*one,
		Rewind: w.Phase == rules.Guttering,
	}
	return p.intent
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

// goal picks the nearest ember worth the walk, or else the nearest dark lamp.
func (p *Pilot) goal(w *rules.World) fixed.Vec {
	at, g := w.Lantern.Pos.Value, &p.gardens[w.Stage]
	goal, best := g.Start, fixed.Max
	for i := range w.Lamps {
		if d := w.Lamps[i].Pos.Sub(at).Len(); !w.Lamps[i].Lit() && d < best {
			goal, best = w.Lamps[i].Pos, d
		}
	}
	reach := (rules.FullLight - w.Lantern.Light) * 3
	if p.foraging || w.Phase == rules.Surge {
		reach = 900 * one
	}
	for _, ember := range w.Embers.All() {
		if d := ember.Pos.Sub(at).Len(); d < reach && g.Open(ember.Pos) {
			goal, reach = ember.Pos, d
		}
	}
	return goal
}

// surroundings is what the pilot notices about the moths.
type surroundings struct {
	inFlare int
	// threatened says that a hawk moth is lined up, and dodge is the way out.
	threatened bool
	dodge      fixed.Vec
}

func observe(w *rules.World) (s surroundings) {
	at := w.Lantern.Pos.Value
	for _, m := range w.Moths.All() {
		if m.Pos.Within(w.FlareReach(), at) {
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
