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
		// Runs of rows that line up are walked as plain slices, which is what
		// makes a join as quick as a bare loop.
		for i := lo; i < min(hi, len(a.values)); {
			j, n := b.owners.matchingRows(&a.owners, i, hi)
			entities, as, bs := a.owners.entities[i:][:n], a.values[i:][:n], b.values[j:][:n]
			edits, k := a.owners.edits+b.owners.edits, uint(0)
			for ; k < uint(len(as)) && a.owners.edits+b.owners.edits == edits; k++ {
				if !yield(Row2[A, B]{entities[k], &as[k], &bs[k]}) {
					return
				}
			}
			i += max(int(k), 1)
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
		for i := lo; i < min(hi, len(a.values)); {
			j, n := b.owners.matchingRows(&a.owners, i, hi)
			l, n := c.owners.matchingRows(&a.owners, i, i+n)
			entities, as, bs, cs := a.owners.entities[i:][:n], a.values[i:][:n], b.values[j:][:n], c.values[l:][:n]
			edits, k := a.owners.edits+b.owners.edits+c.owners.edits, uint(0)
			for ; k < uint(len(as)) && a.owners.edits+b.owners.edits+c.owners.edits == edits; k++ {
				if !yield(Row3[A, B, C]{entities[k], &as[k], &bs[k], &cs[k]}) {
					return
				}
			}
			i += max(int(k), 1)
		}
	}
}
