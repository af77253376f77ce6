package raster

import (
	"errors"
	"image"
	"image/color"

	"github.com/escapement/escapement/gfx"
)

// texture holds its colours premultiplied by alpha if it is a target, and otherwise not.
type texture struct {
	gfx.TextureSpec
	backend  *Backend
	pix      []byte // made at first use
	freed    bool
	inQueue  bool // a queued request uses it, so a write must be queued too
	unneeded bool // while pruning: nothing later depends on its pixels
}

func (t *texture) pixels() []byte {
	if t.pix == nil {
		t.pix = make([]byte, 4*t.Size.X*t.Size.Y)
	}
	return t.pix
}

func (t *texture) row(y int) []byte { return t.pixels()[4*y*t.Size.X:][:4*t.Size.X] }

func (t *texture) Write(at image.Point, src *image.NRGBA) error {
	area := image.Rectangle{Max: src.Rect.Size()}.Add(at)
	if t.freed {
		return errFreed
	}
	if !area.In(image.Rectangle{Max: t.Size}) {
		return errors.New("raster: a write reaches outside its texture")
	}
	t.backend.stats.Written += 4 * int64(area.Dx()) * int64(area.Dy())
	if t.inQueue {
		t.backend.pending.addWrite(t, area, src)
	} else {
		t.write(area, src.Pix, src.Stride)
	}
	return nil
}

func (t *texture) write(area image.Rectangle, pix []byte, stride int) {
	for y := range area.Dy() {
		copy(t.row(area.Min.Y + y)[4*area.Min.X:], pix[y*stride:][:4*area.Dx()])
	}
}

func (t *texture) Free() {
	if !t.freed {
		t.freed = true
		t.backend.stats.Textures--
	}
}

func (t *texture) clear(c color.NRGBA) {
	pix := t.pixels()
	if len(pix) == 0 {
		return
	}
	r, g, b, _ := c.RGBA()
	pix[0], pix[1], pix[2], pix[3] = uint8(r>>8), uint8(g>>8), uint8(b>>8), c.A
	for n := 4; n < len(pix); n *= 2 {
		copy(pix[n:], pix[:n])
	}
}

func (t *texture) at(x, y int) rgba {
	p := t.pix[4*(min(max(y, 0), t.Size.Y-1)*t.Size.X+min(max(x, 0), t.Size.X-1)):][:4]
	return rgba{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// sample returns the colour at a point given in the texture's pixels.
func (t *texture) sample(u, v float64) rgba {
	if t.Nearest {
		return t.at(int(u), int(v))
	}
	// As on a graphics card, weights are in 256ths, so a point that rounding has moved off a pixel's centre reads only that
	// pixel.
	fu, fv := int(u*256+128.5), int(v*256+128.5)
	x, y, s, w := fu>>8-1, fv>>8-1, float32(fu&255)/256, float32(fv&255)/256
	if s == 0 && w == 0 {
		return t.at(x, y)
	}
	return rgba{}.plus(t.at(x, y), (1-s)*(1-w)).plus(t.at(x+1, y), s*(1-w)).plus(t.at(x, y+1), (1-s)*w).plus(t.at(x+1, y+1), s*w)
}
