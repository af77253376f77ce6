package game

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const (
	margin     = 10
	bannerTime = 3.8 // seconds
)

// The frames of the sheet's "skills" tag.
const (
	flareIcon = iota
	dashIcon
	focusIcon
	rewindIcon
	lanternIcon
)

// hud is the heads-up display: the light meter, the lamps, the score and the skill icons.
type hud struct {
	// light and score approach the world's values gradually, so that a change can be seen.
	light, score float64
	// skillsFade rises to 1 while the player is behind the skill icons, which makes them translucent.
	skillsFade float64
}

func (h *hud) reset(w *rules.World) {
	h.light, h.score = w.Lantern.Light.Float(), float64(w.Tally.Score)
}

// update takes the player's position on the screen.
func (h *hud) update(f *states.Frame, w *rules.World, player geom.Vec) {
	size := f.Graphics.Size()
	fade := 0.0
	if corner := geom.V(200, 75).Scale(hudUnit(f)); player.X < corner.X && player.Y > size.Y-corner.Y {
		fade = 1
	}
	h.skillsFade += (fade - h.skillsFade) * easeFraction(f.Real.Delta(), 8)
	light := w.Lantern.Light.Float()
	h.light = max(h.light+(light-h.light)*easeFraction(f.Real.Delta(), 2.5), light)
	h.score += (float64(w.Tally.Score) - h.score) * easeFraction(f.Real.Delta(), 12)
}

// hudUnit returns the HUD's scale: the interface size from the options, limited so that the top row still fits.
func hudUnit(f *states.Frame) float64 { return min(f.UI.Theme.Unit(f.Graphics.Size()), 1.5) }

func (h *hud) draw(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World) {
	unit := hudUnit(f)
	size := c.Size().Scale(1 / unit)
	c.Push()
	defer c.Pop()
	c.Scale(unit)

	h.drawLight(c, sheet, w)
	drawGoal(c, f, sheet, w, geom.V(size.X/2, margin+12))
	var digits [16]byte
	drawPanel(c, geom.R(size.X-margin-80, margin, 80, 24))
	c.TextBytes(appendScore(digits[:0], int32(math.Round(h.score))), geom.V(size.X-margin-10, margin+12),
		gfx.TextStyle{Font: gfx.BoldFont(), Size: 13, Color: cream, Align: gfx.Right, VAlign: gfx.Middle})
	c.SetAlpha(1 - 0.7*h.skillsFade)
	drawSkills(c, f, sheet, w, geom.V(margin, size.Y-margin-38))
	drawBanner(c, f, w, geom.V(size.X/2, 72))
}

func drawPanel(c *gfx.Canvas, r geom.Rect) { c.RoundRect(r, 7, gfx.Alpha(ink, 0.78)) }

func drawIcon(c *gfx.Canvas, sheet *gfx.Sheet, icon int, at geom.Vec, scale, fade float64) {
	c.Frame(sheet, sheet.Animation("skills").From+icon, at, gfx.Sprite{Centered: true, Scale: scale, Fade: fade})
}

func (h *hud) drawLight(c *gfx.Canvas, sheet *gfx.Sheet, w *rules.World) {
	drawPanel(c, geom.R(margin, margin, 140, 24))
	drawIcon(c, sheet, lanternIcon, geom.V(margin+14, margin+12), 0.4, 0)
	bar := geom.R(margin+27, margin+8, 104, 8)
	part := func(light float64) geom.Rect { return geom.R(bar.X, bar.Y, bar.W*light/rules.FullLight.Float(), bar.H) }
	hue := gold
	if w.Lantern.Light < lowLight {
		hue = crimson
	}
	c.RoundRect(bar, 3, gfx.Alpha(mist, 0.2))
	c.RoundRect(part(h.light), 3, gfx.Alpha(crimson, 0.6))
	c.RoundRect(part(w.Lantern.Light.Float()), 3, hue)
	c.Rect(geom.R(part(rules.KindleFloor.Float()).Max().X, bar.Y, 1, bar.H), gfx.Alpha(ink, 0.7))
}

// drawGoal shows the lamps, or in the surge the time that is left.
func drawGoal(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World, middle geom.Vec) {
	const step = 16
	width := step * float64(len(w.Lamps))
	drawPanel(c, geom.Around(middle, geom.V(width+14, 24)))
	if w.Phase == rules.Surge {
		var digits [8]byte
		left := w.SurgeTime() - w.Since
		c.TextBytes(appendClock(digits[:0], left.Ceil()), middle.Add(geom.V(0, -2)), heading(f, 13, cream))
		c.Rect(geom.R(middle.X-width/2, middle.Y+7, width*left.Div(w.SurgeTime()).Float(), 1.5), gold)
		return
	}
	for i := range w.Lamps {
		fade := 0.75
		if i < w.LampsLit() {
			fade = 0
		}
		drawIcon(c, sheet, lanternIcon, middle.Add(geom.V(step*(float64(i)+0.5)-width/2, 0)), 0.33, fade)
	}
}

