package gfx

import (
	"image"
	"image/color"
	"slices"

	"github.com/escapement/escapement/geom"
)

// scratchFrames is how many frames a scratch target is kept after its last use.
const scratchFrames = 120

// scratchTarget holds a picture until the end of a frame.
type scratchTarget struct {
	target *Image
	part   Image // what its user is given
	idle   int   // frames since it was last taken
}

// Filter calls draw, and then runs the shader once on the whole picture that it drew. Under [SpritesOnly] it only calls draw.
func (s Shader[U]) Filter(c *Canvas, u U, draw func(*Canvas)) { s.Show(c, u, c.Capture(draw)) }

// Capture calls draw, with the present camera, on a transparent image of the [Canvas.Viewport], and returns that image. It is
// good until the frame ends. The present clip, alpha and blend are left for [Shader.Show] to apply.
//
// Under [SpritesOnly], draw draws straight on c, and Capture returns nil, for which Pass and Show do nothing.
func (c *Canvas) Capture(draw func(*Canvas)) *Image {
	inner := c.settings
	to, img := c.scratchSurface(c.surface)
	if img != nil {
		inner.alpha, inner.blend, inner.additive, inner.ownClip = 1, Normal, false, to.area
		img.part = c.viewport
	}
	c.drawOnSurface(to, func(c *Canvas) {
		c.applySettings(inner)
		draw(c)
	})
	return img
}

// Pass runs the shader on an image from [Canvas.Capture] or Pass. It returns the result, with scale times
// as many pixels on each side, which is good until the frame ends.
func (s Shader[U]) Pass(c *Canvas, u U, img *Image, scale float64) *Image {
	if img.texture() == nil {
		return nil
	}
	scaled := func(size geom.Vec) image.Point {
		return image.Pt(max(round(size.X*scale), 1), max(round(size.Y*scale), 1))
	}
	size, view := scaled(img.Size()), c.Viewport()
	perUnit := float64(size.X) / max(view.W, tolerance)
	to, result := c.scratchSurface(surface{
		size:   c.Size(),
		pixels: scaled(vec(img.data.size)), // room for any viewport, so that one that changes size needs no new targets
		area:   image.Rectangle{Max: size},
		base:   scaleAndMove(perUnit, geom.V(view.X, view.Y).Scale(-perUnit)),
	})
	if result != nil {
		c.drawOnSurface(to, func(c *Canvas) { s.Show(c, u, img) })
	}
	return result
}

// Show draws an image over the whole [Canvas.Viewport], through the shader.
func (s Shader[U]) Show(c *Canvas, u U, img *Image) {
	if t := img.texture(); t != nil {
		s.Draw(c, u, func(c *Canvas) {
			c.queueFor(t).box(boxOf(c.viewport), t.region(img.area().Add(img.data.origin)), c.vertexColor(nil))
		})
	}
}

// scratchSurface returns a surface like the given one on a transparent target, and its area as an image. If it cannot, the image is nil.
func (c *Canvas) scratchSurface(like surface) (surface, *Image) {
	d := c.device
	if d.ShaderSpeed() == SpritesOnly {
		d.stats.SkippedFilters++
		return like, nil
	}
	i := slices.IndexFunc(d.scratchTargets, func(s *scratchTarget) bool {
		return s.idle > 0 && s.target.data.size == like.pixels && !s.target.Lost()
	})
	if i < 0 {
		target, err := d.NewTarget(like.pixels, ImageOptions{Filter: Linear})
		if err != nil {
			d.stats.SkippedFilters++
			return like, nil
		}
		i, d.scratchTargets = len(d.scratchTargets), append(d.scratchTargets, &scratchTarget{target: target})
	}
	s := d.scratchTargets[i]
	s.idle, s.part, like.target = 0, Image{data: s.target.data, part: like.area, sub: true}, s.target.data.texture
	d.clear(like.target, color.NRGBA{})
	return like, &s.part
}

// ageScratch makes every scratch target available, and frees those that have not been used for long.
func (d *Device) ageScratch(limit int) {
	d.scratchTargets = slices.DeleteFunc(d.scratchTargets, func(s *scratchTarget) bool {
		if s.idle++; s.idle > limit {
			s.target.Free()
		}
		return s.idle > limit
	})
}
