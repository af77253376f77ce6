package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// logo letters the title in thick and thin strokes, with a moth in its O.
func logo() picture {
	const top, base, thick, thin = 0.0, 84.0, 4.6, 1.3
	whole := newPicture(660, 170)
	p, shine := whole.moved(v(22, 40)), gradient(v(0, top), v(0, base+20), cream, hex(0xffa640))
	band := box(geom.R(-50, top, 300, base-top), 0)
	line := func(w, x0, y0, x1, y1 float64) { p.fill(stroke(w, w, v(x0, y0), v(x1, y1)).inside(band), shine) }
	serif := func(x, y float64) { p.fill(box(geom.R(x-10, min(y, base-2.2), 20, 2.2), 1), shine) }
	post := func(x, w float64) { line(w, x, top, x, base); serif(x, top); serif(x, base) }
	bowl := func(x, r float64) shape { return oval(v(x, 42), r, 43.5).without(oval(v(x, 42), r-9, 41)) }
	h := func() { post(0, thick); post(44, thick); line(thin, 0, 42, 44, 42) }
	t := func() {
		line(thick, 22, top, 22, base)
		serif(22, base)
		p.fill(box(geom.R(-6, top, 56, 15), 0).without(box(geom.R(-4, 2.6, 52, 40), 11)), shine)
	}
	for _, letter := range []struct {
		width float64
		draw  func()
	}{
		{88, func() {
			post(0, thin)
			post(66, thick)
			line(thick, 3, top, 32, base-8)
			line(thin, 34, base-5, 63, top)
		}},
		{98, func() {
			p.glow(v(39, 42), 62, flame.alpha(0.7))
			p.fill(bowl(39, 43), shine)
			litMoth.draw(p.moved(v(39, 43)).turned(-math.Pi/2+0.25).scaled(2.6, 2.6), 1)
		}},
		{68, t}, {73, h},
		{63, func() {
			post(0, thick)
			p.fill(box(geom.R(0, base-16, 44, 16), 0).without(box(geom.R(-20, base-42.6, 62, 40), 12)), shine)
		}},
		{21, func() { post(0, thick) }},
		{92, func() {
			p.fill(bowl(37, 39).without(box(geom.R(44, 17, 50, 33), 0)).without(box(geom.R(69, 0, 20, base), 0)), shine)
			line(thick, 64.5, 52, 64.5, 70)
			serif(64, 48)
		}},
		{68, h}, {0, t},
	} {
		letter.draw()
		p = p.moved(v(letter.width, 0))
	}
	return whole
}

func icon() picture {
	whole := centred(256, 256)
	tile := box(geom.R(-120, -120, 240, 240), 54)
	whole.fill(tile, gradient(v(0, -120), v(0, 120), hex(0x0a0d2a), hex(0x22306a)))
	whole.glow(v(0, 0), 120, flame)
	whole.fill(disc(v(0, 0), 92).outline(4), gold)
	moth := emperorMoth
	moth.root, moth.tip, moth.edge, moth.body = litMoth.root, litMoth.tip, cream, litMoth.body
	moth.draw(whole.moved(v(0, 2)).turned(-math.Pi/2).scaled(7.4, 7.4), 1)
	return whole
}
