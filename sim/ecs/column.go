package ecs

import "iter"

// Column holds one component for the entities that have it, packed into rows
// with no gaps. A new row goes at the end, and a removed one is replaced by the
// last. Pointers and slices that it returns last until a row is added or removed.
type Column[T any] struct {
	values []T
	owners owners
}

// Len returns the number of rows.
func (c *Column[T]) Len() int { return len(c.values) }

// Values returns the components by row, to read or change. Jobs split it into ranges.
func (c *Column[T]) Values() []T { return c.values[:len(c.values):len(c.values)] }

// Entities returns the owner of each row. Do not change it.
func (c *Column[T]) Entities() []Entity { return c.owners.entities[:len(c.values):len(c.values)] }

// Has reports whether e has the component.
func (c *Column[T]) Has(e Entity) bool { return c.owners.row(e) >= 0 }

// Get returns e's component, or nil. It takes constant time, also in another
// copy of the world, such as the previous one.
func (c *Column[T]) Get(e Entity) *T {
	if row := c.owners.row(e); row >= 0 {
		return &c.values[row]
	}
	return nil
}

// Set gives e the component, or replaces the one that it has. e must be alive,
// or despawned and not yet swept.
func (c *Column[T]) Set(e Entity, value T) {
	switch holder := c.owners.entityInSlot(e.index); {
	case e.generation == 0 || e.generation < holder.generation:
		return // the zero Entity, or a dead one whose slot has been reused: leave the new owner's row alone
	case holder == e:
		c.values[c.owners.row(e)] = value
	default:
		c.Remove(holder) // left behind if this column was not swept
		c.owners.add(e)
		c.values = append(c.values, value)
	}
}

// Remove takes the component from e, and reports whether it had one. In a loop
// over the column it makes the loop miss a row, so use [Column.RemoveIf] there.
func (c *Column[T]) Remove(e Entity) bool {
	row, last := c.owners.row(e), len(c.values)-1
	if row < 0 {
		return false
	}
	c.owners.remove(row)
	c.values[row] = c.values[last]
	clear(c.values[last:]) // or two rows would share the slices inside T
	c.values = c.values[:last]
	return true
}

// RemoveIf calls done once for each row, and removes those for which it returns true.
func (c *Column[T]) RemoveIf(done func(Entity, *T) bool) {
	for row := 0; row < len(c.values); {
		if e := c.owners.entities[row]; done(e, &c.values[row]) {
			c.Remove(e)
		} else {
			row++
		}
	}
}

// All yields each entity with its component, by row. Rows added meanwhile are not visited.
func (c *Column[T]) All() iter.Seq2[Entity, *T] { return c.Range(0, len(c.values)) }

// Range is All for the rows from lo up to but not including hi: one job's share.
func (c *Column[T]) Range(lo, hi int) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for row := lo; row < hi && row < len(c.values); row++ {
			if !yield(c.owners.entities[row], &c.values[row]) {
				return
			}
		}
	}
}
