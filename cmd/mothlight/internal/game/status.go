package game

import (
	"image/color"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// A skill is an action in the HUD, and how nearly it is ready, from 0 to 1.
type skill struct {
	action input.Action
	ready  float64
}

func skillsOf(w *rules.World, l *rules.Lantern) [4]skill {
	skills := [...]skill{
		flareIcon:  {rules.Flare, l.Charge.Float()},
		dashIcon:   {rules.Dash, 1 - l.DashIn.Div(w.DashWait()).Float()},
		focusIcon:  {rules.Focus, 1},
		rewindIcon: {rules.Rewind, min(float64(w.Rewinds()), 1)},
	}
	for i := 0; l.Down && i < rewindIcon; i++ {
		skills[i].ready = 0
	}
	return skills
}

// drawLonePlayer draws the light meter at the top left, and the skills in the bottom row.
func (h *hud) drawLonePlayer(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World, row geom.Rect) {
	player := w.Present.First()
	drawPanel(c, geom.R(margin, margin, 140, 24))
	drawIcon(c, sheet, lanternIcon, geom.V(margin+14, margin+12), 0.4, 0)
	h.drawMeter(c, w, player, geom.R(margin+27, margin+8, 104, 8), gold)
	for icon, s := range skillsOf(w, w.LanternOf(player)) {
		box := geom.R(row.X+float64(icon)*(row.H+3), row.Y, row.H, row.H)
		drawPanel(c, box)
		drawSkill(c, sheet, icon, s.ready, prompt(f, player, s.action), box)
		if icon == rewindIcon {
			c.Number(w.Rewinds(), geom.V(box.Max().X-5, box.Y+7), caption(7, cream))
		}
	}
}

// drawTeam draws the shared rewinds at the top left, and gives each player a quarter of the bottom row.
func (h *hud) drawTeam(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World, row geom.Rect) {
	drawPanel(c, geom.R(margin, margin, 42, 24))
	drawIcon(c, sheet, rewindIcon, geom.V(margin+14, margin+12), 0.4, 0)
	c.Number(w.Rewinds(), geom.V(margin+31, margin+12), caption(11, cream))
	const gap, meterHeight = 4, 11
	width := (row.W + gap) / rules.MaxPlayers
	for player, l := range w.Lanterns(w.Present) {
		card := geom.R(row.X+float64(player)*width, row.Y, width-gap, row.H)
		drawPanel(c, card)
		drawBadge(c, player, geom.V(card.X+9, card.Y+7.5))
		h.drawMeter(c, w, player, geom.R(card.X+18, card.Y+4.5, card.W-24, 6), playerStyles[player].color)
		for icon, s := range skillsOf(w, l) {
			box := geom.R(card.X+float64(icon)*card.W/4, card.Y+meterHeight, card.W/4, card.H-meterHeight)
			drawSkill(c, sheet, icon, s.ready, prompt(f, player, s.action), box)
		}
	}
}

func (h *hud) drawMeter(c *gfx.Canvas, w *rules.World, player int, bar geom.Rect, hue color.NRGBA) {
	part := func(light float64) geom.Rect { return geom.R(bar.X, bar.Y, bar.W*light/rules.FullLight.Float(), bar.H) }
	light := w.LanternOf(player).Light
	if light < lowLight {
		hue = crimson
	}
	c.RoundRect(bar, 3, gfx.Alpha(mist, 0.2))
	c.RoundRect(part(h.light[player]), 3, gfx.Alpha(crimson, 0.6))
	c.RoundRect(part(light.Float()), 3, hue)
	c.Rect(geom.R(part(rules.KindleFloor.Float()).Max().X, bar.Y, 1, bar.H), gfx.Alpha(ink, 0.7))
}

// drawSkill draws an icon, as large as its box allows, over the name of its control.
func drawSkill(c *gfx.Canvas, sheet *gfx.Sheet, icon int, ready float64, prompt string, box geom.Rect) {
	scale := box.H / 38
	fade := 0.0
	if ready < 1 {
		fade = 0.8 - 0.4*ready
		c.Rect(geom.R(box.X+6, box.Y+24*scale, (box.W-12)*ready, 1), gold)
	}
	drawIcon(c, sheet, icon, geom.V(box.Center().X, box.Y+13*scale), 0.42*scale, fade)
	style := caption(7*min(box.W/38, 1), mist)
	style.Width, style.MaxLines = box.W-1, 1
	c.Text(prompt, geom.V(box.Center().X, box.Y+31*scale), style)
}
