package ecs

import (
	"fmt"
	"iter"
)

// Entity is the ID of one thing. It is never reused, and the zero Entity is never alive. Entities can be compared, and stored
// in components.
type Entity struct{ index, generation uint32 }

// Index returns the entity's slot: a small number that no other living entity has, though a later one may. Use it to index
// tables outside the world, such as cached geometry, and store the Entity there too, to notice when the slot is reused.
func (e Entity) Index() int { return int(e.index) }

// String returns the slot and how often it has been used, as in "7#2", or "nobody".
func (e Entity) String() string {
	if e == (Entity{}) {
		return "nobody"
	}
	return fmt.Sprintf("%d#%d", e.index, e.generation/2+1)
}

// Entities hands out entities, and knows which are alive.
type Entities struct {
	generations []uint32 // by slot; odd while it is in use
	free        []uint32
	despawned   []Entity // since the last Sweep
	alive       uint32
}

// Spawn returns a new entity, with no components.
func (all *Entities) Spawn() Entity {
	index := uint32(len(all.generations))
	if last := len(all.free) - 1; last >= 0 {
		index, all.free = all.free[last], all.free[:last]
	} else {
		all.generations = append(all.generations, 0)
	}
	all.generations[index]++
	all.alive++
	return Entity{index, all.generations[index]}
}

// Despawn ends e's life, and reports whether it was alive. Its components stay
// where they are until [Entities.Sweep], so it is safe in the middle of any loop.
func (all *Entities) Despawn(e Entity) bool {
	if !all.Alive(e) {
		return false
	}
	all.generations[e.index]++
	all.despawned = append(all.despawned, e)
	all.alive--
	return true
}

// A Remover is anything that holds components: a *[Column] of any type.
type Remover interface {
	// Remove drops what is held for the entity, and reports whether there was anything.
	Remove(Entity) bool
}

// Sweep removes the despawned entities from columns, and frees their slots. Call
// it once at the end of a tick, with every column of the world.
func (all *Entities) Sweep(columns ...Remover) {
	for _, e := range all.despawned {
		for _, column := range columns {
			column.Remove(e)
		}
		if all.generations[e.index] != 0 { // a slot whose generation has overflowed is never reused
			all.free = append(all.free, e.index)
		}
	}
	all.despawned = all.despawned[:0]
}

// Alive reports whether e has been spawned and not despawned.
func (all *Entities) Alive(e Entity) bool {
	return e.generation%2 == 1 && uint(e.index) < uint(len(all.generations)) && all.generations[e.index] == e.generation
}

// Len returns how many entities are alive.
func (all *Entities) Len() int { return int(all.alive) }

// All yields the living entities, in the order of their slots.
func (all *Entities) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for index := range len(all.generations) {
			if generation := all.generations[index]; generation%2 == 1 && !yield(Entity{uint32(index), generation}) {
				return
			}
		}
	}
}
