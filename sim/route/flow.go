package route

import (
	"iter"
	"math"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
)

// Flow makes flow fields, and remembers the last. Ask it in every tick: the field is made again only if the grid, the cells
// or the limit have changed. The zero value is ready to use.
type Flow struct {
	// Limit, if above zero, leaves out the cells whose way costs more.
	Limit fixed.Num

	field *Field `sim:"-"`
}

// Field holds the cheapest way between every cell and the nearest goal or start. It is valid until its [Flow] is next
// asked, and cannot be kept in a world. Any number of jobs may read it at once.
type Field struct {
	explorer explorer
	grid     Grid
	starts   []Cell
}

// Toward returns the field for walking to the nearest of goals. A goal may be a wall, such as a building, which then costs 1 to enter.
func (f *Flow) Toward(g *Grid, goals ...Cell) *Field { return f.update(g, true, goals) }

// From returns the field for walking away from starts. With a Limit, its cells are those that a piece can reach in its turn.
func (f *Flow) From(g *Grid, starts ...Cell) *Field { return f.update(g, false, starts) }

func (f *Flow) update(g *Grid, backward bool, starts []Cell) *Field {
	q := question{backward: backward, limit: maxCost}
	if f.Limit > 0 && f.Limit < fixed.Int(maxCost/straight) {
		// A Cost is rounded down, so this is the highest whose Cost is within the limit.
		q.limit = uint32((f.Limit + 1).Times(straight).Ceil() - 1)
	}
	if f.field == nil {
		f.field = new(Field)
	}
	field := f.field
	if field.grid.update(g) || field.explorer.question != q || !slices.Equal(field.starts, starts) {
		field.starts = append(field.starts[:0], starts...)
		field.explorer.start(g, q, starts...)
		field.explorer.run(g, math.MaxInt64)
	}
	return field
}

// Next returns the neighbour of c that leads to the nearest goal or start. At one of those, or with no way to one, it returns c and false.
func (f *Field) Next(c Cell) (Cell, bool) { return f.explorer.back(c) }

// Cost returns the cost of the way between c and the nearest goal or start, and whether there is one.
func (f *Field) Cost(c Cell) (fixed.Num, bool) {
	if known := f.explorer.markAt(c); known != unreached {
		return known.cost(), true
	}
	return 0, false
}

// All yields each cell that has a way, with its cost, by rows.
func (f *Field) All() iter.Seq2[Cell, fixed.Num] {
	return func(yield func(Cell, fixed.Num) bool) {
		l := f.grid.layout
		for i, known := range f.explorer.marks[:len(f.grid.costs)] {
			if known != unreached && !yield(Cell{l.corner.X + int32(i)%l.width, l.corner.Y + int32(i)/l.width}, known.cost()) {
				return
			}
		}
	}
}
