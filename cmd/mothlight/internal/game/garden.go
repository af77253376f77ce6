package game

import (
	"image/color"
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/tilemap"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

func (s *scene) drawGround(c *gfx.Canvas, v view) {
	if garden := s.stage.garden.Get(); garden != nil {
		c.TileLayer(garden, garden.Layer("ground"), v.Time)
		s.drawProps(c, garden, garden.Layer("plants"), v.Cur)
	}
}

func (s *scene) drawGarden(c *gfx.Canvas, v view) {
	garden := s.stage.garden.Get()
	if garden == nil {
		return
	}
	bloom := s.sheet.Get().Animation("bloom")
	for _, at := range rules.Gardens.In(v.Level)[v.Cur.Stage].Blooms {
		c.Animation(bloom, v.Time, at.Float(), gfx.Sprite{Centered: true})
	}
	s.drawProps(c, garden, garden.Layer("standing"), v.Cur)
}

// drawProps draws a layer's scenery by moonlight, and fades in the lamplit version from the next row of its tileset.
func (s *scene) drawProps(c *gfx.Canvas, garden *gfx.TileMap, layer *tilemap.Layer, w *rules.World) {
	if layer == nil {
		return
	}
	visible := c.Visible()
	s.inView = layer.AppendInView(s.inView[:0], fixed.Around(fixed.FromVec(visible.Center()), fixed.FromVec(visible.Size())))
	for _, i := range s.inView {
		prop := &layer.Objects[i]
		box := prop.Box.Float()
		dark := garden.Tile(prop.Cell)
		// A translucent sprite costs a software renderer four times what an opaque one does, so most get only one version.
		picture := garden.Pictures[dark.Image]
		light := clamp01(1.5*s.light.at(box.Center(), w) - 0.2)
		if light < 1 {
			c.Sprite(picture, box.Min(), gfx.Sprite{Source: dark.Source})
		}
		if light > 0 {
			lit := garden.Tile(prop.Cell + tilemap.Cell(garden.Tileset(prop.Cell).Columns))
			c.Sprite(picture, box.Min(), gfx.Sprite{Source: lit.Source, Fade: 1 - light})
		}
	}
}

// lampHead is the offset of a lamp's flame from its foot.
var lampHead = geom.V(0, -64)

func drawLamps(c *gfx.Canvas, sheet *gfx.Sheet, v view) {
	for i := range v.Cur.Lamps {
		lamp := &v.Cur.Lamps[i]
		at, flame := lamp.Pos.Float(), lamp.Flame.Float()
		if !lamp.Lit() {
			dottedRing(c, at, rules.LampReach.Float(), 40, flame, 4, cream, gfx.Alpha(ice, 0.7))
			c.Animation(sheet.Animation("lamp"), v.Time, at, gfx.Sprite{Centered: true})
		}
		if flame > 0 {
			c.Animation(sheet.Animation("lamp-lit"), v.Time, at, gfx.Sprite{Centered: true, Fade: 1 - flame})
			c.Glow(at.Add(lampHead), 40, gfx.Alpha(fire, 0.9*flame))
		}
	}
}

// dottedRing draws a ring of dots, of which a share, clockwise from the top, are on.
func dottedRing(c *gfx.Canvas, center geom.Vec, r float64, dots int, share, size float64, on, off color.NRGBA) {
	for i := range dots {
		turn := float64(i) / float64(dots)
		if at := center.Add(geom.Polar(r, 2*math.Pi*(turn-0.25))); turn < share {
			c.Circle(at, size, on)
		} else {
			c.Circle(at, size*0.6, off)
		}
	}
}

func drawEmbers(c *gfx.Canvas, sheet *gfx.Sheet, v view) {
	flicker := sheet.Animation("ember")
	for e, ember := range v.Cur.Embers.All() {
		at := ember.Pos.Float()
		if before := v.Prev.Embers.Get(e); before != nil {
			at = before.Pos.Float().Lerp(at, v.Alpha)
		}
		own := time.Duration(e.Index()) * 70 * time.Millisecond
		c.Animation(flicker, v.Time+own, at, gfx.Sprite{Centered: true, Fade: clamp01(1 - ember.Life.Float()/2)})
	}
}
