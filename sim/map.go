package sim

import (
	"iter"

	"github.com/escapement/escapement/internal/plain"
)

// Map is a map that a world can hold: it is plain, and keeps its keys in the order in which they were added. The zero value
// is empty and ready to use. Any number of jobs may read one at once.
//
// Like a slice, a Map shares its memory with a copy that is made by assignment: after changing one, do not use the other.
type Map[K comparable, V any] struct {
	table plain.Table[K, V]
}

// Len returns the number of keys.
func (m *Map[K, V]) Len() int { return m.table.Len() }

// Get returns a key's value, or zero and false if the map does not have the key.
func (m *Map[K, V]) Get(key K) (value V, ok bool) {
	if found := m.table.Find(key); found != nil {
		return *found, true
	}
	return value, false
}

// Has reports whether the map has a key.
func (m *Map[K, V]) Has(key K) bool { return m.table.Find(key) != nil }

// Set gives a key a value. A new key goes last, and one that is already there keeps its place.
func (m *Map[K, V]) Set(key K, value V) { m.table.Set(key, value) }

// Delete removes a key, if the map has it.
func (m *Map[K, V]) Delete(key K) { m.table.Delete(key) }

// Clear removes every key, and keeps the memory for new ones.
func (m *Map[K, V]) Clear() { m.table.Clear() }

// All yields the keys and their values in order. The loop may change the map: it does not visit a key that it adds, or
// one that it deletes before that key's turn.
func (m *Map[K, V]) All() iter.Seq2[K, V] { return m.table.Each }

// Set is a [Map] with keys and no values.
type Set[K comparable] struct {
	table plain.Table[K, struct{}]
}

// Len returns the number of keys.
func (s *Set[K]) Len() int { return s.table.Len() }

// Has reports whether the set has a key.
func (s *Set[K]) Has(key K) bool { return s.table.Find(key) != nil }

// Add puts a key last, unless the set already has it.
func (s *Set[K]) Add(key K) { s.table.Set(key, struct{}{}) }

// Delete removes a key, if the set has it.
func (s *Set[K]) Delete(key K) { s.table.Delete(key) }

// Clear removes every key, and keeps the memory for new ones.
func (s *Set[K]) Clear() { s.table.Clear() }

// All yields the keys in order. The loop may change the set, as in [Map.All].
func (s *Set[K]) All() iter.Seq[K] {
	return func(yield func(K) bool) {
		s.table.Each(func(key K, _ struct{}) bool { return yield(key) })
	}
}
