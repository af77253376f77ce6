package gfx

import (
	"image"
	"image/color"
	"testing"
)

// The runs that bleed passes over are eight pixels long, so a dot is tried at every place in a few.
func TestADotBleedsIntoItsEightNeighboursWhereverItIs(t *testing.T) {
	const width = 43
	for x := range width {
		img := image.NewNRGBA(image.Rect(0, 0, width, 5))
		img.SetNRGBA(x, 2, color.NRGBA{R: 200, A: uint8(1 << (x % 8))})
		bleed(img)
		for i := range 5 * width {
			at := image.Pt(i%width, i/width)
			if near := at.In(image.Rect(x-1, 1, x+2, 4)); near != (img.NRGBAAt(at.X, at.Y).R == 200) {
				t.Fatalf("with a dot at x = %d, %v is %v", x, at, img.NRGBAAt(at.X, at.Y))
			}
		}
	}
}

func TestTheMoreOpaqueNeighbourGivesMoreOfItsColour(t *testing.T) {
	img := &image.NRGBA{Pix: []byte{200, 0, 0, 150, 9, 9, 9, 0, 0, 200, 0, 50}, Stride: 12, Rect: image.Rect(0, 0, 3, 1)}
	if bleed(img); img.NRGBAAt(1, 0) != (color.NRGBA{150, 50, 0, 0}) || img.NRGBAAt(0, 0).R != 200 {
		t.Errorf("the row is %v", img.Pix)
	}
}
