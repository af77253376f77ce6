package game

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const lampGlow = 250

var (
	lanternLight = gfx.Hex(0xffc060)
	dawnLight    = gfx.Hex(0xc89468)
	focusLight   = gfx.Hex(0x2c68a0)
)

// lighting is the first thing drawn: moonlight, lamplight and shadows. They are painted on a small image that is stretched over
// the screen, which softens the shadows and makes any number of lights cheap. The ground's tiles are drawn on top, with their
// brightest pixels the most transparent, so that every blade of grass is lit with no shader.
type lighting struct {
	// The lights are painted on small, which is scaled up to smooth with linear filtering, and from there to the window without
	// it. Filtering a whole window is the slowest thing that a software renderer does.
	small, smooth *gfx.Image

	ambient color.NRGBA
	// lanterns has a reach of 0 for each player who is absent.
	lanterns [rules.MaxPlayers]lanternGlow
	focus    float64 // from 0 to 1
	shadows  gfx.Mesh
}

// A lanternGlow is the centre and the radius of a lantern's light.
type lanternGlow struct {
	at    geom.Vec
	reach float64
}

func (l *lighting) open(d *gfx.Device) (err error) {
	if l.small, err = d.NewTarget(image.Pt(213, 120), gfx.ImageOptions{Filter: gfx.Linear}); err != nil {
		return err
	}
	l.smooth, err = d.NewTarget(image.Pt(640, 360), gfx.ImageOptions{Filter: gfx.Nearest})
	return err
}

func (l *lighting) free() {
	l.small.Free()
	l.smooth.Free()
}

func (l *lighting) update(f *states.Frame, v view, s *scene) {
	w := v.Cur
	focus := 0.0
	for player := range l.lanterns {
		glow, lantern := &l.lanterns[player], w.LanternOf(player)
		reach := 0.0
		if w.Present.Has(player) && !lantern.Down {
			reach = lanternReach(f, lantern, v.Time.Seconds()+float64(player))
			if lantern.Focused {
				focus = 1
			}
		}
		glow.at = s.figures[player].flame()
		if glow.reach += (reach - glow.reach) * easeFraction(f.Real.Delta(), 12); reach == 0 && glow.reach < 1 {
			glow.reach = 0
		}
	}
	moon := stageStyles[w.Stage].moonlight
	switch w.Phase {
	case rules.Guttering, rules.Lost:
		moon = gfx.Mix(moon, ink, 0.6)
	case rules.Clearing:
		moon = gfx.Mix(moon, dawnLight, w.Since.Div(rules.ClearingTime).Float())
	case rules.Choosing, rules.Won:
		moon = dawnLight
	}
	l.focus += (focus - l.focus) * easeFraction(f.Real.Delta(), 10)
	l.ambient = gfx.Mix(gfx.Mix(moon, focusLight, l.focus), fire, 0.1*s.effects.flash)
	l.shadows.Clear()
	for player := range w.Lanterns(w.Present) {
		l.addShadows(s.stage.garden.Get(), player, s.figures[player].at)
	}
}

// lanternReach returns the radius of a lantern's light, as it flickers at t seconds.
func lanternReach(f *states.Frame, lantern *rules.Lantern, t float64) float64 {
	reach := 150 + 2.6*lantern.Light.Float()
	if !f.UI.Theme.ReducedMotion {
		reach += 3*math.Sin(11*t) + 2*math.Sin(17*t) + min(lantern.Drain.Float(), 10)*math.Sin(41*t)
	}
	return reach
}

