package gfx

import (
	"image"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// subpixelSteps is how many positions within a pixel a small letter can start at. With only one, spacing would be uneven.
const subpixelSteps = 4

// glyphRasterizer holds the buffers that drawing letters reuses.
type glyphRasterizer struct {
	buffer   sfnt.Buffer
	vector   vector.Rasterizer
	coverage image.Alpha
}

// drawGlyph returns a letter's mask and its offset from the pen, or nil for a
// letter that is blank, damaged or too large for a page.
func (d *Device) drawGlyph(key maskKey) (*image.NRGBA, image.Point) {
	if key.face.sheet != nil {
		return d.drawSheetGlyph(key)
	}
	g := &d.masks.glyphs
	segments, err := key.face.outlines.LoadGlyph(&g.buffer, sfnt.GlyphIndex(key.glyph), fixed.Int26_6(key.size*16), nil)
	if err != nil || len(segments) == 0 {
		return nil, image.Point{}
	}
	shift, b := fixed.Int26_6(key.detail*64/subpixelSteps), segments.Bounds()
	area := image.Rect((b.Min.X + shift).Floor(), b.Min.Y.Floor(), (b.Max.X + shift).Ceil(), b.Max.Y.Ceil())
	size := area.Size()
	if area.Empty() || max(size.X, size.Y) > maxPageSize {
		return nil, image.Point{}
	}
	g.fill(segments, size, fixed.Point26_6{X: shift - fixed.I(area.Min.X), Y: -fixed.I(area.Min.Y)})
	pixels := d.blankMask(size)
	for y := range size.Y {
		line := row(pixels, y+1)[4:]
		for x, a := range g.coverage.Pix[y*size.X:][:size.X] {
			// Blending in sRGB makes light text on a dark background look thin, so partly covered pixels are strengthened.
			line[4*x+3] = a + uint8(int(a)*int(255-a)/(255*3))
		}
	}
	return pixels, area.Min
}

// fill sets g.coverage to the outline, moved by offset.
func (g *glyphRasterizer) fill(segments sfnt.Segments, size image.Point, offset fixed.Point26_6) {
	g.vector.Reset(size.X, size.Y)
	for _, s := range segments {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i], y[i] = float32(p.X+offset.X)/64, float32(p.Y+offset.Y)/64
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			g.vector.ClosePath()
			g.vector.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			g.vector.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			g.vector.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			g.vector.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	g.vector.ClosePath()
	n := size.X * size.Y
	g.coverage = image.Alpha{Pix: slices.Grow(g.coverage.Pix[:0], n)[:n], Stride: size.X, Rect: image.Rectangle{Max: size}}
	clear(g.coverage.Pix)
	g.vector.Draw(&g.coverage, g.coverage.Rect, image.Opaque, image.Point{})
}
