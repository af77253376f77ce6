// Package scanline finds the pixels that a triangle covers, by the rule that graphics
// cards use: those whose centres are inside it, with a centre on an edge going to
// just one of the triangles that share the edge.
package scanline

import (
	"image"
	"iter"
	"math"

	"github.com/escapement/escapement/gfx"
)

// Triangle is a triangle made ready for scanning.
type Triangle struct {
	A, B, C        gfx.Vertex // from top to bottom
	bx, by, cx, cy float64    // B and C, measured from A
	twiceArea      float64    // signed
}

// Span is the pixels of row Y from X0 up to X1.
type Span struct{ Y, X0, X1 int }

// New returns the triangle with the given corners, in any order.
func New(a, b, c gfx.Vertex) Triangle {
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y > c.Y {
		b, c = c, b
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	t := Triangle{A: a, B: b, C: c, bx: float64(b.X - a.X), by: float64(b.Y - a.Y), cx: float64(c.X - a.X), cy: float64(c.Y - a.Y)}
	t.twiceArea = t.bx*t.cy - t.by*t.cx
	return t
}

// Plain reports whether the triangle needs no texture; see [gfx.Batch].
func (t *Triangle) Plain() bool {
	return t.A.U == 0 && t.A.V == 0 && t.B.U == 0 && t.B.V == 0 && t.C.U == 0 && t.C.V == 0
}

// Even reports whether all three corners have one colour.
func (t *Triangle) Even() bool { return t.A.Color == t.B.Color && t.B.Color == t.C.Color }

// Thickness returns the triangle's height above its longest side.
func (t *Triangle) Thickness() float64 {
	return math.Abs(t.twiceArea) / max(math.Hypot(t.bx, t.by), math.Hypot(t.cx, t.cy), math.Hypot(t.cx-t.bx, t.cy-t.by))
}

// Weights returns how much B and C count at the centre of a pixel. A counts for
// the rest.
func (t *Triangle) Weights(x, y int) (b, c float64) {
	dx, dy := float64(x)+0.5-float64(t.A.X), float64(y)+0.5-float64(t.A.Y)
	return (dx*t.cy - dy*t.cx) / t.twiceArea, (t.bx*dy - t.by*dx) / t.twiceArea
}

// Spans yields the covered pixels that are inside clip, from the top down.
func (t *Triangle) Spans(clip image.Rectangle) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if t.twiceArea == 0 || math.IsNaN(t.twiceArea) {
			return
		}
		bottom := firstCentre(float64(t.C.Y), clip.Min.Y, clip.Max.Y)
		for y := firstCentre(float64(t.A.Y), clip.Min.Y, clip.Max.Y); y < bottom; y++ {
			if s := t.span(y, clip); s.X0 < s.X1 && !yield(s) {
				return
			}
		}
	}
}

func (t *Triangle) span(y int, clip image.Rectangle) Span {
	centre, from, to := float64(y)+0.5, &t.A, &t.B
	if centre >= float64(t.B.Y) {
		from, to = &t.B, &t.C
	}
	long := firstCentre(crossing(&t.A, &t.C, centre), clip.Min.X, clip.Max.X)
	short := firstCentre(crossing(from, to, centre), clip.Min.X, clip.Max.X)
	return Span{y, min(long, short), max(long, short)}
}

// crossing returns where the edge from a down to b is at height y. It depends on
// the edge alone, so triangles that share one agree.
func crossing(a, b *gfx.Vertex, y float64) float64 {
	return float64(a.X) + (y-float64(a.Y))*(float64(b.X)-float64(a.X))/(float64(b.Y)-float64(a.Y))
}

// firstCentre returns the first pixel, from lo to hi, whose centre is not before x.
func firstCentre(x float64, lo, hi int) int {
	if !(x > float64(lo)) {
		return lo
	}
	return int(math.Ceil(min(x, float64(hi)) - 0.5))
}
