package pilot

import (
	"image"

	"github.com/escapement/escapement/geom/fixed"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// A route finds the way round hedges and water. It reuses its buffers between calls.
type route struct {
	seen  []bool
	queue []image.Point
}

// toward returns the direction to walk from one point to reach another. It searches breadth-first from the goal, and heads for
// the cell from which the search reached the walker.
func (r *route) toward(g *rules.Garden, from, to fixed.Vec) fixed.Vec {
	if inSight(g, from, to) {
		return to.Sub(from)
	}
	size := g.Walls.CellSize
	cellOf := func(p fixed.Vec) image.Point { return image.Pt(int(p.X/size.X), int(p.Y/size.Y)) }
	bounds, here := image.Rectangle{Max: cellOf(g.Size)}, cellOf(from)
	r.seen = append(r.seen[:0], make([]bool, bounds.Dx()*bounds.Dy())...)
	r.queue = append(r.queue[:0], cellOf(to))
	for i := 0; i < len(r.queue); i++ {
		cell := r.queue[i]
		for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := cell.Add(step)
			if next == here {
				return fixed.Vec{X: size.X.Times(2*cell.X+1) / 2, Y: size.Y.Times(2*cell.Y+1) / 2}.Sub(from)
			}
			if n := next.Y*bounds.Dx() + next.X; next.In(bounds) && !r.seen[n] && g.Walls.Solid(next.X, next.Y) == 0 {
				r.seen[n] = true
				r.queue = append(r.queue, next)
			}
		}
	}
	return to.Sub(from)
}

func inSight(g *rules.Garden, from, to fixed.Vec) bool {
	_, hit := g.Walls.Sweep(rules.FeetAt(from), to.Sub(from))
	return hit == 0
}
