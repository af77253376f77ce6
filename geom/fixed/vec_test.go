package fixed_test

import (
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
)

func TestVectorArithmetic(t *testing.T) {
	v := fixed.V(3, -4)
	for name, c := range map[string][2]fixed.Vec{
		"Add":            {v.Add(fixed.V(1, 2)), fixed.V(4, -2)},
		"Sub":            {v.Sub(fixed.V(1, 2)), fixed.V(2, -6)},
		"Scale":          {v.Scale(-2 * fixed.One), fixed.V(-6, 8)},
		"Rotate":         {v.Rotate(fixed.Pi / 2), fixed.V(4, 3)},
		"Lerp":           {v.Lerp(fixed.V(5, 4), fixed.Half), fixed.V(4, 0)},
		"Limit, short":   {v.Limit(5 * fixed.One), v},
		"Limit, long":    {fixed.V(0, -1e9).Limit(2 * fixed.One), fixed.V(0, -2)},
		"Limit, below 0": {v.Limit(-fixed.One), {}},
		"FromVec":        {fixed.FromVec(geom.V(3, -4)), v},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
	if got := v.Dot(fixed.V(2, 1)); got != 2*fixed.One {
		t.Errorf("Dot: got %v, want 2", got)
	}
	if !v.Within(5*fixed.One, fixed.Vec{}) || v.Within(5*fixed.One-1, fixed.Vec{}) {
		t.Error("Within does not end exactly at the distance")
	}
}

func TestRectAgreesWithItsFloatingTwin(t *testing.T) {
	r := fixed.R(1, 2, 4, 3)
	for i := range 100 {
		s := fixed.Around(fixed.V(i%10-2, i/10-2), fixed.V(3, 2)).Move(fixed.V(1, 0)).Inset(fixed.Half)
		f := geom.Around(geom.V(float64(i%10-2), float64(i/10-2)), geom.V(3, 2)).Move(geom.V(1, 0)).Inset(0.5)
		if r.Intersect(s).Float() != r.Float().Intersect(f) || r.Overlaps(s) != r.Float().Overlaps(f) ||
			r.Contains(s.Center()) != r.Float().Contains(f.Center()) || s.Min().Add(s.Size()) != s.Max() {
			t.Errorf("%v and %v disagree against %v", s, f, r)
		}
	}
}
