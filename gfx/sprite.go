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
	t := img.texture()
	if t == nil {
		return
	}
	src := s.source(img)
	if src.Empty() {
		return
	}
	size, origin := s.extent(src)
	axis := geom.Vec{X: c.view.cos, Y: c.view.sin}
	if s.Rotation != 0 {
		axis = c.view.turn(direction(s.Rotation))
	}
	across, down := axis.Scale(size.X), geom.Vec{X: -axis.Y * size.Y, Y: axis.X * size.Y}
	p := c.view.apply(at).Sub(across.Scale(origin.X)).Sub(down.Scale(origin.Y))
	middle := p.Add(across.Add(down).Scale(0.5))
	if !c.shows(middle, (math.Abs(across.X)+math.Abs(down.X))/2, (math.Abs(across.Y)+math.Abs(down.Y))/2) {
		return
	}

	var inset float32
	if src.Size() != img.store.size {
		exact := across.X == float64(src.Dx()) && down.Y == float64(src.Dy()) && p.X == math.Floor(p.X) && p.Y == math.Floor(p.Y)
		inset = img.store.guard(exact)
	}
	r := s.flip(t.region(src.Add(img.store.origin), inset))
	tint := straight(s.Tint)
	if s.Fade != 0 || c.alpha != 1 {
		tint = fade(tint, c.alpha*clamp01(1-s.Fade))
	}
	c.device.use(t, s.Additive || c.additive)
	v := c.device.queue.parallelogram(p, across, down, r, tint)
	if s.Transpose {
		v[1].U, v[1].V, v[3].U, v[3].V = v[3].U, v[3].V, v[1].U, v[1].V
	}
}

// source returns the pixels to draw, within img's store.
func (s *Sprite) source(img *Image) image.Rectangle {
	if s.Source == (image.Rectangle{}) {
		if !img.sub {
			return image.Rectangle{Max: img.store.size}
		}
		return img.area()
	}
	return s.Source.Add(img.part.Min).Intersect(img.area())
}

// extent returns the size to draw src at, and the origin as a fraction of it.
func (s *Sprite) extent(src image.Rectangle) (size, origin geom.Vec) {
	size, origin = s.Size, s.Origin
	if size == (geom.Vec{}) {
		size = vec(src.Size())
		if s.Transpose {
			size.X, size.Y = size.Y, size.X
		}
	}
	if s.Scale != 0 {
		size = size.Scale(s.Scale)
	}
	if s.Centered {
		origin = geom.Vec{X: 0.5, Y: 0.5}
	}
	return size, origin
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
