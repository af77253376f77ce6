package gfx

import (
	"cmp"
	"image"
	"math"

	"github.com/escapement/escapement/geom"
)

// cameraSettings is what a canvas keeps of its camera, besides the transform.
type cameraSettings struct {
	viewport image.Rectangle
	middle   geom.Vec // of the viewport, in pixels
	// drift is how far the camera is from a whole number of pixels. See snap.go.
	drift        geom.Vec
	snapsSprites bool // those with the Nearest filter
	snapTogether bool // see Camera.SnapTogether
}

// SetCamera makes later drawing use the world's coordinates, and confines it to the camera's viewport. It replaces any earlier
// camera, Translate, Scale and Rotate.
func (c *Canvas) SetCamera(cam Camera) {
	if d := c.device; c.Size() == d.Size() && (d.camera == Camera{} || cam.area(c.Size()) >= d.camera.area(c.Size())) {
		d.camera = cam
		d.camera.Zoom = cmp.Or(cam.Zoom, 1) // so that it is not zero
	}
	s, base := c.settings, &c.surface.base
	s.view, s.cameraSettings = base.after(cam.transform(c.Size())), c.noCamera()
	if cam.Viewport != (geom.Rect{}) {
		s.viewport, s.middle = snapRect(base.bounds(cam.Viewport), geom.Vec{}).Intersect(c.surface.area), base.apply(cam.Viewport.Center())
	}
	if s.view.aligned() {
		s.drift, s.snapsSprites = fraction(s.middle).Sub(fraction(s.view.applyToVector(cam.Center))), true
		s.snapTogether = cam.SnapTogether
	}
	c.applySettings(s)
}

// ResetCamera goes back to the coordinates of the screen, and to all of it that [Canvas.Clip] has left.
func (c *Canvas) ResetCamera() {
	s := c.settings
	s.view, s.cameraSettings = c.surface.base, c.noCamera()
	c.applySettings(s)
}

func (c *Canvas) noCamera() cameraSettings {
	return cameraSettings{viewport: c.surface.area, middle: c.surface.base.apply(c.Size().Scale(0.5))}
}

// Translate moves what follows by offset.
func (c *Canvas) Translate(offset geom.Vec) { c.view.offset = c.view.apply(offset) }

// scroll is Translate for a layer that follows the camera at a pace of its own.
func (c *Canvas) scroll(offset geom.Vec) {
	if c.Translate(offset); c.snapsSprites {
		c.drift = fraction(c.drift.Add(c.view.applyToVector(offset)).Sub(fraction(c.middle))).Add(fraction(c.middle))
	}
}

// Scale enlarges what follows by k, about the origin. At zero nothing is drawn.
func (c *Canvas) Scale(k float64) { c.ScaleXY(k, k) }

// ScaleXY is [Canvas.Scale] with a factor for each axis. A negative one mirrors. Circles, the widths of lines and letters all stretch.
func (c *Canvas) ScaleXY(x, y float64) { c.view.x, c.view.y = c.view.x.Scale(x), c.view.y.Scale(y) }

// Rotate turns what follows clockwise by angle, in radians, about the origin.
func (c *Canvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.view = c.view.after(turning(geom.V(cos, sin)))
}

// ToWorld maps a point of the logical screen to the current coordinates.
func (c *Canvas) ToWorld(p geom.Vec) geom.Vec {
	return c.view.undo(c.surface.base.apply(p))
}

// ToScreen maps a point in the current coordinates to the logical screen.
func (c *Canvas) ToScreen(p geom.Vec) geom.Vec {
	return c.surface.base.undo(c.view.apply(p))
}

// Viewport returns the part of the logical screen that the camera draws on, which is all of it if the camera has no Viewport.
func (c *Canvas) Viewport() geom.Rect {
	inverse := c.surface.base.inverse()
	return inverse.bounds(rect(c.viewport))
}

// Visible returns a rectangle, in the current coordinates, outside which nothing shows.
func (c *Canvas) Visible() geom.Rect {
	inverse := c.view.inverse()
	return inverse.bounds(rect(c.clip))
}

// PixelSize returns the width of one real pixel in the current coordinates. Where that depends on the direction, it is the least.
func (c *Canvas) PixelSize() float64 { return 1 / c.view.scale() }
