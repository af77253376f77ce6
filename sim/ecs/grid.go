package ecs

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
)

// Grid finds the entities near a point. Build it, then query it from any number of goroutines; it does not see later moves. It
// needs no bounds, and its memory depends on the number of entities, not on how far apart they are. Keep positions within a
// billion of zero, so that their differences fit a fixed.Num.
//
// A grid is part of the world, so a grid of things that never move needs building only once. If every step builds it before
// using it, tag its field `sim:"-"` so that it is not copied or saved.
type Grid struct {
	members []Neighbor // sorted by bucket, then by row
	starts  []uint32   // by bucket: its first member; then the number of members

	// Cells are 2^shift units wide. Buckets are a table of 2^columnBits by
	// 2^rowBits, over which the cells wrap around.
	shift, columnBits, rowBits uint8

	unsorted []Neighbor `sim:"-"`
}

// Neighbor is an entity as it was when its grid was built.
type Neighbor struct {
	Position fixed.Vec
	Entity   Entity
	Row      int32 // its place in the list that the grid was built from
}

// Build replaces the grid's content with entities, which is usually a column's
// [Column.Entities]. position is called once for each, with its row. cellSize is
// best near the usual search radius, and is rounded up to a power of two.
func (g *Grid) Build(cellSize fixed.Num, entities []Entity, position func(row int) fixed.Vec) {
	g.shift = uint8(bits.Len64(uint64(max(cellSize, fixed.One/256) - 1)))
	g.unsorted = g.unsorted[:0]
	for row, e := range entities {
		g.unsorted = append(g.unsorted, Neighbor{position(row), e, int32(row)})
	}
	g.sizeTable()

	// A counting sort: sizes, then ends, which become starts as the buckets fill from the back.
	buckets := 1 << (g.columnBits + g.rowBits)
	g.starts = slices.Grow(g.starts[:0], buckets+1)[:buckets+1]
	g.members = slices.Grow(g.members[:0], len(entities))[:len(entities)]
	clear(g.starts)
	for _, member := range g.unsorted {
		g.starts[g.bucketAt(member.Position)]++
	}
	for i := range buckets {
		g.starts[i+1] += g.starts[i]
	}
	for _, member := range slices.Backward(g.unsorted) {
		start := &g.starts[g.bucketAt(member.Position)]
		*start--
		g.members[*start] = member
	}
}

// sizeTable sizes the table to cover the members' bounding box, with at most four buckets for each member.
func (g *Grid) sizeTable() {
	g.columnBits, g.rowBits = 0, 0
	if len(g.unsorted) == 0 {
		return
	}
	lo, hi := g.unsorted[0].Position, g.unsorted[0].Position
	for _, member := range g.unsorted {
		p := member.Position
		lo, hi = fixed.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, fixed.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	g.columnBits = uint8(bits.Len64(uint64(hi.X>>g.shift - lo.X>>g.shift)))
	g.rowBits = uint8(bits.Len64(uint64(hi.Y>>g.shift - lo.Y>>g.shift)))
	for int(g.columnBits+g.rowBits) > bits.Len(uint(len(g.unsorted)))+1 {
		if g.columnBits > g.rowBits {
			g.columnBits--
		} else {
			g.rowBits--
		}
	}
}

func (g *Grid) bucketAt(p fixed.Vec) int { return g.bucket(int64(p.X>>g.shift), int64(p.Y>>g.shift)) }

func (g *Grid) bucket(column, row int64) int {
	return int(row&(1<<g.rowBits-1)<<g.columnBits | column&(1<<g.columnBits-1))
}

// Near yields the entities at most radius away from center, each once, including
// one that is right there. The order is the same for the same grid and question.
func (g *Grid) Near(center fixed.Vec, radius fixed.Num) iter.Seq[Neighbor] {
	return func(yield func(Neighbor) bool) {
		for search := g.search(center, fixed.Vec{X: radius, Y: radius}); search.rows > 0; {
			for _, member := range search.next() {
				if member.Position.Within(radius, center) && !yield(member) {
					return
				}
			}
		}
	}
}

// In is Near for the entities inside area.
func (g *Grid) In(area fixed.Rect) iter.Seq[Neighbor] {
	return func(yield func(Neighbor) bool) {
		for search := g.search(area.Center(), area.Size().Scale(fixed.Half)); search.rows > 0; {
			for _, member := range search.next() {
				if area.Contains(member.Position) && !yield(member) {
					return
				}
			}
		}
	}
}

// Nearest returns the entity other than except that is closest to center, if
// there is one within radius. Of equally close ones it takes the lowest row.
func (g *Grid) Nearest(center fixed.Vec, radius fixed.Num, except Entity) (nearest Neighbor, found bool) {
	best := radius
	for member := range g.Near(center, radius) {
		// A cheap test first, to avoid most square roots. Len rounds down, so best+1 keeps ties.
		if member.Entity == except || !member.Position.Within(min(best, fixed.Max-1)+1, center) {
			continue
		}
		if distance := member.Position.Sub(center).Len(); !found || distance < best || distance == best && member.Row < nearest.Row {
			nearest, best, found = member, distance, true
		}
	}
	return nearest, found
}

// A search walks the buckets under a box, each at most once, row by row.
type search struct {
	grid          *Grid
	column, row   int64 // the first cell of the current row
	columns, rows int64 // across, and still to go
	done          int64 // columns of the current row
}

func (g *Grid) search(center, reach fixed.Vec) search {
	if len(g.members) == 0 || reach.X < 0 || reach.Y < 0 {
		return search{}
	}
	s := search{grid: g}
	s.column, s.columns = g.cellRange(center.X, reach.X, g.columnBits)
	s.row, s.rows = g.cellRange(center.Y, reach.Y, g.rowBits)
	return s
}

// cellRange returns the cells within reach of center on one axis. It divides by 4 first, so that the sums cannot overflow.
func (g *Grid) cellRange(center, reach fixed.Num, tableBits uint8) (first, count int64) {
	first = int64(center>>2-reach>>2-1) >> (g.shift - 2)
	last := int64(center>>2+reach>>2+1) >> (g.shift - 2)
	return first, min(last-first+1, 1<<tableBits)
}

// next returns the members of the rest of the row, or of as much as lies before the table's edge.
func (s *search) next() []Neighbor {
	g, column := s.grid, s.column+s.done
	width := int64(1) << g.columnBits
	first, count := g.bucket(column, s.row), min(s.columns-s.done, width-column&(width-1))
	if s.done += count; s.done == s.columns {
		s.done, s.row, s.rows = 0, s.row+1, s.rows-1
	}
	return g.members[g.starts[first]:g.starts[first+int(count)]]
}
