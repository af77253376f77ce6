package fixed

import "math/bits"

// uint128 is an unsigned 128-bit integer: room for the exact square of any Num.
type uint128 struct{ hi, lo uint64 }

func square(n uint64) uint128 {
	hi, lo := bits.Mul64(n, n)
	return uint128{hi, lo}
}

func (w uint128) add(x uint128) uint128 {
	lo, carry := bits.Add64(w.lo, x.lo, 0)
	return uint128{w.hi + x.hi + carry, lo}
}

func (w uint128) less(x uint128) bool { return w.hi < x.hi || w.hi == x.hi && w.lo < x.lo }

// normalize returns the top 64 bits of w × 4^shift, for the shift that sets one
// of its top two bits. w must not be zero.
func (w uint128) normalize() (top uint64, shift uint) {
	if w.hi == 0 {
		zeros := uint(bits.LeadingZeros64(w.lo)) & 62
		return w.lo << zeros, 32 + zeros/2
	}
	zeros := uint(bits.LeadingZeros64(w.hi)) & 62
	return w.hi<<zeros | w.lo>>(64-zeros), zeros / 2
}

// Roots and series are worked out in "fine" numbers, which have 62 bits after the point, so only the last rounding shows.
const fineOne = 1 << 62

func fineMul(a, b uint64) uint64 { return mulHigh(a, b) << 2 }

func fromFine(fine uint64) Num { return Num((fine + 1<<29) >> 30) }

func mulHigh(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}
