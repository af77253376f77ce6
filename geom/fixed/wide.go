package fixed

import "math/bits"

// wide is an unsigned 128-bit integer: room for the exact square of any Num.
type wide struct{ hi, lo uint64 }

func square(n uint64) wide {
	hi, lo := bits.Mul64(n, n)
	return wide{hi, lo}
}

func (w wide) add(x wide) wide {
	lo, carry := bits.Add64(w.lo, x.lo, 0)
	return wide{w.hi + x.hi + carry, lo}
}

func (w wide) less(x wide) bool { return w.hi < x.hi || w.hi == x.hi && w.lo < x.lo }

// normalize returns the top 64 bits of w × 4^shift, for the shift that sets one
// of its top two bits. w must not be zero.
func (w wide) normalize() (top uint64, shift uint) {
	if w.hi == 0 {
		zeros := uint(bits.LeadingZeros64(w.lo)) & 62
		return w.lo << zeros, 32 + zeros/2
	}
	zeros := uint(bits.LeadingZeros64(w.hi)) & 62
	return w.hi<<zeros | w.lo>>(64-zeros), zeros / 2
}

// Roots and series are worked out in "fine" numbers, with 62 bits after the
// point, so that only the last rounding shows in the result.
const fineOne = 1 << 62

func fineMul(a, b uint64) uint64 { return mulHigh(a, b) << 2 }

func fromFine(fine uint64) Num { return Num((fine + 1<<29) >> 30) }

func mulHigh(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}
