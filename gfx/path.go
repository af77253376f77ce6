package gfx

import (
	"image/color"
	"math"
	"slices"

	"github.com/escapement/escapement/geom"
)

// Lines and polygons get their smooth edge from a fringe, one pixel wide, across
// which the alpha falls to zero.

// Line draws a straight line of the given width, with square ends at a and b.
func (c *Canvas) Line(a, b geom.Vec, width float64, col color.Color) {
	c.Polyline([]geom.Vec{a, b}, width, col)
}

// Polyline draws one line through all the points.
func (c *Canvas) Polyline(points []geom.Vec, width float64, col color.Color) {
	c.setPath(points)
	c.strokePath(width*c.view.scale(), false, c.vertexColor(col))
}

// StrokePolygon draws one line through all the points and back to the first.
func (c *Canvas) StrokePolygon(points []geom.Vec, width float64, col color.Color) {
	c.setPath(points)
	c.strokePath(width*c.view.scale(), true, c.vertexColor(col))
}

// Polygon fills the shape with the given corners, in either order. It may be
// concave, but its edges must not cross.
func (c *Canvas) Polygon(points []geom.Vec, col color.Color) {
	c.setPath(points)
	c.fillPath(c.vertexColor(col))
}

func (c *Canvas) setPath(points []geom.Vec) {
	c.path = c.path[:0]
	for _, p := range points {
		c.addPoint(p)
	}
}

// addPoint adds a point to the path, in pixels, unless it is where the last one is.
func (c *Canvas) addPoint(p geom.Vec) {
	p = c.view.apply(p)
	if n := len(c.path); n == 0 || !coincide(p, c.path[n-1]) {
		c.path = append(c.path, p)
	}
}

func coincide(a, b geom.Vec) bool { return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) < 1e-3 }

// finishPath drops a closed path's repeat of its first point, and reports whether
// what is left has enough points and comes within margin of the clip.
func (c *Canvas) finishPath(closed bool, least int, margin float64) bool {
	if n := len(c.path); closed && n > 1 && coincide(c.path[0], c.path[n-1]) {
		c.path = c.path[:n-1]
	}
	if len(c.path) < least {
		return false
	}
	lo, hi := c.path[0], c.path[0]
	for _, p := range c.path {
		lo, hi = geom.V(min(lo.X, p.X), min(lo.Y, p.Y)), geom.V(max(hi.X, p.X), max(hi.Y, p.Y))
	}
	return c.showsRect(geom.R(lo.X, lo.Y, hi.X-lo.X, hi.Y-lo.Y), margin)
}

// miter returns the offset that moves point i one pixel to the left of both edges that meet there, limited at sharp corners.
func miter(path []geom.Vec, i int, closed bool) geom.Vec {
	n := len(path)
	in, out := path[i].Sub(path[(i+n-1)%n]).Unit(), path[(i+1)%n].Sub(path[i]).Unit()
	if !closed && i == 0 {
		in = out
	} else if !closed && i == n-1 {
		out = in
	}
	mean := in.Add(out).Scale(0.5)
	return geom.V(mean.Y, -mean.X).Scale(1 / max(mean.Dot(mean), 1.0/16))
}

// strokePath draws a line along the path, width pixels wide.
func (c *Canvas) strokePath(width float64, closed bool, col color.NRGBA) {
	if !(width > 0) || !c.finishPath(closed, 2, 2*width+2) {
		return
	}
	if width < 1 {
		width, col = 1, fade(col, width)
	}
	closed = closed && len(c.path) > 2
	q, last, core := c.queueFor(nil), len(c.path)-1, (width-1)/2
	first := q.nextIndex()
	// rib adds four points across the line: transparent, solid, solid, transparent.
	rib := func(p, side geom.Vec, col color.NRGBA) {
		q.point(p.Add(side.Scale(core+1)), fade(col, 0))
		q.point(p.Add(side.Scale(core)), col)
		q.point(p.Sub(side.Scale(core)), col)
		q.point(p.Sub(side.Scale(core+1)), fade(col, 0))
	}
	for i, p := range c.path {
		side := miter(c.path, i, closed)
		half := geom.V(-side.Y, side.X).Scale(0.5) // half a pixel along the line
		switch {
		case !closed && i == 0:
			rib(p.Sub(half), side, fade(col, 0))
			rib(p.Add(half), side, col)
		case !closed && i == last:
			rib(p.Sub(half), side, col)
			rib(p.Add(half), side, fade(col, 0))
		default:
			rib(p, side, col)
		}
	}
	for a := first; a < q.nextIndex(); a += 4 {
		b := a + 4
		if b == q.nextIndex() {
			if !closed {
				break
			}
			b = first
		}
		for k := range int32(3) {
			q.indexQuad(a+k, a+k+1, b+k+1, b+k)
		}
	}
}

// addFringe adds the fringe around the path, which it leaves clockwise. The inner
// vertex of point i is first+2*i.
func (c *Canvas) addFringe(col color.NRGBA) (first int32, ok bool) {
	if !c.finishPath(true, 3, 2) {
		return 0, false
	}
	var area float64
	for i, p := range c.path {
		area += cross(c.path[0], p, c.path[(i+1)%len(c.path)])
	}
	if area < 0 {
		slices.Reverse(c.path)
	}
	q, n := c.queueFor(nil), int32(len(c.path))
	first = q.nextIndex()
	for i := range n {
		out := miter(c.path, int(i), true).Scale(0.5)
		q.point(c.path[i].Sub(out), col)
		q.point(c.path[i].Add(out), fade(col, 0))
		a, b := first+2*i, first+2*((i+1)%n)
		q.indexQuad(a, a+1, b+1, b)
	}
	return first, true
}

// cross is positive when a, b, c turn clockwise.
func cross(a, b, c geom.Vec) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// fillPath fills the path by ear clipping: it cuts off one triangular corner (an "ear") after another.
func (c *Canvas) fillPath(col color.NRGBA) {
	first, ok := c.addFringe(col)
	if !ok {
		return
	}
	q, left := &c.device.queue, c.corners[:0]
	c.concave = c.concave[:0]
	for i, p := range c.path {
		left = append(left, int32(i))
		if n := len(c.path); cross(c.path[(i+n-1)%n], p, c.path[(i+1)%n]) < 0 {
			c.concave = append(c.concave, p)
		}
	}
	c.corners = left
	for i, misses := 0, 0; len(left) > 2; i++ {
		n := len(left)
		i %= n
		a, b, d := left[(i+n-1)%n], left[i], left[(i+1)%n]
		// A path that crosses itself can run out of ears. A corner is then cut anyway, so that the loop ends.
		if misses++; misses > n || c.isEar(c.path[a], c.path[b], c.path[d]) {
			q.indices = append(q.indices, first+2*a, first+2*b, first+2*d)
			left, misses = slices.Delete(left, i, i+1), 0
		}
	}
}

// isEar reports whether the corner a, b, d is convex and has no concave corner of the path inside it.
func (c *Canvas) isEar(a, b, d geom.Vec) bool {
	return cross(a, b, d) >= 0 && !slices.ContainsFunc(c.concave, func(p geom.Vec) bool {
		return p != a && p != b && p != d && cross(a, b, p) >= 0 && cross(b, d, p) >= 0 && cross(d, a, p) >= 0
	})
}
