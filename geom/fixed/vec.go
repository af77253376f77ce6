package fixed

import "github.com/escapement/escapement/geom"

// Vec is a point, an offset or a size. X grows to the right and Y downwards,
// so positive angles turn clockwise.
type Vec struct{ X, Y Num }

// V returns the vector of the whole numbers (x, y).
func V(x, y int) Vec { return Vec{Int(x), Int(y)} }

// FromVec returns the Vec nearest to v, with the same caution as [FromFloat].
func FromVec(v geom.Vec) Vec { return Vec{FromFloat(v.X), FromFloat(v.Y)} }

// Polar returns the vector of the given length that points along angle, in radians.
func Polar(length, angle Num) Vec { return Vec{angle.Cos(), angle.Sin()}.Scale(length) }

// Float returns v in floating point, for drawing.
func (v Vec) Float() geom.Vec { return geom.Vec{X: v.X.Float(), Y: v.Y.Float()} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v multiplied by k.
func (v Vec) Scale(k Num) Vec { return Vec{v.X.Mul(k), v.Y.Mul(k)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) Num { return v.X.Mul(w.X) + v.Y.Mul(w.Y) }

// Len returns the length of v, rounded down. It is exact however long or short v is.
func (v Vec) Len() Num { return saturate(v.squared().sqrt()) }

// LenSq returns the square of the length, rounded down, which is quicker than Len. Beyond a length of 46,340 it returns Max
// instead of overflowing, so that a long vector never compares as short.
func (v Vec) LenSq() Num {
	sum := v.squared()
	if sum.hi >= 1<<31 {
		return Max
	}
	return Num(sum.hi<<32 | sum.lo>>32)
}

// Within reports whether w is at most distance away from v. It is exact, and takes no root.
func (v Vec) Within(distance Num, w Vec) bool {
	return distance >= 0 && !square(uint64(distance)).less(v.Sub(w).squared())
}

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec) Unit() Vec {
	if v == (Vec{}) {
		return v
	}
	top, shift := v.squared().normalize()
	inverse := inverseRoot(top)
	return Vec{
		fromFine(mulHigh(v.X.magnitude()<<shift, inverse)).withSignOf(v.X),
		fromFine(mulHigh(v.Y.magnitude()<<shift, inverse)).withSignOf(v.Y),
	}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec) Limit(length Num) Vec {
	if v.Within(length, Vec{}) {
		return v
	}
	return v.Unit().Scale(max(length, 0))
}

// Angle returns the direction of v in radians, from -Pi to Pi.
func (v Vec) Angle() Num { return Atan2(v.Y, v.X) }

// Rotate returns v turned by angle, in radians.
func (v Vec) Rotate(angle Num) Vec {
	sin, cos := angle.Sin(), angle.Cos()
	return Vec{v.X.Mul(cos) - v.Y.Mul(sin), v.X.Mul(sin) + v.Y.Mul(cos)}
}

// Lerp returns the point that is the fraction t of the way from v to to.
func (v Vec) Lerp(to Vec, t Num) Vec { return v.Add(to.Sub(v).Scale(t)) }

func (v Vec) squared() uint128 { return square(v.X.magnitude()).add(square(v.Y.magnitude())) }
