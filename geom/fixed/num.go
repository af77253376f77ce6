package fixed

import (
	"fmt"
	"math"
	"math/bits"
)

// Num is a number with 32 bits before the point and 32 after it.
type Num int64

// Constants that every calculation needs, and the ends of the range.
const (
	One  Num = 1 << 32
	Half Num = One / 2
	Pi   Num = 13493037705
	Max  Num = math.MaxInt64
	Min  Num = math.MinInt64
)

// Integer is any of Go's integer types.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int returns the whole number n.
func Int[T Integer](n T) Num { return Num(n) << 32 }

// Ratio returns a/b. Both may be as large as an int64.
func Ratio[T Integer](a, b T) Num { return Num(a).Div(Num(b)) }

// FromFloat returns the Num nearest to f, or 0 for NaN. The same f gives the
// same Num everywhere, so it is safe on constants and on numbers read from a
// file, but not on the result of floating-point arithmetic.
func FromFloat(f float64) Num {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= 1<<31:
		return Max
	case f <= -1<<31:
		return Min
	}
	return Num(math.Round(f * (1 << 32)))
}

// Float returns a as a float64, for drawing.
func (a Num) Float() float64 { return float64(a) / (1 << 32) }

// Mul returns a × b.
func (a Num) Mul(b Num) Num {
	// Three 64-bit products keep this small enough that Vec.Scale inlines too. A signed 128-bit product would not.
	return a*(b>>32) + (a>>32)*Num(uint32(b)) + Num((uint64(uint32(a))*uint64(uint32(b))+1<<31)>>32)
}

// Times returns a × n.
func (a Num) Times(n int) Num { return a * Num(n) }

// Div returns a / b.
func (a Num) Div(b Num) Num {
	if a == 0 {
		return 0
	}
	n, d := a.magnitude(), b.magnitude()
	lo, carry := bits.Add64(n<<32, d/2, 0)
	quotient := uint64(math.MaxUint64)
	if hi := n>>32 + carry; hi < d {
		quotient, _ = bits.Div64(hi, lo, d)
	}
	if (a < 0) != (b < 0) {
		return -Num(min(quotient, 1<<63))
	}
	return saturate(quotient)
}

// Floor returns the greatest whole number that is not above a.
func (a Num) Floor() int { return int(a >> 32) }

// Ceil returns the least whole number that is not below a, up to 2³¹-1.
func (a Num) Ceil() int { return (min(a, Max-One) + One - 1).Floor() }

// Round returns the nearest whole number, up to 2³¹-1. Halves round away from zero.
func (a Num) Round() int { return (min(a, Max-Half) + Half + a>>63).Floor() }

// Abs returns a without its sign.
func (a Num) Abs() Num { return saturate(a.magnitude()) }

// Clamp returns the number from lo to hi that is nearest to a.
func (a Num) Clamp(lo, hi Num) Num { return max(lo, min(a, hi)) }

// Lerp returns the number that is the fraction t of the way from a to to.
func (a Num) Lerp(to, t Num) Num { return a + (to - a).Mul(t) }

// String returns the shortest decimal whose nearest Num is a.
func (a Num) String() string {
	sign := ""
	if a < 0 {
		sign = "-"
	}
	whole, fraction := a.magnitude()>>32, Num(uint32(a.magnitude()))
	if fraction == 0 {
		return fmt.Sprintf("%s%d", sign, whole)
	}
	// Ten digits are finer than a unit, so the search ends by then.
	for digits, scale := 1, Num(10); ; digits, scale = digits+1, scale*10 {
		if decimals := fraction.Mul(scale); decimals.Div(scale) == fraction {
			return fmt.Sprintf("%s%d.%0*d", sign, whole, digits, int64(decimals))
		}
	}
}

// magnitude is the absolute value in a type that has room for that of Min.
func (a Num) magnitude() uint64 { return uint64((a ^ a>>63) - a>>63) }

// withSignOf returns a, negated if b is negative.
func (a Num) withSignOf(b Num) Num { return (a ^ b>>63) - b>>63 }

func saturate(units uint64) Num { return Num(min(units, math.MaxInt64)) }
