package gfx

import (
	"testing"

	"github.com/escapement/escapement/geom"
)

func TestDirectionAgreesWithSineAndCosine(t *testing.T) {
	for angle := -20.0; angle < 1e12; angle += 0.003 + max(angle-20, 0) {
		if miss := direction(angle).Sub(geom.Polar(1, angle)).Len(); miss > 1e-7 {
			t.Fatalf("at %v it is off by %v", angle, miss)
		}
	}
}
