package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// A shape gives the distance to its edge, which is negative inside.
type shape struct {
	box      geom.Rect
	distance func(geom.Vec) float64
}

func disc(center geom.Vec, r float64) shape { return oval(center, r, r) }

func oval(center geom.Vec, rx, ry float64) shape {
	return shape{geom.Around(center, v(2*rx, 2*ry)), func(p geom.Vec) float64 {
		d := p.Sub(center)
		k, slope := v(d.X/rx, d.Y/ry).Len(), v(d.X/rx/rx, d.Y/ry/ry).Len()
		if slope == 0 {
			return -min(rx, ry)
		}
		return k * (k - 1) / slope
	}}
}

func box(r geom.Rect, radius float64) shape {
	return shape{r, func(p geom.Vec) float64 {
		d := p.Sub(r.Center())
		x, y := math.Abs(d.X)-r.W/2+radius, math.Abs(d.Y)-r.H/2+radius
		return v(max(x, 0), max(y, 0)).Len() + min(max(x, y), 0) - radius
	}}
}

// projectOnSegment returns how far from a to b the point nearest to p lies, from 0 to 1, and its distance from p.
func projectOnSegment(p, a, b geom.Vec) (t, distance float64) {
	d := b.Sub(a)
	t = clamp(p.Sub(a).Dot(d) / max(d.Dot(d), 1e-9))
	return t, p.Sub(a.Lerp(b, t)).Len()
}

func boundingBox(points []geom.Vec, margin float64) geom.Rect {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo, hi = v(min(lo.X, p.X), min(lo.Y, p.Y)), v(max(hi.X, p.X), max(hi.Y, p.Y))
	}
	return geom.R(lo.X, lo.Y, hi.X-lo.X, hi.Y-lo.Y).Inset(-margin)
}

// stroke is a line through points whose half width goes from one figure to another.
func stroke(from, to float64, points ...geom.Vec) shape {
	return shape{boundingBox(points, max(from, to)), func(p geom.Vec) float64 {
		least := math.Inf(1)
		for i := range len(points) - 1 {
			t, d := projectOnSegment(p, points[i], points[i+1])
			least = min(least, d-from-(to-from)*(float64(i)+t)/float64(len(points)-1))
		}
		return least
	}}
}

// leaf is pointed at a and b, and has a half width of w between them.
func leaf(a, b geom.Vec, w float64) shape {
	return shape{boundingBox([]geom.Vec{a, b}, w), func(p geom.Vec) float64 {
		t, d := projectOnSegment(p, a, b)
		return d - w*4*t*(1-t) + 0.2
	}}
}

func polygon(points ...geom.Vec) shape {
	return shape{boundingBox(points, 0), func(p geom.Vec) float64 {
		least, sign, a := math.Inf(1), 1.0, points[len(points)-1]
		for _, b := range points {
			_, d := projectOnSegment(p, a, b)
			least = min(least, d)
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				sign = -sign
			}
			a = b
		}
		return sign * least
	}}
}

// blob is a polygon with its corners cut until it is smooth.
func blob(points ...geom.Vec) shape {
	for range 3 {
		var finer []geom.Vec
		for i, a := range points {
			b := points[(i+1)%len(points)]
			finer = append(finer, a.Lerp(b, 0.25), a.Lerp(b, 0.75))
		}
		points = finer
	}
	return polygon(points...)
}

// curve returns points of the quadratic Bézier curve from a to c that leans towards b.
func curve(a, b, c geom.Vec) (points []geom.Vec) {
	const steps = 8
	for i := range steps + 1 {
		t := float64(i) / steps
		points = append(points, a.Lerp(b, t).Lerp(b.Lerp(c, t), t))
	}
	return points
}

func arc(center geom.Vec, r, from, to float64) (points []geom.Vec) {
	const steps = 32
	for i := range steps + 1 {
		points = append(points, center.Add(geom.Polar(r, from+(to-from)*float64(i)/steps)))
	}
	return points
}

// outline is a line of half width w along the edge of s.
func (s shape) outline(w float64) shape {
	return shape{s.box.Inset(-w), func(p geom.Vec) float64 { return math.Abs(s.distance(p)) - w }}
}

func (s shape) without(hole shape) shape {
	return shape{s.box, func(p geom.Vec) float64 { return max(s.distance(p), -hole.distance(p)) }}
}

func (s shape) inside(limit shape) shape {
	return shape{s.box, func(p geom.Vec) float64 { return max(s.distance(p), limit.distance(p)) }}
}
