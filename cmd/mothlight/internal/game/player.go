package game

import (
	"image/color"
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// playerStyles has each player's colour, which matches their cloak, and their tags in the sheet.
var playerStyles = [rules.MaxPlayers]struct {
	color       color.NRGBA
	stand, walk string
}{
	{gfx.Hex(0xff8a50), "stand1", "walk1"},
	{gfx.Hex(0x58b8ff), "stand2", "walk2"},
	{gfx.Hex(0xb0e040), "stand3", "walk3"},
	{gfx.Hex(0xffd0f0), "stand4", "walk4"},
}

// A figure is where and how a player is drawn.
type figure struct {
	at         geom.Vec
	facingLeft bool
}

type figures [rules.MaxPlayers]figure

func (all *figures) update(v view) {
	for player, l := range v.Cur.Lanterns(v.Cur.Present) {
		all[player].at = sim.Blend(v.Prev.LanternOf(player).Pos, l.Pos, v.Alpha).Float()
		if l.Facing.X != 0 {
			all[player].facingLeft = l.Facing.X < 0
		}
	}
}

// flame returns the position of the lantern in the player's hand.
func (p *figure) flame() geom.Vec {
	if p.facingLeft {
		return p.at.Add(geom.V(-17, -8))
	}
	return p.at.Add(geom.V(17, -8))
}

func (s *scene) drawPlayers(c *gfx.Canvas, v view) {
	w := v.Cur
	for from, giver := range w.Lanterns(w.Standing()) {
		for to, taker := range w.Lanterns(w.Present) {
			if w.Gives(giver, taker) {
				drawFlow(c, s.figures[from].flame(), s.figures[to].flame(), v.Time)
			}
		}
	}
	for player := range w.Lanterns(w.Present) {
		s.drawPlayer(c, v, player)
	}
}

// drawFlow draws beads of light that travel from one lantern to another.
func drawFlow(c *gfx.Canvas, from, to geom.Vec, now time.Duration) {
	const beads = 5
	for i := range beads {
		_, along := math.Modf(1.5*now.Seconds() + float64(i)/beads)
		at := from.Lerp(to, along).Add(geom.V(0, -18*math.Sin(math.Pi*along)))
		c.Glow(at, 12, gold)
		c.Circle(at, 2.5, cream)
	}
}

func (s *scene) drawPlayer(c *gfx.Canvas, v view, player int) {
	w, p, style := v.Cur, &s.figures[player], &playerStyles[player]
	l := w.LanternOf(player)
	pose := style.stand
	if l.Vel.Float().Len() > 40 {
		pose = style.walk
	}
	ring, dot := cream, 1.7
	if w.Present.Count() > 1 {
		ring, dot = gfx.Mix(style.color, cream, 0.25), 1.2/s.camera.Zoom
	}
	switch {
	case w.Phase > rules.Surge:
	case l.Down:
		dottedRing(c, p.at, rules.ReviveReach.Float(), 32, l.Revival.Float(), 4.5, cream, ring)
	case l.CanFlare() && s.seats.watched(w).Has(player):
		dottedRing(c, p.at, w.FlareReach(l).Float(), 56, 1, dot, gfx.Alpha(ring, 0.65*l.Charge.Float()), ring)
	}
	shine := clamp01(s.light.lanterns[player].reach / 200)
	c.Glow(p.flame(), 44, gfx.Alpha(blaze, 0.5*shine))
	c.Animation(s.sheet.Get().Animation(pose), v.Time, p.at.Add(geom.V(0, -10)),
		gfx.Sprite{Centered: true, FlipX: p.facingLeft, Tint: gfx.Mix(focusLight, nil, shine)})
	c.Glow(p.flame(), 26, gfx.Alpha(gold, 0.8*shine))
	if w.Upgrades.Has(rules.Fireflies) && !l.Down {
		for i := range rules.FireflyCount {
			at := p.at.Add(w.Firefly(i).Float())
			c.Glow(at, 24, firefly)
			c.Circle(at, 3.5, cream)
		}
	}
}
