package collide

import (
	"math/bits"

	"github.com/escapement/escapement/geom/fixed"
)

// The limits that the package's documentation explains.
const (
	slop        = fixed.One >> 12 // the overlap that counts as touching
	rounding    = 4               // units that a dot product may be out by
	maxPosition = fixed.One << 27
	maxMove     = fixed.One << 29
	maxReach    = fixed.One << 14 // of a circle or polygon
)

// A fraction is a part of a move, from 0 to whole. It has 62 bits, so that it picks out every unit of the longest move.
type fraction int64

const whole fraction = 1 << 62

// fractionOf returns part/total, kept between 0 and whole.
func fractionOf(part, total fixed.Num) fraction {
	switch {
	case part <= 0:
		return 0
	case part >= total:
		return whole
	}
	quotient, _ := bits.Div64(uint64(part)>>2, uint64(part)<<62, uint64(total))
	return fraction(quotient)
}

// of returns that part of n, rounded to the nearest unit.
func (f fraction) of(n fixed.Num) fixed.Num {
	hi, lo := bits.Mul64(uint64(f), uint64(n.Abs())<<2)
	if n < 0 {
		return -fixed.Num(hi + lo>>63)
	}
	return fixed.Num(hi + lo>>63)
}

func (f fraction) along(v fixed.Vec) fixed.Vec { return fixed.Vec{X: f.of(v.X), Y: f.of(v.Y)} }

func negated(v fixed.Vec) fixed.Vec { return fixed.Vec{X: -v.X, Y: -v.Y} }

// tangent returns a normal turned a quarter clockwise: for a floor, it points right.
func tangent(normal fixed.Vec) fixed.Vec { return fixed.Vec{X: -normal.Y, Y: normal.X} }

// project returns the part of v that runs along a surface.
func project(v, normal fixed.Vec) fixed.Vec { return tangent(normal).Scale(tangent(normal).Dot(v)) }

func opposite(a, b fixed.Num) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// floorDiv divides by a size above zero and rounds down.
func floorDiv(n, size fixed.Num) int64 {
	switch {
	case size&(size-1) == 0: // as most cells are
		return int64(n >> (bits.TrailingZeros64(uint64(size)) & 63))
	case n < 0:
		return int64((n+1)/size - 1)
	}
	return int64(n / size)
}
