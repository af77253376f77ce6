package pilot

import (
	"github.com/escapement/escapement/geom/fixed"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// goal picks a friend to revive or be revived by, or else the nearest ember worth the walk, or else the nearest dark lamp.
func (p *Pilot) goal(w *rules.World) fixed.Vec {
	if friend := p.friendToMeet(w); friend != nil {
		return friend.Pos.Value
	}
	l, g := w.LanternOf(p.player), &p.gardens[w.Stage]
	at, goal, best := l.Pos.Value, g.Start, fixed.Max
	for i := range w.Lamps {
		if d := w.Lamps[i].Pos.Sub(at).Len(); !w.Lamps[i].Lit() && d < best {
			goal, best = w.Lamps[i].Pos, d
		}
	}
	reach := (rules.FullLight - l.Light) * 3
	if p.foraging || w.Phase == rules.Surge {
		reach = 900 * one
	}
	rivals := w.Standing() | 1<<p.player
	for _, ember := range w.Embers.All() {
		if d := ember.Pos.Sub(at).Len(); d < reach && g.Open(ember.Pos) && w.Nearest(rivals, ember.Pos) == p.player {
			goal, reach = ember.Pos, d
		}
	}
	return goal
}

// friendToMeet returns the nearest friend with light if the pilot is down, a friend who is down if the pilot is the nearest
// to them with light to spare, or nil.
func (p *Pilot) friendToMeet(w *rules.World) *rules.Lantern {
	var helpers rules.Players
	for player, l := range w.Lanterns(w.Present) {
		if l.Light > 2*rules.ReviveFloor {
			helpers |= 1 << player
		}
	}
	for player, down := range w.Lanterns(w.Present &^ w.Standing()) {
		switch helper := w.Nearest(helpers, down.Pos.Value); {
		case helpers == 0:
		case player == p.player:
			return w.LanternOf(helper)
		case helper == p.player:
			return down
		}
	}
	return nil
}
