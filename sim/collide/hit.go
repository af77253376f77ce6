package collide

import (
	"image"

	"github.com/escapement/escapement/geom/fixed"
)

// Hit is a body or a tile that a method of [Space] found, and how it was met.
type Hit struct {
	Body  int         // its index in [Space.Bodies], or -1 for a tile
	Cell  image.Point // a tile's column and row
	Class string      // a tile's class
	Kind  Kind

	Point  fixed.Vec // on its surface
	Normal fixed.Vec // out of its surface, of length 1
	Depth  fixed.Num // of an overlap: moving this far along Normal ends it
	Moved  fixed.Vec // how far a sweep or a ray got
}

// An obstacle is a body, or one convex piece of a tile. It does not point into [Space.Bodies], since handing such a pointer
// to a callback would move a Space's Bodies and Override to the heap.
type obstacle struct {
	at      fixed.Vec
	kind    Kind
	midRung bool // a ladder's tile that has another above it
	body    int  // or -1
	cell    image.Point
	tile    *tileLook
	piece   *Shape
}

func (s *Space) shape(o *obstacle) *Shape {
	if o.body < 0 {
		return o.piece
	}
	return &s.Bodies[o.body].Shape
}

// stops reports whether o ends a move of s that has met it. With drop, one-way platforms do not.
func (o *obstacle) stops(s *Shape, move fixed.Vec, i *impact, drop bool) bool {
	if i.inside && i.normal.Dot(move) >= -rounding {
		return false
	}
	fromOutside := i.depth <= 2*slop
	switch o.kind {
	case Solid:
		return fromOutside || s.tolerance() > 0
	case OneWay, Ladder:
		return fromOutside && i.normal.Y < -fixed.One/4 && !drop && !o.midRung
	}
	return false
}

// hit describes an impact on o, which has the given shape, by b on a move that started at from.
func (o obstacle) hit(shape *Shape, b *Body, from, move fixed.Vec, i *impact) Hit {
	h := Hit{Body: o.body, Cell: o.cell, Kind: o.kind, Normal: i.normal, Depth: max(i.depth, 0), Moved: i.touch.along(move)}
	h.Point = o.at.Add(contactPoint(&b.Shape, from.Add(h.Moved).Sub(o.at), shape, i))
	if o.tile != nil {
		h.Class = o.tile.class
	}
	return h
}
