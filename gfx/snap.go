package gfx

import (
	"image"

	"github.com/escapement/escapement/geom"
)

// Rectangles, text and hard-edged sprites land on whole pixels. If each rounded its place on the screen, they would step at
// different moments under a gliding camera, and shake against each other. So the camera's drift, its own fraction of a pixel, is
// taken off first, and they all step together. The price is that what moves with the camera flickers, unless it is a whole number
// of pixels from the camera's centre. Labels and bars seldom are, so without Camera.SnapTogether only sprites take the drift off.

// tolerance is more than the error of float64 in a number of pixels. It keeps that error from deciding which way a half rounds.
const tolerance = 1e-6

// wholePixel rounds x, with halves going up. Unlike math.Floor, it never makes a call, which would slow sprites down.
func wholePixel(x float64) float64 {
	const noFraction = 3 << 51 // a float64 this large holds only whole numbers
	return x + tolerance + noFraction - noFraction
}

// fraction returns how far p is from the nearest whole pixel.
func fraction(p geom.Vec) geom.Vec { return geom.V(p.X-wholePixel(p.X), p.Y-wholePixel(p.Y)) }

// shapeDrift returns the drift for all but sprites.
func (c *Canvas) shapeDrift() geom.Vec {
	if c.snapTogether {
		return c.drift
	}
	return geom.Vec{}
}

// snap returns the whole pixel that p lands on.
func snap(p, drift geom.Vec) geom.Vec {
	return geom.V(wholePixel(p.X-drift.X), wholePixel(p.Y-drift.Y))
}

func snapRect(r geom.Rect, drift geom.Vec) image.Rectangle {
	x, y := r.X-drift.X+tolerance, r.Y-drift.Y+tolerance
	return image.Rectangle{image.Pt(round(x), round(y)), image.Pt(round(x+r.W), round(y+r.H))}
}

// snapSpan puts one axis of a sprite on whole pixels. A sprite that is placed by its edge, as tiles are, has both edges rounded, so
// that it meets its neighbours. Any other keeps one size and one distance from at, so that it is steady when the camera follows it.
func snapSpan(at, size, origin float64) (start, length float64) {
	start = wholePixel(at)
	if origin == 0 {
		return start, wholePixel(at+size) - start
	}
	return start - wholePixel(size*origin), wholePixel(size + (0.5 - 2*tolerance)) // rounded up, to leave no gap
}

// snapSignedSpan is snapSpan for a size that may be negative.
func snapSignedSpan(at, size, origin float64) (start, length float64) {
	if size > 0 || origin == 0 {
		return snapSpan(at, size, origin)
	}
	start, length = snapSpan(at, -size, 1-origin)
	return start + length, -length
}
