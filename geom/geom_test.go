package geom_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/escapement/escapement/geom"
)

func Example() {
	button := geom.Around(geom.V(320, 180), geom.V(100, 20))
	fmt.Println(button, button.Contains(geom.V(300, 175)))
	// Output: {270 170 100 20} true
}

func TestVectorArithmetic(t *testing.T) {
	v := geom.V(3, 4)
	for name, c := range map[string][2]geom.Vec{
		"Unit":            {v.Unit(), geom.V(0.6, 0.8)},
		"Unit of zero":    {geom.Vec{}.Unit(), {}},
		"Lerp":            {v.Lerp(geom.V(7, 0), 0.25), geom.V(4, 3)},
		"turns clockwise": {v.Rotate(math.Pi / 2), geom.V(-4, 3)},
		"Polar and Angle": {geom.Polar(5, v.Angle()), v},
		"Len and Dot":     {geom.V(v.Len(), v.Dot(geom.V(2, -1))), geom.V(5, 2)},
	} {
		if !(math.Hypot(c[0].X-c[1].X, c[0].Y-c[1].Y) < 1e-12) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestRectOwnsItsTopAndLeftEdgesOnly(t *testing.T) {
	r := geom.R(1, 2, 4, 6)
	if !r.Contains(r.Min()) || r.Contains(geom.V(5, 3)) || r.Contains(geom.V(2, 8)) {
		t.Error("Contains has the wrong edges")
	}
	if r.Overlaps(r.Move(geom.V(4, 0))) || !r.Overlaps(r.Move(geom.V(3, 5))) {
		t.Error("touching is not overlapping, but sharing a corner's area is")
	}
}

func TestRectArithmetic(t *testing.T) {
	r := geom.R(1, 2, 4, 6)
	for name, c := range map[string][2]geom.Rect{
		"Intersect":       {r.Intersect(geom.R(3, 0, 9, 5)), geom.R(3, 2, 2, 3)},
		"Intersect, none": {r.Intersect(geom.R(9, 9, 1, 1)), {}},
		"Inset":           {r.Inset(1), geom.R(2, 3, 2, 4)},
		"Around":          {geom.Around(r.Center(), r.Size()), r},
		"Max":             {geom.Around(r.Max(), geom.Vec{}), geom.R(5, 8, 0, 0)},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}
