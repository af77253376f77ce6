package ecs

import "iter"

// Row2 is an entity with two of its components.
type Row2[A, B any] struct {
	Entity Entity
	A      *A
	B      *B
}

// Row3 is an entity with three of its components.
type Row3[A, B, C any] struct {
	Entity Entity
	A      *A
	B      *B
	C      *C
}

// Join2 yields the entities that are in both columns, in the order of a's rows,
// so it is quickest with the shorter column first. Rows added to a meanwhile
// are not visited.
func Join2[A, B any](a *Column[A], b *Column[B]) iter.Seq[Row2[A, B]] {
	return Join2Range(a, b, 0, len(a.values))
}

// Join2Range is Join2 for a's rows from lo up to but not including hi. Ranges
// that do not overlap share no component, so jobs can run them in parallel.
func Join2Range[A, B any](a *Column[A], b *Column[B], lo, hi int) iter.Seq[Row2[A, B]] {
	return func(yield func(Row2[A, B]) bool) {
		for i := lo; i < hi && i < len(a.values); i++ {
			j := b.owners.match(&a.owners, i)
			if j >= 0 && !yield(Row2[A, B]{a.owners.entities[i], &a.values[i], &b.values[j]}) {
				return
			}
		}
	}
}

// Join3 is [Join2] for three columns.
func Join3[A, B, C any](a *Column[A], b *Column[B], c *Column[C]) iter.Seq[Row3[A, B, C]] {
	return Join3Range(a, b, c, 0, len(a.values))
}

// Join3Range is [Join2Range] for three columns.
func Join3Range[A, B, C any](a *Column[A], b *Column[B], c *Column[C], lo, hi int) iter.Seq[Row3[A, B, C]] {
	return func(yield func(Row3[A, B, C]) bool) {
		for i := lo; i < hi && i < len(a.values); i++ {
			j, k := b.owners.match(&a.owners, i), c.owners.match(&a.owners, i)
			if j >= 0 && k >= 0 && !yield(Row3[A, B, C]{a.owners.entities[i], &a.values[i], &b.values[j], &c.values[k]}) {
				return
			}
		}
	}
}

// match returns the row of the entity that lead has in the given one, or -1.
func (o *owners) match(lead *owners, row int) int {
	if o.order == lead.order {
		return row
	}
	return o.row(lead.entities[row])
}
