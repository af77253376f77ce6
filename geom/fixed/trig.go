package fixed

import "math/bits"

// A phase is an angle as a fraction of a whole turn, which is 2⁶⁴.
const (
	quarterTurn    = 1 << 62
	phasePerRadian = 2935890503282001226 // 2⁶⁴ / 2π
	finePi         = 14488038916154245685
)

// Sin returns the sine of a, in radians.
func (a Num) Sin() Num { return sine(a.phase()).withSignOf(a) }

// Cos returns the cosine of a, in radians.
func (a Num) Cos() Num { return sine(a.phase() + quarterTurn) }

// phase returns the magnitude of a, less any whole turns.
func (a Num) phase() uint64 {
	hi, lo := bits.Mul64(a.magnitude(), phasePerRadian)
	return hi<<32 | lo>>32
}

// sine folds the phase into the first quadrant and sums the Taylor series there.
func sine(phase uint64) Num {
	folded := Num(phase << 1).magnitude()
	x := mulHigh(folded, finePi)
	xx := fineMul(x, x)
	sum := uint64(fineOne / 1307674368000)
	sum = fineOne/6227020800 - fineMul(xx, sum)
	sum = fineOne/39916800 - fineMul(xx, sum)
	sum = fineOne/362880 - fineMul(xx, sum)
	sum = fineOne/5040 - fineMul(xx, sum)
	sum = fineOne/120 - fineMul(xx, sum)
	sum = fineOne/6 - fineMul(xx, sum)
	sum = fineOne - fineMul(xx, sum)
	return fromFine(fineMul(x, sum)).withSignOf(Num(phase))
}

// Atan2 returns the direction of the point (x, y) in radians, from -Pi to Pi.
// That of (0, 0) is 0.
func Atan2(y, x Num) Num {
	if x == 0 && y == 0 {
		return 0
	}
	rise, run := y.magnitude(), x.magnitude()
	angle := octantAngle(min(rise, run), max(rise, run))
	if rise > run {
		angle = finePi/2 - angle
	}
	if x < 0 {
		angle = finePi - angle
	}
	return fromFine(angle).withSignOf(y)
}

// octantAngle returns atan(rise/run) as a fine number, for rise ≤ run.
func octantAngle(rise, run uint64) uint64 {
	if run >= 1<<62 {
		rise, run = rise/4, run/4 // room for the sums below
	}
	if rise*2 <= run {
		return atanSeries(rise, run)
	}
	// The series is slow near the diagonal, so measure back from there.
	return finePi/4 - atanSeries(run-rise, run+rise)
}

// atanSeries sums the Taylor series of atan(rise/run), for a slope of at most ½.
func atanSeries(rise, run uint64) uint64 {
	terms := [...]uint64{
		fineOne / 31, fineOne / 29, fineOne / 27, fineOne / 25, fineOne / 23, fineOne / 21,
		fineOne / 19, fineOne / 17, fineOne / 15, fineOne / 13, fineOne / 11, fineOne / 9,
		fineOne / 7, fineOne / 5, fineOne / 3, fineOne,
	}
	slope, _ := bits.Div64(rise, 0, run)
	squared := mulHigh(slope, slope)
	var sum uint64
	for _, term := range &terms {
		sum = term - mulHigh(squared, sum)
	}
	return mulHigh(slope, sum)
}
