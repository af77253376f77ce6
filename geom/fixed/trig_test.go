package fixed_test

import (
	"math"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
)

func unitsApart(got fixed.Num, want float64) float64 { return math.Abs(got.Float()-want) * (1 << 32) }

func TestSinAndCosKeepTheirStatedAccuracy(t *testing.T) {
	for _, angle := range samples() {
		allowed := 1.0
		if angle.Abs() > 1e6*fixed.One {
			angle &^= 1<<11 - 1 // so that a float64 holds it exactly
			allowed = 3
		}
		sin, cos := math.Sincos(angle.Float())
		if unitsApart(angle.Sin(), sin) > allowed || unitsApart(angle.Cos(), cos) > allowed {
			t.Fatalf("at %v: got %v and %v, want %v and %v", angle, angle.Sin(), angle.Cos(), sin, cos)
		}
	}
}

func TestRightAnglesAreExact(t *testing.T) {
	for angle, want := range map[fixed.Num]fixed.Vec{
		0: fixed.V(1, 0), fixed.Pi / 2: fixed.V(0, 1), fixed.Pi: fixed.V(-1, 0), -fixed.Pi / 2: fixed.V(0, -1),
	} {
		if got := fixed.Polar(fixed.One, angle); got != want || want.Angle() != angle {
			t.Errorf("%v points along %v, and %v has the angle %v", angle, got, want, want.Angle())
		}
	}
}

func TestDirectionsAreWithinOneUnitAtAnyLength(t *testing.T) {
	eachPair(func(x, y fixed.Num) {
		v := fixed.Vec{X: x, Y: y}
		if want := math.Atan2(y.Float(), x.Float()); unitsApart(v.Angle(), want) > 1 {
			t.Fatalf("%v.Angle() = %v, want %v", v, v.Angle(), want)
		}
		if got, want := v.Unit(), v.Float().Unit(); unitsApart(got.X, want.X) > 1 || unitsApart(got.Y, want.Y) > 1 {
			t.Fatalf("%v.Unit() = %v, want %v", v, got, want)
		}
	})
}
