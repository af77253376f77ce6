package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

const brushSize = 48

// Every living thing is made of these two parts of one image, tinted and stretched.
var (
	disc = image.Rect(0, 0, brushSize, brushSize)
	cone = disc.Add(image.Pt(brushSize, 0))
)

// paintBrush shades both shapes as if lit from the upper left.
func paintBrush() image.Image {
	img := image.NewNRGBA(disc.Union(cone))
	for y := range brushSize {
		for x := range brushSize {
			p := geom.V(float64(x)+0.5, float64(y)+0.5).Scale(2.0 / brushSize).Sub(geom.V(1, 1))
			shade := func(inside float64) color.NRGBA {
				grey := uint8(255 * min(0.9-0.1*p.X-0.1*p.Y, 1))
				return gfx.Alpha(color.Gray{grey}, inside*brushSize/4)
			}
			img.SetNRGBA(x, y, shade(0.98-p.Len()))
			img.SetNRGBA(x+brushSize, y, shade(min((p.Y+1)/2-math.Abs(p.X), 0.98-p.Y)))
		}
	}
	return img
}

// brushSprite returns the disc or the cone as a centred sprite, with a size and a colour.
func brushSprite(part image.Rectangle, width, height float64, tint color.Color) gfx.Sprite {
	return gfx.Sprite{Source: part, Size: geom.V(width, height), Tint: tint, Centered: true}
}
