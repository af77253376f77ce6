package rules

import (
	"iter"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

// inSquare reports whether p is within reach of q along both axes.
func inSquare(p, q fixed.Vec, reach fixed.Num) bool {
	return max(uint64(p.X-q.X+reach), uint64(p.Y-q.Y+reach)) <= uint64(2*reach)
}

// inReach is Within, after a cheap test that rejects most moths.
func inReach(p, q fixed.Vec, reach fixed.Num) bool {
	return inSquare(p, q, reach) && p.Within(reach, q)
}

// mothsWithin visits the moths near a point that have not been burnt, in the order of their column.
func (w *World) mothsWithin(reach fixed.Num, of fixed.Vec) iter.Seq2[ecs.Entity, *Moth] {
	return func(yield func(ecs.Entity, *Moth) bool) {
		moths, entities := w.Moths.Values(), w.Moths.Entities()
		for row := nextInSquare(moths, 0, of, reach); row < len(moths); row = nextInSquare(moths, row+1, of, reach) {
			if e, m := entities[row], &moths[row]; m.Pos.Within(reach, of) && w.Entities.Alive(e) && !yield(e, m) {
				return
			}
		}
	}
}

// nextInSquare skips rows until a moth is in the square. A tick of four players scans the swarm twelve times, and the loop
// stays in registers only in a function of its own.
//
//go:noinline
func nextInSquare(moths []Moth, row int, center fixed.Vec, reach fixed.Num) int {
	for row < len(moths) && !inSquare(moths[row].Pos, center, reach) {
		row++
	}
	return row
}
