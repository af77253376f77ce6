package fixed

// Sqrt returns the square root of a, rounded down, or 0 if a is negative.
func (a Num) Sqrt() Num {
	if a < 0 {
		return 0
	}
	return Num(uint128{uint64(a) >> 32, uint64(a) << 32}.sqrt())
}

// sqrt returns the exact integer square root of w, which is at most 2¹²⁷.
func (w uint128) sqrt() uint64 {
	if w == (uint128{}) {
		return 0
	}
	top, shift := w.normalize()
	// x/√x is below 1, but its estimate might not be.
	root := min(mulHigh(top, inverseRoot(top)), fineOne-1) << 2 >> shift
	for w.less(square(root)) {
		root--
	}
	for !w.less(square(root + 1)) {
		root++
	}
	return root
}

// inverseRoot returns 1/√x as a fine number, for x = top/2⁶⁴ from ¼ to 1. It
// takes three of Newton's steps, which need no division, from an 8-bit guess.
func inverseRoot(top uint64) uint64 {
	y := uint64(rootGuesses[top>>56]) << 47
	for range 3 {
		y = mulHigh(y, 3*fineOne-fineMul(mulHigh(top, y), y)) << 1
	}
	return y
}

// rootGuesses[i] is 1/√x, with 15 bits after the point, for x = (i+½)/256.
var rootGuesses = func() (guesses [256]uint16) {
	y := uint64(1<<16 - 1)
	for i := uint64(64); i < 256; i++ {
		for y*y*(2*i+1) > 1<<39 {
			y--
		}
		guesses[i] = uint16(y)
	}
	return guesses
}()
