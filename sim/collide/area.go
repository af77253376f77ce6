package collide

import "github.com/escapement/escapement/geom/fixed"

// An area is an upright rectangle that includes all its edges.
type area struct{ lo, hi fixed.Vec }

func (a area) move(by fixed.Vec) area { return area{a.lo.Add(by), a.hi.Add(by)} }

func (a area) grow(by fixed.Num) area {
	return area{fixed.Vec{X: a.lo.X - by, Y: a.lo.Y - by}, fixed.Vec{X: a.hi.X + by, Y: a.hi.Y + by}}
}

// stretch returns all that a covers during a move.
func (a area) stretch(by fixed.Vec) area {
	return area{fixed.Vec{X: a.lo.X + min(by.X, 0), Y: a.lo.Y + min(by.Y, 0)}, fixed.Vec{X: a.hi.X + max(by.X, 0), Y: a.hi.Y + max(by.Y, 0)}}
}

func (a area) union(b area) area {
	return area{fixed.Vec{X: min(a.lo.X, b.lo.X), Y: min(a.lo.Y, b.lo.Y)}, fixed.Vec{X: max(a.hi.X, b.hi.X), Y: max(a.hi.Y, b.hi.Y)}}
}

// meets has no branches, since its answer is hard to predict.
func (a area) meets(b area) bool {
	return (b.hi.X-a.lo.X)|(a.hi.X-b.lo.X)|(b.hi.Y-a.lo.Y)|(a.hi.Y-b.lo.Y) >= 0
}

func (a area) size() fixed.Vec { return a.hi.Sub(a.lo) }

func (a area) rect() fixed.Rect {
	return fixed.Rect{X: a.lo.X, Y: a.lo.Y, W: a.size().X, H: a.size().Y}
}

func (a area) center() fixed.Vec {
	return fixed.Vec{X: (a.lo.X + a.hi.X) / 2, Y: (a.lo.Y + a.hi.Y) / 2}
}

func (a area) within(limit fixed.Num) bool {
	return min(a.lo.X, a.lo.Y) >= -limit && max(a.hi.X, a.hi.Y) <= limit
}

func areaAround(points []fixed.Vec) area {
	a := area{points[0], points[0]}
	for _, p := range points {
		a = a.union(area{p, p})
	}
	return a
}

// A path is an area that moves in a straight line.
type path struct {
	from area
	move fixed.Vec
}

// across returns how far left and right the area gets while it is between two heights.
func (p *path) across(top, bottom fixed.Num) (left, right fixed.Num) {
	first, last := fixed.Num(0), p.move.X
	if p.move.X.Abs() > 16*fixed.One && p.move.Y != 0 { // a short move is not worth the divisions
		enter, leave := top-p.from.hi.Y, bottom-p.from.lo.Y
		if p.move.Y < 0 {
			enter, leave = -leave, -enter
		}
		first, last = fractionOf(enter, p.move.Y.Abs()).of(p.move.X), fractionOf(leave, p.move.Y.Abs()).of(p.move.X)
	}
	return p.from.lo.X + min(first, last), p.from.hi.X + max(first, last)
}
