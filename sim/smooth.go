package sim

import "github.com/escapement/escapement/geom/fixed"

// Smooth is a value in the world, usually a position, that drawing blends between ticks. It records when it jumps, so that
// after a teleport or a spawn it is not drawn sliding across the screen.
type Smooth[T comparable] struct {
	// Value is where it is. Change it through Set or Teleport.
	Value T

	// Blend takes two values for the same continuous motion if they have the same origin and count of jumps, and the later
	// has at least as many moves.
	origin       T
	jumps, moves uint32
}

// At returns a value that has just appeared at v.
func At[T comparable](v T) Smooth[T] { return Smooth[T]{Value: v, origin: v, jumps: 1} }

// Set moves to v. The first Set of a zero value is a jump.
func (s *Smooth[T]) Set(v T) {
	if s.jumps == 0 {
		s.Teleport(v)
		return
	}
	s.Value = v
	s.moves++
}

// Teleport jumps to v.
func (s *Smooth[T]) Teleport(v T) { *s = Smooth[T]{Value: v, origin: v, jumps: s.jumps + 1} }

// Blendable is a value that can be mixed with another, as fixed.Num and fixed.Vec can.
type Blendable[T any] interface {
	comparable
	Lerp(to T, t fixed.Num) T
}

// Blend returns the value to draw, the fraction alpha of the way from prev to
// cur. After a jump it is cur.
func Blend[T Blendable[T]](prev, cur Smooth[T], alpha float64) T {
	if prev.jumps != cur.jumps || prev.origin != cur.origin || prev.moves > cur.moves {
		return cur.Value
	}
	return prev.Value.Lerp(cur.Value, fixed.FromFloat(alpha))
}
