package gfx_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

var (
	black = gfx.Hex(0x000000)
	white = gfx.Hex(0xffffff)
	red   = gfx.Hex(0xff0000)
	green = gfx.Hex(0x00ff00)
	blue  = gfx.Hex(0x0000ff)
)

// screen is a device that a test draws on and looks at.
type screen struct {
	*gfx.Device
	backend *raster.Backend
	t       testing.TB
}

func newScreen(t testing.TB, w, h float64) screen {
	b := raster.New()
	d := gfx.NewDevice(b, gfx.Config{Size: geom.V(w, h)})
	t.Cleanup(func() {
		if d.Close(); b.Stats().Textures != 0 {
			t.Errorf("%d textures outlived the device", b.Stats().Textures)
		}
	})
	return screen{d, b, t}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s screen) frame(draw func(*gfx.Canvas)) {
	s.t.Helper()
	draw(s.Begin())
	if err := s.End(); err != nil {
		s.t.Fatal(err)
	}
}

func (s screen) shot(draw func(*gfx.Canvas)) picture {
	s.t.Helper()
	s.frame(draw)
	return picture{must(s.Screenshot()), s.t}
}

func (s screen) image(src image.Image) *gfx.Image { return must(s.NewImage(src, gfx.ImageOptions{})) }

// sprite returns a drawing of img at the origin.
func sprite(img *gfx.Image, s gfx.Sprite) func(*gfx.Canvas) {
	return func(c *gfx.Canvas) { c.Sprite(img, geom.Vec{}, s) }
}

type picture struct {
	*image.NRGBA
	t testing.TB
}

func (p picture) want(x, y int, want color.NRGBA) {
	p.t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	if got := p.NRGBAAt(x, y); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		p.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

// ink returns the box around all that is not black, how many pixels' worth of red
// there is, and how many pixels have only part of it.
func (p picture) ink() (box image.Rectangle, area float64, soft int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			c := p.NRGBAAt(x, y)
			if c != black {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
			if area += float64(c.R) / 255; c.R > 0 && c.R < 255 {
				soft++
			}
		}
	}
	return box, area, soft
}

func filled(w, h int, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetNRGBA(i%w, i/w, c)
	}
	return img
}

// quarters is red and green over blue and white, each n pixels square.
func quarters(n int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 2*n, 2*n))
	for i := range 4 * n * n {
		x, y := i%(2*n), i/(2*n)
		img.SetNRGBA(x, y, [2][2]color.NRGBA{{red, green}, {blue, white}}[y/n][x/n])
	}
	return img
}
