package plain

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// Table is the hash table behind sim.Map. Its entries are plain data, in the order in which they were added. Its index is
// copied with them but never hashed or saved, and is built again whenever a Table is decoded.
//
// What happens to the entries must depend only on the entries, never on the index.
type Table[K comparable, V any] struct {
	entries []entry[K, V]
	added   uint64 // how many entries there have ever been
	index   tableIndex
}

// An entry is zero once it has been deleted.
type entry[K comparable, V any] struct {
	Key    K
	Value  V
	Serial uint64 // Table.added when it was added. By this a loop finds its place after entries have moved.
}

type tableIndex struct {
	// slots is searched by linear probing. Each is a position in the entries plus one, or 0 if it is empty.
	// Its length is zero or a power of two, and at most half of it is in use.
	slots    []uint32
	live     int    // entries that are not deleted
	rebuilds uint32 // tells a loop that entries may have moved
}

// indexed is a pointer to a Table. No type outside this package has the method.
type indexed interface{ reindex() }

// tableSeed differs between processes, which only the index can tell.
var tableSeed = maphash.MakeSeed()

// Len returns the number of keys.
func (t *Table[K, V]) Len() int { return t.index.live }

// Find returns a pointer to a key's value, or nil.
func (t *Table[K, V]) Find(key K) *V {
	if e, _ := t.search(key); e != nil {
		return &e.Value
	}
	return nil
}

// search returns the entry of a key. If there is none, it returns the slot that a new one should take.
func (t *Table[K, V]) search(key K) (found *entry[K, V], free *uint32) {
	slots := t.index.slots
	if len(slots) == 0 {
		return nil, nil
	}
	for at := maphash.Comparable(tableSeed, key); ; at++ {
		slot := &slots[at&uint64(len(slots)-1)]
		if *slot != 0 {
			if e := &t.entries[*slot-1]; e.Serial != 0 {
				if e.Key == key {
					return e, nil
				}
				continue
			}
		}
		// A deleted entry's slot is used again, or setting and deleting one key would make its search ever longer.
		if free == nil {
			free = slot
		}
		if *slot == 0 {
			return nil, free
		}
	}
}

// Set gives a key a value. A new key goes last.
func (t *Table[K, V]) Set(key K, value V) {
	e, free := t.search(key)
	if e != nil {
		e.Value = value
		return
	}
	t.added++
	t.entries = append(t.entries, entry[K, V]{key, value, t.added})
	if 2*len(t.entries) > len(t.index.slots) {
		t.reindex()
		return
	}
	*free = uint32(len(t.entries))
	t.index.live++
}

// Delete removes a key. Once over half of the entries are deleted ones, the rest are moved together.
func (t *Table[K, V]) Delete(key K) {
	e, _ := t.search(key)
	if e == nil {
		return
	}
	*e = entry[K, V]{}
	t.index.live--
	if 2*t.index.live < len(t.entries) {
		t.entries = slices.DeleteFunc(t.entries, func(e entry[K, V]) bool { return e.Serial == 0 })
		t.reindex()
	}
}

// Clear removes every key, and keeps the memory.
func (t *Table[K, V]) Clear() {
	clear(t.entries)
	t.entries = t.entries[:0]
	t.reindex()
}

// Each yields the keys that there were when it began, in order, except for those that are deleted before their turn.
func (t *Table[K, V]) Each(yield func(K, V) bool) {
	newest, yielded := t.added, uint64(0)
	for i := 0; i < len(t.entries); i++ {
		e := &t.entries[i]
		if e.Serial <= yielded {
			continue
		}
		yielded = e.Serial
		rebuilds := t.index.rebuilds
		if yielded > newest || !yield(e.Key, e.Value) {
			return
		}
		if rebuilds != t.index.rebuilds {
			i = -1
		}
	}
}

// reindex builds the index from the entries. Keys can be equal in a save whose key type has changed: the first is kept.
func (t *Table[K, V]) reindex() {
	size := 2 << bits.Len(uint(len(t.entries)))
	t.index = tableIndex{slots: slices.Grow(t.index.slots[:0], size)[:size], rebuilds: t.index.rebuilds + 1}
	clear(t.index.slots)
	for i := range t.entries {
		e := &t.entries[i]
		if e.Serial == 0 {
			continue
		}
		if earlier, free := t.search(e.Key); earlier != nil {
			*e = entry[K, V]{}
		} else {
			*free = uint32(i + 1)
			t.index.live++
		}
	}
}
