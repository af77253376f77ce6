package gfx

import (
	"image"
	"image/color"
	"testing"
)

// The runs that bleed passes over are eight pixels long, so a dot is tried at every place in a few.
func TestADotBleedsIntoItsEightNeighboursWhereverItIs(t *testing.T) {
	for x := range 40 {
		img := image.NewNRGBA(image.Rect(0, 0, 40, 5))
		img.SetNRGBA(x, 2, color.NRGBA{R: 200, A: 9})
		bleed(img)
		for i := range 200 {
			at := image.Pt(i%40, i/40)
			if near := at.In(image.Rect(x-1, 1, x+2, 4)); near != (img.NRGBAAt(at.X, at.Y).R == 200) {
				t.Fatalf("with a dot at x = %d, %v is %v", x, at, img.NRGBAAt(at.X, at.Y))
			}
		}
	}
}
