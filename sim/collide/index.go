package collide

import (
	"math/bits"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
)

// Index is the memory that [Space.Index] reuses. A world may hold one: it is scratch, so it is never copied, hashed or saved.
type Index struct {
	// It is a stack of grids, each with cells four times as wide as the one before. A body is listed once, under its top left
	// corner, in the first grid whose cells are as large as it is. The rows of all grids share one table of buckets.

	entries  []entry       `sim:"-"` // sorted by bucket
	unsorted []entry       `sim:"-"`
	buckets  []uint32      `sim:"-"` // by body
	starts   []int32       `sim:"-"` // by bucket: its first entry; then the number of entries
	grids    uint64        `sim:"-"` // bit n is set if cells of 2ⁿ units are in use
	largest  [64]fixed.Vec `sim:"-"` // by that n: the greatest width and height in the grid
}

type entry struct {
	covered pixels
	body    int32
}

// pixels is an area that is rounded to whole pixels, so that more of the index fits the processor's caches.
type pixels struct{ left, top, right, bottom int32 }

func pixelsOf(a area) pixels {
	return pixels{int32(a.lo.X >> 32), int32(a.lo.Y >> 32), int32(a.hi.X >> 32), int32(a.hi.Y >> 32)}
}

func (p pixels) size() fixed.Vec { return fixed.V(int(p.right-p.left+1), int(p.bottom-p.top+1)) }

// Index makes questions fast when there are many bodies. It changes no answer, and without it each question looks at every
// body. Call it when the bodies have moved. They may then move by up to margin more, but none may be added or removed.
func (s *Space) Index(memory *Index, margin fixed.Num) {
	memory.build(s.Bodies, margin.Clamp(0, 2*maxPosition))
	s.index = memory
}

func (x *Index) build(bodies []Body, margin fixed.Num) {
	x.unsorted = slices.Grow(x.unsorted[:0], len(bodies))[:len(bodies)]
	x.buckets = slices.Grow(x.buckets[:0], len(bodies))[:len(bodies)]
	x.entries = slices.Grow(x.entries[:0], len(bodies))[:len(bodies)]
	buckets := 1 << bits.Len(uint(len(bodies)))
	x.starts = slices.Grow(x.starts[:0], buckets+1)[:buckets+1]
	clear(x.starts)
	x.grids, x.largest = 0, [64]fixed.Vec{}

	// The finest grid has cells of about twice the usual size.
	sum := int64(0)
	for i := range bodies {
		x.unsorted[i] = entry{covered: pixelsOf(bodies[i].covered().grow(margin)), body: int32(i)}
		sum += int64(sizeBits(x.unsorted[i].covered.size()))
	}
	finest := int(sum/int64(max(len(bodies), 1))) + 1

	// A counting sort: sizes, then ends, which become starts as the buckets fill from the back.
	for i := range x.unsorted {
		e := &x.unsorted[i]
		size := e.covered.size()
		shift := min(finest+max(sizeBits(size)-finest+1, 0)&^1, 63)
		x.grids |= 1 << shift
		x.largest[shift] = fixed.Vec{X: max(x.largest[shift].X, size.X), Y: max(x.largest[shift].Y, size.Y)}
		x.buckets[i] = x.bucket(shift, fixed.Int(e.covered.left)>>shift, fixed.Int(e.covered.top)>>shift)
		x.starts[x.buckets[i]]++
	}
	for i := range buckets {
		x.starts[i+1] += x.starts[i]
	}
	for i := range x.unsorted {
		start := &x.starts[x.buckets[i]]
		*start--
		x.entries[*start] = x.unsorted[i]
	}
}

// sizeBits returns the least n for which a size fits a cell of 2ⁿ units.
func sizeBits(size fixed.Vec) int { return bits.Len64(uint64(max(size.X, size.Y) - 1)) }

// bucket puts the cells of a row side by side, and scatters the rows.
func (x *Index) bucket(shift int, column, row fixed.Num) uint32 {
	buckets := uint64(len(x.starts) - 1)
	scattered, _ := bits.Mul64((uint64(row)+uint64(shift)<<20)*0x9e3779b97f4a7c15, buckets)
	return uint32((scattered + uint64(column)) & (buckets - 1))
}

// candidates are the lowest indexes that a search found, in order.
type candidates struct {
	bodies [32]int32
	count  int
}

func (c *candidates) add(body int32) {
	at := c.count
	for at > 0 && c.bodies[at-1] > body {
		at--
	}
	if at == len(c.bodies) || at > 0 && c.bodies[at-1] == body {
		return
	}
	c.count = min(c.count+1, len(c.bodies))
	for i := c.count - 1; i > at; i-- {
		c.bodies[i] = c.bodies[i-1]
	}
	c.bodies[at] = body
}

// find collects the bodies from index first on that may lie along p. It gives up, and returns false, if looking at every body
// would be quicker.
func (x *Index) find(p *path, first int32, near *candidates) bool {
	reach := p.from.stretch(p.move)
	rounded, buckets := pixelsOf(reach), uint32(len(x.starts)-1)
	looked, found := 0, 0
	for grids := x.grids; grids != 0; grids &= grids - 1 {
		shift := bits.TrailingZeros64(grids) & 63
		largest := x.largest[shift]
		for row := (reach.lo.Y - largest.Y) >> shift; row <= reach.hi.Y>>shift; row++ {
			left, right := p.across(row<<shift, (row+1)<<shift+largest.Y)
			column := (left - largest.X) >> shift
			bucket, remaining := x.bucket(shift, column, row), uint32(min(right>>shift-column+1, fixed.Num(buckets)))
			for remaining > 0 {
				run := min(remaining, buckets-bucket)
				entries := x.entries[x.starts[bucket]:x.starts[bucket+run]]
				for i := range entries {
					// One branch for the five tests, since each is hard to predict.
					e := &entries[i]
					if c := &e.covered; (c.right-rounded.left)|(rounded.right-c.left)|(c.bottom-rounded.top)|(rounded.bottom-c.top)|(e.body-first) >= 0 {
						near.add(e.body)
						found++
					}
				}
				// The search is repeated for each full set of candidates.
				if looked += 2 + len(entries); int64(looked)*int64(1+found/len(near.bodies)) > int64(len(x.entries))+64 {
					return false
				}
				bucket, remaining = 0, remaining-run
			}
		}
	}
	return true
}
