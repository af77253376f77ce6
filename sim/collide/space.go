package collide

import (
	"image"
	"iter"

	"github.com/escapement/escapement/geom/fixed"
)

// Space is all that can be hit in one step. It copies nothing and costs nothing to make, so make it in the step and do not
// keep it in the world. Its questions change nothing, and may be asked from several goroutines.
//
// Answers come in a fixed order: tiles first, and then bodies by their index. A body that is asked about never finds itself.
type Space struct {
	Tiles  *Tiles // or nil
	Bodies []Body
	// Override, if set, changes the kind of a cell, as for a door or a floor that crumbles. It is asked about the cells of
	// every layer of Tiles, even the empty ones, which are whole squares with no class.
	Override func(cell image.Point, class string, kind Kind) Kind

	index *Index
}

// Overlaps yields all that b overlaps, sensors included. A tile of several convex pieces is yielded once for each.
func (s *Space) Overlaps(b *Body) iter.Seq[Hit] { return s.Crossings(b, fixed.Vec{}) }

// Crossings yields all that b would overlap during a move that nothing stopped, each where it is first met. It finds the
// sensors that a fast body would jump over.
func (s *Space) Crossings(b *Body, move fixed.Vec) iter.Seq[Hit] {
	return func(yield func(Hit) bool) { s.crossings(b, move.Limit(maxMove), yield) }
}

func (s *Space) crossings(b *Body, move fixed.Vec, yield func(Hit) bool) {
	from := b.Position.Value
	s.visit(b, &path{b.bounds(), move}, func(o obstacle) bool {
		var c crossing
		return !c.cast(&b.Shape, from.Sub(o.at), move, s.shape(&o)) || yield(o.hit(s.shape(&o), b, from, move, &c.impact))
	})
}

// Sweep returns the first thing that would stop b if it moved in a straight line. It does not move b, and takes other bodies to
// stand still. A solid that b already overlaps stops it at once, unless the move leads no deeper.
func (s *Space) Sweep(b *Body, move fixed.Vec) (Hit, bool) {
	move = move.Limit(maxMove)
	var first stop
	if !s.sweep(b, b.Position.Value, move, passing{}, &first) {
		return Hit{}, false
	}
	return first.hit(s.shape(&first.obstacle), b, b.Position.Value, move, &first.impact), true
}

// Ray returns the first thing that stops a point on its way between two places. It passes through the layers in ignores, and
// out of any shape that it starts in.
func (s *Space) Ray(from, to fixed.Vec, ignores Layers) (Hit, bool) {
	point := Body{Layers: ^Layers(0), Ignores: ignores}
	point.Position.Value = from
	return s.Sweep(&point, to.Sub(from))
}

// Pairs yields every two bodies that overlap, once, as the lower index and a hit on the other. Two that passed through each
// other during [Body.Moved] are yielded too, where they met and with no Depth. Tiles are left out.
func (s *Space) Pairs() iter.Seq2[int, Hit] {
	return func(yield func(int, Hit) bool) { s.pairs(yield) }
}

func (s *Space) pairs(yield func(int, Hit) bool) {
	for i := range s.Bodies {
		a := &s.Bodies[i]
		if a.Kind != Empty && !s.visitBodies(a, &path{from: a.covered().grow(slop)}, i+1, func(o obstacle) bool {
			hit, ok := meeting(a, &s.Bodies[o.body])
			hit.Body = o.body
			return !ok || yield(i, hit)
		}) {
			return
		}
	}
}

// meeting returns how a overlaps b, or else how it ran into b during this step.
func meeting(a, b *Body) (Hit, bool) {
	if hit, ok := a.Overlap(b); ok {
		return hit, true
	}
	move := a.Moved.Sub(b.Moved)
	from := a.Position.Value.Sub(move)
	var c crossing
	if !c.cast(&a.Shape, from.Sub(b.Position.Value), move, &b.Shape) || c.inside {
		return Hit{}, false
	}
	hit := b.obstacle(0).hit(&b.Shape, a, from, move, &c.impact)
	hit.Point, hit.Moved = hit.Point.Sub((whole - c.touch).along(b.Moved)), c.touch.along(a.Moved)
	return hit, true
}

// passing is what a sweep goes through.
type passing struct{ oneWay, moving bool }

// A stop is what ends a sweep.
type stop struct {
	obstacle
	impact
}

// sweep reports whether b is stopped on a move that starts at from, and sets first to how.
func (s *Space) sweep(b *Body, from, move fixed.Vec, pass passing, first *stop) (found bool) {
	p := path{b.Shape.bounds().move(from), move}
	s.visit(b, &p, func(o obstacle) bool {
		if o.kind == Sensor || pass.moving && o.body >= 0 && s.Bodies[o.body].Moved != (fixed.Vec{}) {
			return true
		}
		var c crossing
		if c.cast(&b.Shape, from.Sub(o.at), move, s.shape(&o)) && (!found || c.entry < first.entry) && o.stops(&b.Shape, move, &c.impact, pass.oneWay) {
			first.obstacle, first.impact, found = o, c.impact, true
			p.move = min(c.entry, whole).along(move) // nothing farther needs a visit
		}
		return true
	})
	return found
}

// visit calls each for all that b may meet along p, until it returns false. each may shorten the path.
func (s *Space) visit(b *Body, p *path, each func(obstacle) bool) {
	// The margin covers the tolerance of a thin shape. A thick one needs an overlap, so it skips what it only touches.
	p.from = p.from.grow(slop - slop/16 - b.Shape.tolerance())
	if s.Tiles != nil {
		for i := range s.Tiles.layers {
			if !s.visitCells(&s.Tiles.layers[i], b, p, each) {
				return
			}
		}
	}
	s.visitBodies(b, p, 0, each)
}

// visitBodies is visit for the bodies from index first on. It reports whether it got to the end.
func (s *Space) visitBodies(b *Body, p *path, first int, each func(obstacle) bool) bool {
	if first >= len(s.Bodies) {
		return true
	}
	reach := p.from.stretch(p.move)
	consider := func(i int) bool {
		other := &s.Bodies[i]
		return !reach.meets(other.covered()) || !b.meets(other) || each(other.obstacle(i))
	}
	for s.index != nil {
		var near candidates
		if !s.index.find(p, int32(first), &near) {
			break
		}
		for _, i := range near.bodies[:near.count] {
			if !consider(int(i)) {
				return false
			}
			first = int(i) + 1
		}
		if near.count < len(near.bodies) {
			return true
		}
	}
	for i := first; i < len(s.Bodies); i++ {
		if !consider(i) {
			return false
		}
	}
	return true
}
