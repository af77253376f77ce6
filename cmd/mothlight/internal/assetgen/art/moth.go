package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// A species is how one kind of moth looks from above. It flies towards +X, and its wings reach about 10 to either side.
type species struct {
	fore, hind       []geom.Vec
	root, tip, body  rgba
	edge, eye, pupil rgba
}

var (
	roundFore = []geom.Vec{{X: 3}, {X: 5.5, Y: 6}, {X: 4.5, Y: 12.5}, {X: -2.5, Y: 8.5}, {X: -1}}
	roundHind = []geom.Vec{{X: 1}, {X: -0.5, Y: 7.5}, {X: -6, Y: 7.5}, {X: -7, Y: 2}, {X: -2}}

	duskMoth = species{fore: roundFore, hind: roundHind, root: hex(0x6d6fb0), tip: hex(0xb9c2f5), body: hex(0x3a3868)}
	litMoth  = species{fore: roundFore, hind: roundHind, root: hex(0xd99a62), tip: hex(0xfff4d8), body: hex(0x6b3f2c)}
	hawkMoth = species{
		fore: []geom.Vec{{X: 5}, {X: 4, Y: 5}, {X: -3, Y: 13}, {X: -3, Y: 13}, {X: -3, Y: 5}, {X: -1}},
		hind: []geom.Vec{{X: 0}, {X: -3, Y: 6.5}, {X: -7, Y: 5}, {X: -4}},
		root: hex(0x8c1030), tip: hex(0xff5470), body: hex(0xffb0a8), edge: hex(0xffc2b8),
	}
	lunaMoth = species{
		fore: roundFore,
		hind: []geom.Vec{{X: 1}, {X: -0.5, Y: 8}, {X: -6, Y: 5.5}, {X: -14, Y: 6}, {X: -14, Y: 3.6}, {X: -6, Y: 2}, {X: -3}},
		root: hex(0x2fa583), tip: hex(0xb4ffd0), body: hex(0xf0fff0), edge: hex(0xe6ffe0), eye: hex(0xfff0a0), pupil: hex(0x1f7060),
	}
	emperorMoth = species{
		fore: roundFore, hind: roundHind,
		root: hex(0x2a1048), tip: hex(0xa653e0), body: hex(0xe9c8ff), edge: hex(0xf3c0ff), eye: hex(0xffc860), pupil: hex(0x1c0a30),
	}
)

// draw paints the moth with its wings spread by a fraction.
func (s species) draw(p picture, spread float64) {
	for _, side := range []float64{1, -1} {
		wing := p.scaled(1, side*spread)
		for i, outline := range [][]geom.Vec{s.hind, s.fore} {
			form, depth := blob(outline...), 0.8+0.2*float64(i)
			wing.fill(form, radial(v(1, 0), 10, s.root.shade(depth), s.tip.shade(depth)))
			if s.eye.a > 0 {
				for vein := range 6 {
					wing.fill(stroke(0.1, 0.1, v(1, 0), geom.Polar(13, 1.1+0.32*float64(vein))).inside(form), s.root.alpha(0.45))
				}
				spot := []geom.Vec{{X: -3.8, Y: 4.2}, {X: 1.8, Y: 7}}[i]
				wing.fill(disc(spot, 1.6), s.pupil)
				wing.fill(disc(spot, 1.0).outline(0.3), s.eye)
			}
			wing.fill(form.outline(0.25), s.edge.alpha(0.8))
		}
		p.scaled(1, side).fill(stroke(0.2, 0.35, curve(v(4, 0.4), v(7, 0.8), v(7.6, 3))...), s.tip.alpha(0.8))
	}
	p.fill(stroke(1.5, 0.7, v(3, 0), v(-5, 0)), s.body)
}

// flightFrames returns four frames of a wing beat for each of a number of directions. They are rotated here because a software
// renderer is slow to rotate a sprite.
func (s species) flightFrames(size float64, headings int) (frames []picture) {
	side := 2 * int(size*16)
	for heading := range headings {
		for _, spread := range []float64{1, 0.78, 0.42, 0.72} {
			p := centred(side, side)
			s.draw(p.turned(2*math.Pi*float64(heading)/float64(headings)).scaled(size, size), spread)
			frames = append(frames, p)
		}
	}
	return frames
}
