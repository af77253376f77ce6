// Package ecs is an entity-component system. An entity is an ID, a component is a value attached to one, and a system is a loop
// over components. Components are kept in dense, typed columns that are plain values, so they are copied, hashed, saved and
// rewound with the rest of a world. There is no registry and no scheduler: a world has one [Entities] and a [Column] for each
// component, as ordinary fields.
//
//	type World struct {
//		Entities ecs.Entities
//		Position ecs.Column[fixed.Vec]
//		Velocity ecs.Column[fixed.Vec]
//	}
//
//	for row := range ecs.Join2(&w.Position, &w.Velocity) {
//		*row.A = row.A.Add(row.B.Scale(dt))
//	}
//
// An [Entity] is never used twice, so drawing finds the same one in the previous
// world with [Column.Get], and gets nil for one that has just been spawned.
// [Grid] finds neighbours, and [Detail] steps far entities less often.
//
// Every zero value is ready to use, and the order of iteration depends only on the calls that were made. Any number of
// goroutines may read at once, and write to the values of different rows. Adding and removing rows needs exclusive access.
package ecs

// Saves hold these types by the names of their fields, and replays by a hash of
// all of them in order. So no field may be added, renamed or moved, unless it is
// tagged sim:"-".
