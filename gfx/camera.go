package gfx

import (
	"cmp"
	"math"

	"github.com/escapement/escapement/geom"
)

// Camera is a view of a world.
type Camera struct {
	Center   geom.Vec // the point of the world in the middle of the screen
	Zoom     float64  // 2 shows things twice as large; zero means 1
	Rotation float64  // radians; the world appears to turn the other way
}

// ToWorld returns the point of the world that appears at p on a screen of the given size. It needs no canvas.
func (cam Camera) ToWorld(p, screen geom.Vec) geom.Vec {
	return cam.transform(screen).inverse().apply(p)
}

// ToScreen returns where the point p of the world appears on a screen of the given size.
func (cam Camera) ToScreen(p, screen geom.Vec) geom.Vec { return cam.transform(screen).apply(p) }

func (cam Camera) transform(screen geom.Vec) transform {
	zoom := cmp.Or(cam.Zoom, 1)
	sin, cos := math.Sincos(-cam.Rotation)
	t := transform{cos: cos * zoom, sin: sin * zoom}
	t.offset = screen.Scale(0.5).Sub(t.applyToVector(cam.Center))
	return t
}

// SetCamera makes later drawing use the world's coordinates. It replaces any earlier camera, Translate and Scale.
func (c *Canvas) SetCamera(cam Camera) { c.view = c.surface.base.after(cam.transform(c.Size())) }

// ResetCamera goes back to the screen's coordinates.
func (c *Canvas) ResetCamera() { c.view = c.surface.base }

// Translate moves what follows by offset.
func (c *Canvas) Translate(offset geom.Vec) { c.view.offset = c.view.apply(offset) }

// Scale enlarges what follows by k, about the origin.
func (c *Canvas) Scale(k float64) { c.view = c.view.after(transform{cos: k}) }

// Rotate turns what follows clockwise by angle, in radians, about the origin.
func (c *Canvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.view = c.view.after(transform{cos: cos, sin: sin})
}

// ToWorld maps a point of the logical screen to the current coordinates.
func (c *Canvas) ToWorld(p geom.Vec) geom.Vec {
	return c.view.inverse().apply(c.surface.base.apply(p))
}

// ToScreen maps a point in the current coordinates to the logical screen.
func (c *Canvas) ToScreen(p geom.Vec) geom.Vec {
	return c.surface.base.inverse().apply(c.view.apply(p))
}

// Visible returns a rectangle, in the current coordinates, outside which nothing shows.
func (c *Canvas) Visible() geom.Rect { return c.view.inverse().bounds(rect(c.clip)) }

// PixelSize returns the width of one real pixel in the current coordinates.
func (c *Canvas) PixelSize() float64 { return 1 / c.view.scale() }
