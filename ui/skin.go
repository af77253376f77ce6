package ui

import (
	"image/color"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// Skin is a picture that is stretched over a part of a widget, in place of its plain shape. The slices' Scale is in the theme's
// units. A skin with no Image leaves the plain shape.
type Skin struct {
	Image *gfx.Image
	gfx.NineSlice
}

// draw reports whether there was a picture to draw.
func (s *Skin) draw(c *gfx.Canvas, r geom.Rect) bool {
	if s.Image != nil {
		c.NineSlice(s.Image, r, s.NineSlice)
	}
	return s.Image != nil
}

func (l *painter) panel(c *gfx.Canvas, r geom.Rect, radius float64) {
	if l.PanelSkin.draw(c, r) {
		return
	}
	c.Shadow(r.Move(geom.V(0, 4)), radius, 12, color.NRGBA{A: 110})
	c.RoundRect(r, radius, l.Panel)
	c.StrokeRoundRect(r, radius, 0.75, gfx.Alpha(l.Text, 0.12))
}

// drawFitted draws an image as large as fits in r.
func drawFitted(c *gfx.Canvas, img *gfx.Image, r geom.Rect) {
	if size := img.Size(); size.X > 0 && !r.Empty() {
		c.Sprite(img, r.Center(), gfx.Sprite{Centered: true, Scale: min(r.W/size.X, r.H/size.Y)})
	}
}
