package gfx

import (
	"cmp"
	"math"

	"github.com/escapement/escapement/geom"
)

// Camera is a view of a world.
type Camera struct {
	Center   geom.Vec // the point of the world in the middle of the viewport
	Zoom     float64  // 2 shows things twice as large; zero means 1
	Rotation float64  // radians; the world appears to turn the other way
	// Viewport is the part of the screen that the camera draws on, as in a split screen. Zero means all of it.
	Viewport geom.Rect
	// SnapTogether makes rectangles, text, nine-slices, clips and plain meshes go from pixel to pixel together with [Nearest]
	// sprites, so that still ones never shake against each other. Those that move with the camera may then flicker.
	SnapTogether bool
}

// ToWorld returns the point of the world that appears at p on a screen of the given size. It needs no canvas.
func (cam Camera) ToWorld(p, screen geom.Vec) geom.Vec {
	t := cam.transform(screen)
	return t.undo(p)
}

// ToScreen returns where the point p of the world appears on a screen of the given size.
func (cam Camera) ToScreen(p, screen geom.Vec) geom.Vec {
	t := cam.transform(screen)
	return t.apply(p)
}

// Within returns the camera moved as little as it takes to show nothing outside bounds, on a screen of the given size. Along an
// axis where bounds is smaller than the view, it is centred. Empty bounds change nothing.
func (cam Camera) Within(bounds geom.Rect, screen geom.Vec) Camera {
	if bounds.Empty() {
		return cam
	}
	t := cam.transform(screen)
	toWorld := t.inverse()
	spare := bounds.Size().Sub(toWorld.bounds(cam.viewport(screen)).Size())
	cam.Center = clampAround(cam.Center, bounds.Center(), spare)
	return cam
}

// clampAround returns the point nearest to p in the box of the given center and size. A negative size counts as zero.
func clampAround(p, center, size geom.Vec) geom.Vec {
	x, y := max(size.X/2, 0), max(size.Y/2, 0)
	return geom.V(min(max(p.X, center.X-x), center.X+x), min(max(p.Y, center.Y-y), center.Y+y))
}

func (cam Camera) viewport(screen geom.Vec) geom.Rect {
	return cmp.Or(cam.Viewport, geom.R(0, 0, screen.X, screen.Y))
}

func (cam Camera) area(screen geom.Vec) float64 {
	r := cam.viewport(screen)
	return r.W * r.H
}

func (cam Camera) transform(screen geom.Vec) transform {
	sin, cos := math.Sincos(-cam.Rotation)
	t := turning(geom.V(cos, sin).Scale(cmp.Or(cam.Zoom, 1)))
	t.offset = cam.viewport(screen).Center().Sub(t.applyToVector(cam.Center))
	return t
}
