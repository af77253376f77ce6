// Package fixed is arithmetic that gives the same bits on every CPU, for rules
// that must replay anywhere. Floating point cannot promise that: compilers fuse
// a*b+c on some machines, and math.Sin differs between them.
//
// A [Num] is an int64 that counts units of 2⁻³², so it spans about ±2.1 billion
// in steps of 0.000 000 000 23. Go's own +, -, comparisons, min and max work on
// it, as do * and / by a plain constant:
//
//	const speed = 200 * fixed.One
//	const drag = fixed.One / 10
//
// To multiply or divide two Nums, use [Num.Mul] and [Num.Div]. Note that a bare
// constant counts units: x + 1 adds 2⁻³², and x + fixed.One adds one.
//
// # Accuracy
//
// Mul, Div, Ratio and FromFloat round to the nearest unit. Sqrt and Len round
// down. Sin, Cos, Atan2 and Unit are within one unit of the true value; for
// angles beyond a million radians, Sin and Cos are within three.
//
// # Overflow
//
// Nothing here panics. Int, Mul and Times wrap around, as + and - do, and so
// does whatever is built from them. Div, Ratio, FromFloat, Abs, Len and LenSq
// stop at [Min] and [Max]. Dividing by zero gives Max, Min or 0, by the sign of
// the dividend, and the square root of a negative number is 0.
//
// The exact results are part of the package's contract, since replays depend on them.
package fixed
