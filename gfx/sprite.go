package gfx

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
)

// Sprite says how to draw an image. The zero value draws all of it, one unit to
// the pixel, with its top left corner at the given point.
type Sprite struct {
	// Source is the part of the image to draw, in its pixels. Zero means all.
	Source image.Rectangle
	// Size stretches the sprite to this size. Zero means the source's own.
	Size geom.Vec
	// Scale multiplies the size. Zero means 1.
	Scale float64
	// Origin is the point of the sprite that lands on the given point, and that
	// it turns about, as a fraction of its size: (0.5, 1) is its feet.
	Origin geom.Vec
	// Rotation is clockwise, in radians.
	Rotation float64
	// Tint multiplies the image's colours and alpha. See [Alpha].
	Tint color.Color
	// Fade is transparency: 0 is opaque and 1 is invisible.
	Fade float64
	// Centered is short for an Origin of (0.5, 0.5).
	Centered bool
	// FlipX and FlipY mirror the picture within its rectangle.
	FlipX, FlipY bool
	// Transpose swaps the picture's axes before any flip, as tile maps do to
	// turn a tile.
	Transpose bool
	// Additive adds light instead of covering what is below.
	Additive bool
}

// Sprite draws img at a point.
func (c *Canvas) Sprite(img *Image, at geom.Vec, s Sprite) {
	// This is the hottest function in the package. Its common path calls as little
	// as it can, since each call spills every number in hand; see BenchmarkSprites.
	t := img.texture()
	if t == nil {
		return
	}
	tint, plain := s.Tint.(color.NRGBA)
	if s.Tint == nil {
		tint = color.NRGBA{255, 255, 255, 255}
	} else if !plain {
		tint = straight(s.Tint)
	}
	if s.Fade != 0 || c.alpha != 1 {
		tint = fade(tint, c.alpha*clamp01(1-s.Fade))
	}
	axis := geom.Vec{X: c.view.cos, Y: c.view.sin}
	if s.Rotation != 0 {
		axis = c.view.turn(direction(s.Rotation))
	}

	store := img.store
	pixels, r, part := vec(store.size), store.region, img.sub || s.Source.Max != image.Point{}
	if part {
		src := s.source(img)
		if src.Empty() {
			return
		}
		pixels, r = vec(src.Size()), t.region(src.Add(store.origin))
	}
	size, origin := s.size(pixels), s.origin()
	across, down := axis.Scale(size.X), geom.Vec{X: -axis.Y * size.Y, Y: axis.X * size.Y}
	p := c.view.apply(at).Sub(across.Scale(origin.X)).Sub(down.Scale(origin.Y))
	middle := p.Add(across.Add(down).Scale(0.5))
	if !c.shows(middle, 0, 0) && !c.shows(middle, (math.Abs(across.X)+math.Abs(down.X))/2, (math.Abs(across.Y)+math.Abs(down.Y))/2) {
		return
	}
	if part {
		exact := across.X == pixels.X && down.Y == pixels.Y && p.X == float64(int(p.X)) && p.Y == float64(int(p.Y))
		guard := store.guard(exact)
		r = r.inset(guard*t.du, guard*t.dv)
	}
	r = s.flip(r)

	c.device.use(t, s.Additive || c.additive)
	v := c.device.queue.quad()
	v[0].set(float32(p.X), float32(p.Y), tint, r.u0, r.v0)
	v[1].set(float32(p.X+across.X), float32(p.Y+across.Y), tint, r.u1, r.v0)
	v[2].set(float32(p.X+across.X+down.X), float32(p.Y+across.Y+down.Y), tint, r.u1, r.v1)
	v[3].set(float32(p.X+down.X), float32(p.Y+down.Y), tint, r.u0, r.v1)
	if s.Transpose {
		v[1].U, v[1].V, v[3].U, v[3].V = r.u0, r.v1, r.u1, r.v0
	}
}

// source returns the pixels to draw, within img's store.
func (s *Sprite) source(img *Image) image.Rectangle {
	area := img.area()
	if s.Source.Max == (image.Point{}) {
		return area
	}
	return overlap(s.Source.Add(img.part.Min), area)
}

// overlap is Rectangle.Intersect made small enough to inline. An empty result may
// have a negative size.
func overlap(a, b image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Point{max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)},
		image.Point{min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y)},
	}
}

// size returns how large to draw a source of so many pixels.
func (s *Sprite) size(size geom.Vec) geom.Vec {
	if s.Size.X != 0 || s.Size.Y != 0 {
		size = s.Size
	} else if s.Transpose {
		size.X, size.Y = size.Y, size.X
	}
	if s.Scale != 0 {
		size = size.Scale(s.Scale)
	}
	return size
}

func (s *Sprite) origin() geom.Vec {
	if s.Centered {
		return geom.Vec{X: 0.5, Y: 0.5}
	}
	return s.Origin
}

func (s *Sprite) flip(r region) region {
	x, y := s.FlipX, s.FlipY
	if s.Transpose {
		x, y = y, x
	}
	if x {
		r.u0, r.u1 = r.u1, r.u0
	}
	if y {
		r.v0, r.v1 = r.v1, r.v0
	}
	return r
}

// guard returns how far, in pixels, to stay inside a part of a sheet so that its
// neighbours do not show. A part drawn exactly on the target's pixels is safe.
func (s *store) guard(exact bool) float32 {
	switch {
	case exact:
		return 0
	case s.nearest:
		return 1.0 / 256 // only rounding can stray
	}
	return 0.5
}

func direction(angle float64) geom.Vec {
	sin, cos := math.Sincos(angle)
	return geom.Vec{X: cos, Y: sin}
}
