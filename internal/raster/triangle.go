package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/gfx"
)

// rgba is a colour with channels from 0 to 255.
type rgba struct{ r, g, b, a float32 }

func (c rgba) plus(d rgba, k float32) rgba {
	return rgba{c.r + d.r*k, c.g + d.g*k, c.b + d.b*k, c.a + d.a*k}
}

func floats(c color.NRGBA) rgba { return rgba{float32(c.R), float32(c.G), float32(c.B), float32(c.A)} }

func (t *texture) clear(c color.NRGBA) {
	pix := t.pixels()
	if len(pix) == 0 {
		return
	}
	r, g, b, _ := c.RGBA()
	pix[0], pix[1], pix[2], pix[3] = uint8(r>>8), uint8(g>>8), uint8(b>>8), c.A
	for n := 4; n < len(pix); n *= 2 {
		copy(pix[n:], pix[:n])
	}
}

func (t *texture) at(x, y int) rgba {
	p := t.pix[4*(min(max(y, 0), t.Size.Y-1)*t.Size.X+min(max(x, 0), t.Size.X-1)):][:4]
	return rgba{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// sample returns the colour at a point given in the texture's pixels.
func (t *texture) sample(u, v float64) rgba {
	if t.Nearest {
		return t.at(int(u), int(v))
	}
	// Like a graphics card it weighs in 256ths, so a point that rounding has
	// nudged off a pixel's centre still reads only that pixel.
	fu, fv := int(u*256+128.5), int(v*256+128.5)
	x, y, s, w := fu>>8-1, fv>>8-1, float32(fu&255)/256, float32(fv&255)/256
	if s == 0 && w == 0 {
		return t.at(x, y)
	}
	return rgba{}.plus(t.at(x, y), (1-s)*(1-w)).plus(t.at(x+1, y), s*(1-w)).plus(t.at(x, y+1), (1-s)*w).plus(t.at(x+1, y+1), s*w)
}

// crossing returns the first column whose centre is at or right of the edge from
// a down to b, at height y. Two triangles that share the edge get the same
// answer, so every pixel is drawn exactly once.
func crossing(a, b gfx.Vertex, y float64, clip image.Rectangle) int {
	x := float64(a.X) + (y-float64(a.Y))*(float64(b.X)-float64(a.X))/(float64(b.Y)-float64(a.Y))
	return firstCentre(x, clip.Min.X, clip.Max.X)
}

func firstCentre(x float64, lo, hi int) int {
	if !(x > float64(lo)) {
		return lo
	}
	return int(math.Ceil(min(x, float64(hi)) - 0.5))
}

// triangle paints the pixels whose centres are inside a triangle.
func (e *entry) triangle(a, b, c gfx.Vertex) {
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y > c.Y {
		b, c = c, b
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	bx, by, cx, cy := float64(b.X-a.X), float64(b.Y-a.Y), float64(c.X-a.X), float64(c.Y-a.Y)
	area := bx*cy - by*cx
	if area == 0 || math.IsNaN(area) {
		return
	}
	source, size := e.source, image.Point{}
	if a.U == 0 && a.V == 0 && b.U == 0 && b.V == 0 && c.U == 0 && c.V == 0 {
		source = nil
	} else if source != nil {
		size = source.Size
		source.pixels()
	}
	even := a.Color == b.Color && b.Color == c.Color
	tint := floats(a.Color)
	base, toB, toC := tint, floats(b.Color).plus(tint, -1), floats(c.Color).plus(tint, -1)

	clip := e.area.Intersect(image.Rectangle{Max: e.target.Size})
	bottom := firstCentre(float64(c.Y), clip.Min.Y, clip.Max.Y)
	for y := firstCentre(float64(a.Y), clip.Min.Y, clip.Max.Y); y < bottom; y++ {
		centre, from, to := float64(y)+0.5, a, b
		if centre >= float64(b.Y) {
			from, to = b, c
		}
		x0, x1 := crossing(a, c, centre, clip), crossing(from, to, centre, clip)
		row, dy := e.target.row(y), centre-float64(a.Y)
		for x := min(x0, x1); x < max(x0, x1); x++ {
			if even && source == nil {
				e.blend(row[4*x:], tint, tint.a/255)
				continue
			}
			dx := float64(x) + 0.5 - float64(a.X)
			s, t := (dx*cy-dy*cx)/area, (bx*dy-by*dx)/area
			if !even {
				tint = base.plus(toB, float32(s)).plus(toC, float32(t))
			}
			if source == nil {
				e.blend(row[4*x:], tint, tint.a/255)
				continue
			}
			u := float64(a.U) + s*float64(b.U-a.U) + t*float64(c.U-a.U)
			v := float64(a.V) + s*float64(b.V-a.V) + t*float64(c.V-a.V)
			e.shade(row[4*x:], source.sample(u*float64(size.X), v*float64(size.Y)), tint)
		}
	}
}

func (e *entry) shade(dst []byte, texel, tint rgba) {
	c := rgba{texel.r * tint.r / 255, texel.g * tint.g / 255, texel.b * tint.b / 255, texel.a * tint.a / 255}
	if e.source.Target { // its own alpha is already multiplied in
		e.blend(dst, c, tint.a/255)
	} else if c.a > 0 {
		e.blend(dst, c, c.a/255)
	}
}

// blend puts c over dst, or adds it, with its colour multiplied by k.
func (e *entry) blend(dst []byte, c rgba, k float32) {
	dst = dst[:4]
	keep := float32(1)
	if !e.additive {
		keep = 1 - c.a/255
		dst[3] = channel(c.a + float32(dst[3])*keep)
	}
	dst[0] = channel(c.r*k + float32(dst[0])*keep)
	dst[1] = channel(c.g*k + float32(dst[1])*keep)
	dst[2] = channel(c.b*k + float32(dst[2])*keep)
}

func channel(x float32) uint8 { return uint8(min(max(int32(x+0.5), 0), 255)) }