func drawSkills(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World, corner geom.Vec) {
	const width = 38
	l := &w.Lantern
	for icon, skill := range [...]struct {
		action input.Action
		ready  float64
	}{
		flareIcon:  {rules.Flare, l.Charge.Float()},
		dashIcon:   {rules.Dash, 1 - l.DashIn.Div(w.DashWait()).Float()},
		focusIcon:  {rules.Focus, 1},
		rewindIcon: {rules.Rewind, min(float64(l.Rewinds), 1)},
	} {
		box := geom.R(corner.X+float64(icon)*(width+3), corner.Y, width, 38)
		drawPanel(c, box)
		fade := 0.0
		if skill.ready < 1 {
			fade = 0.8 - 0.4*skill.ready
			c.Rect(geom.R(box.X+6, box.Y+24, (width-12)*skill.ready, 1), gold)
		}
		drawIcon(c, sheet, icon, geom.V(box.Center().X, box.Y+13), 0.42, fade)
		style := caption(7, mist)
		style.Width, style.MaxLines = width-1, 1
		c.Text(f.Devices.Prompt(skill.action), geom.V(box.Center().X, box.Y+31), style)
		if icon == rewindIcon {
			c.Number(int(l.Rewinds), geom.V(box.Max().X-5, box.Y+7), caption(7, cream))
		}
	}
}

// drawBanner announces a stage or a phase, for its first seconds.
func drawBanner(c *gfx.Canvas, f *states.Frame, w *rules.World, at geom.Vec) {
	since := w.Since.Float()
	hue := cream
	var above, title, below string
	switch w.Phase {
	case rules.Lighting:
		above, title, below = stageStyles[w.Stage].hour, stageStyles[w.Stage].name, "Kindle every lamp"
	case rules.Surge:
		title, below = "The Surge", "Every moth has seen the light. Hold on."
	case rules.Clearing:
		title, hue = "The garden is alight", gold
	case rules.Guttering:
		title, hue = "Your light is out", crimson
	}
	if since > bannerTime {
		return
	}
	c.SetAlpha(clamp01(min(3*since, 1.5*(bannerTime-since))))
	drawDivider(c, at.Add(geom.V(0, 16)), 120)
	c.Text(above, at.Add(geom.V(0, -21)), heading(f, 10, gold))
	style := heading(f, 24, hue)
	style.Shadow = ink
	c.Text(title, at, style)
	style = caption(10, cream)
	style.Shadow = ink
	c.Text(below, at.Add(geom.V(0, 27)), style)
}

// drawDivider draws a gold line that fades out to either side.
func drawDivider(c *gfx.Canvas, middle geom.Vec, reach float64) {
	c.HorizontalGradient(geom.R(middle.X-reach, middle.Y, reach, 0.75), color.Transparent, gold)
	c.HorizontalGradient(geom.R(middle.X, middle.Y, reach, 0.75), gold, color.Transparent)
}

// drawEdges tints the screen's top and bottom.
func drawEdges(c *gfx.Canvas, tint color.NRGBA) {
	const depth = 50
	if size := c.Size(); tint.A > 0 {
		c.VerticalGradient(geom.R(0, 0, size.X, depth), tint, color.Transparent)
		c.VerticalGradient(geom.R(0, size.Y-depth, size.X, depth), color.Transparent, tint)
	}
}

// drawPointers marks, at the edge of the screen, the dark lamps that are out of sight.
func drawPointers(c *gfx.Canvas, sheet *gfx.Sheet, w *rules.World, camera gfx.Camera) {
	if w.Since.Float() < bannerTime {
		return
	}
	middle := c.Bounds().Center()
	for i := range w.Lamps {
		at := camera.ToScreen(w.Lamps[i].Pos.Float(), c.Size())
		if w.Lamps[i].Lit() || c.Bounds().Contains(at) {
			continue
		}
		away := at.Sub(middle)
		at = middle.Add(away.Scale(min((middle.X-18)/math.Abs(away.X), (middle.Y-60)/math.Abs(away.Y))))
		c.Circle(at, 8, gfx.Alpha(ink, 0.7))
		drawIcon(c, sheet, lanternIcon, at, 0.25, 0.15)
		c.Circle(at.Add(away.Unit().Scale(11)), 1.8, gold)
		c.Circle(at.Add(away.Unit().Scale(15)), 1.1, gold)
	}
}
