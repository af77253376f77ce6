package collide

import (
	"cmp"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// Kind says how a body or a tile treats what runs into it.
type Kind uint8

// The kinds.
const (
	Solid  Kind = iota // stops everything
	OneWay             // stops only what comes down on it
	Ladder             // can be climbed, and its top is one-way
	Sensor             // stops nothing, but is reported
	Empty              // is not there
)

// Layers is a set of up to 32 groups of bodies and tiles. A title names them with 1 << iota.
type Layers uint32

// Body is a shape at a position. It is a plain value, so it can be part of a world.
type Body struct {
	Position sim.Smooth[fixed.Vec]
	// Moved is how far it has come in this step. A body carries and pushes movers by that much. [Body.MoveTo] sets it.
	Moved fixed.Vec

	Kind Kind
	// Layers are those that it is in. None means the first.
	Layers Layers
	// Ignores are the layers that it passes through. Two things meet unless one ignores all the other's layers.
	Ignores Layers
	// ID is for the title to choose. Bodies with the same ID never meet, unless it is 0.
	ID uint32

	Shape Shape
}

// MoveTo puts b at position, whatever is in the way. Call it once in every step, even to stand still, before the movers move.
// A body that has had no Position appears there, with no Moved.
func (b *Body) MoveTo(position fixed.Vec) {
	b.Moved = position.Sub(b.Position.Value)
	if b.Position == (sim.Smooth[fixed.Vec]{}) { // it was nowhere
		b.Moved = fixed.Vec{}
	}
	b.Position.Set(position)
}

// Bounds returns the smallest upright rectangle that holds b.
func (b *Body) Bounds() fixed.Rect { return b.bounds().rect() }

// Overlap reports whether b overlaps other, and how. It looks only at their shapes and positions. The hit's Body is 0.
func (b *Body) Overlap(other *Body) (Hit, bool) {
	var c crossing
	if !c.cast(&b.Shape, b.Position.Value.Sub(other.Position.Value), fixed.Vec{}, &other.Shape) {
		return Hit{}, false
	}
	return other.obstacle(0).hit(&other.Shape, b, b.Position.Value, fixed.Vec{}, &c.impact), true
}

func (b *Body) bounds() area { return b.Shape.bounds().move(b.Position.Value) }

// covered returns all that b has covered in this step.
func (b *Body) covered() area { return b.bounds().stretch(negated(b.Moved)) }

func (b *Body) ignores(layers Layers) bool { return cmp.Or(layers, 1)&^b.Ignores == 0 }

func (b *Body) meets(other *Body) bool {
	return other != b && other.Kind != Empty && !b.ignores(other.Layers) && !other.ignores(b.Layers) && (b.ID == 0 || b.ID != other.ID)
}

func (b *Body) obstacle(index int) obstacle {
	return obstacle{at: b.Position.Value, kind: b.Kind, body: index}
}