// addShadows adds the shadow of each hedge and tree that a player's lantern reaches. It is fainter where other lanterns shine.
func (l *lighting) addShadows(garden *gfx.TileMap, player int, from geom.Vec) {
	if garden == nil || garden.Layer("shade") == nil {
		return
	}
	shade := garden.Layer("shade")
	girth, reach := 0.52*float64(garden.TileWidth), l.lanterns[player].reach+20
	tint := func(at geom.Vec) color.NRGBA {
		return gfx.Alpha(l.ambient, 1-clamp01(2*l.fromLanterns(at, everySeat&^(1<<player))))
	}
	lit := fixed.Around(fixed.FromVec(from), fixed.FromVec(geom.V(2*reach, 2*reach)))
	for cell := range shade.Cells(garden.CellsIn(shade, lit)) {
		away := garden.CellCenter(shade, cell).Float().Sub(from)
		distance := away.Len()
		if distance > reach {
			continue
		}
		spread := math.Asin(min(girth/distance, 0.8))
		near, far := distance*math.Cos(spread), reach/math.Cos(spread)
		left, right := geom.Polar(1, away.Angle()-spread), geom.Polar(1, away.Angle()+spread)
		a, b, c, d := from.Add(left.Scale(near)), from.Add(left.Scale(far)), from.Add(right.Scale(far)), from.Add(right.Scale(near))
		l.shadows.Quad(
			gfx.Corner{At: a, Color: tint(a)}, gfx.Corner{At: b, Color: tint(b)},
			gfx.Corner{At: c, Color: tint(c)}, gfx.Corner{At: d, Color: tint(d)},
		)
	}
}

// draw fills the screen with the light that falls in the camera's view.
func (l *lighting) draw(c *gfx.Canvas, sheet *gfx.Sheet, w *rules.World, camera gfx.Camera) {
	camera.Zoom *= l.small.Size().X / c.Size().X
	c.DrawTo(l.small, func(c *gfx.Canvas) {
		c.Clear(l.ambient)
		c.SetCamera(camera)
		for _, glow := range l.lanterns {
			drawLightPool(c, sheet, glow.at, glow.reach, lanternLight)
		}
		c.Mesh(&l.shadows, geom.Vec{})
		for i := range w.Lamps {
			at, flame := w.Lamps[i].Pos.Float(), w.Lamps[i].Flame.Float()
			drawLightPool(c, sheet, at, 150, gfx.Alpha(ice, 0.4*(1-flame)*(1-l.fromLanterns(at, everySeat))))
			drawLightPool(c, sheet, at, lampGlow*flame, gfx.Alpha(lanternLight, 0.85))
		}
		for _, ember := range w.Embers.All() {
			drawLightPool(c, sheet, ember.Pos.Float(), 56, gfx.Alpha(fire, 0.45*clamp01(ember.Life.Float()/2)))
		}
		for _, m := range w.Moths.All() {
			if m.Kind != rules.Dusk {
				reach, hue := mothLight(m)
				drawLightPool(c, sheet, m.Pos.Float(), reach, gfx.Alpha(hue, 0.6))
			}
		}
	})
	c.DrawTo(l.smooth, func(c *gfx.Canvas) {
		c.Clear(l.ambient)
		c.Sprite(l.small, geom.Vec{}, gfx.Sprite{Size: c.Size()})
	})
	c.Sprite(l.smooth, geom.Vec{}, gfx.Sprite{Size: c.Size()})
}

// drawLightPool draws a light with alpha blending. With additive blending, overlaps would clip to a greenish white.
func drawLightPool(c *gfx.Canvas, sheet *gfx.Sheet, at geom.Vec, reach float64, light color.NRGBA) {
	if reach > 0 && light.A > 0 {
		c.Animation(sheet.Animation("pool"), 0, at, gfx.Sprite{Centered: true, Size: geom.V(2*reach, 2*reach), Tint: light})
	}
}

// at returns how much lamplight falls on a point, from 0 to 1.
func (l *lighting) at(p geom.Vec, w *rules.World) float64 {
	sum := l.fromLanterns(p, everySeat)
	for i := range w.Lamps {
		if lamp := &w.Lamps[i]; lamp.Flame > 0 {
			sum += lamp.Flame.Float() * falloff(p.Sub(lamp.Pos.Float()), lampGlow)
		}
	}
	return min(sum, 1)
}

// fromLanterns returns how much light from some players' lanterns falls on a point, from 0 to 1.
func (l *lighting) fromLanterns(p geom.Vec, players rules.Players) (sum float64) {
	for player := range l.lanterns {
		if glow := &l.lanterns[player]; players.Has(player) {
			sum += falloff(p.Sub(glow.at), glow.reach)
		}
	}
	return min(sum, 1)
}

func falloff(offset geom.Vec, reach float64) float64 {
	d := offset.Dot(offset)
	if d >= reach*reach {
		return 0
	}
	t := 1 - math.Sqrt(d)/reach
	return t * t * (3 - 2*t)
}
