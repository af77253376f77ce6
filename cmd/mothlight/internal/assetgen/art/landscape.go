package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// skyColours describes the landscape at one time of night.
type skyColours struct {
	zenith, horizon, orb, land rgba
	orbAt                      geom.Vec
	stars                      int
}

var (
	night = skyColours{hex(0x070920), hex(0x35508c), hex(0xe4ecff), hex(0x04060f), geom.Vec{X: 1010, Y: 230}, 420}
	dawn  = skyColours{hex(0x272a62), hex(0xffa878), hex(0xfff2c8), hex(0x160c22), geom.Vec{X: 1030, Y: 430}, 40}
)

// landscape paints the garden from its gate, and leaves the left side empty for a menu.
func landscape(h skyColours) picture {
	p, rng := newPicture(1280, 720), newRandom(3)
	p.flood(paintFunc(func(q geom.Vec) rgba { return h.zenith.mix(h.horizon, math.Pow(clamp(q.Y/540), 2)) }))
	for range h.stars {
		at := v(rng.between(0, 1280), rng.between(0, 440))
		p.fill(disc(at, rng.between(0.4, 1.2)), cream.alpha(rng.between(0.2, 0.9)*(1-at.Y/480)))
	}
	sunOrMoon(p, h, rng)
	for depth := range 3 {
		k := float64(depth)
		tone := h.horizon.mix(h.zenith, 0.3+0.2*k).mix(h.land, 0.1+0.25*k)
		ridge := func(x float64) float64 { return 500 + 46*k + 20*math.Sin(x/190+2*k) + 8*math.Sin(x/70+k) }
		for x := 0.0; x < 1300; x += rng.between(25, 90) * (1 + k) {
			silhouette(p.moved(v(x, ridge(x)+6)).scaled(0.4+0.3*k, 0.4+0.3*k), rng, tone)
		}
		hill(p, ridge, gradient(v(0, 500+46*k), v(0, 600+46*k), tone, tone.mix(h.horizon, 0.28)))
	}
	for _, post := range []struct{ x, y, size float64 }{{585, 590, 0.45}, {700, 618, 0.7}, {1165, 612, 0.8}} {
		q := p.moved(v(post.x, post.y)).scaled(post.size, post.size)
		q.glow(v(0, -66), 130, gold.alpha(0.3))
		lamp(q, true)
	}
	foreground(p, h, rng)
	return p
}

func sunOrMoon(p picture, h skyColours, rng random) {
	const r = 112
	p.glow(h.orbAt, 520, h.orb.mix(h.horizon, 0.5).alpha(0.65))
	face := disc(h.orbAt, r)
	p.fill(face, radial(h.orbAt.Sub(v(30, 30)), 1.5*r, h.orb, h.orb.mix(h.horizon, 0.22)))
	if h == night {
		for range 26 {
			p.fill(disc(h.orbAt.Add(rng.inDisc(r)), rng.between(4, 26)).inside(face), h.horizon.alpha(0.07))
		}
	}
}

func hill(p picture, ridge func(x float64) float64, with paint) {
	p.fill(shape{geom.R(0, 440, 1280, 280), func(q geom.Vec) float64 { return ridge(q.X) - q.Y }}, with)
}

func silhouette(p picture, rng random, tone rgba) {
	if rng.IntN(5) < 2 {
		tall := rng.between(110, 190)
		p.fill(leaf(v(0, tall/3), v(0, -tall), tall/9), tone)
		return
	}
	p.fill(stroke(5, 3, v(0, 0), v(0, -50)), tone)
	for range 60 {
		off := rng.inDisc(44)
		p.fill(disc(v(off.X*1.15, off.Y*0.8-62), rng.between(5, 14)), tone)
	}
}

func foreground(p picture, h skyColours, rng random) {
	light := v(912, 566)
	ridge := func(x float64) float64 { return 690 - 72*math.Exp(-(x-880)*(x-880)/(300*300)) }
	warmed := paintFunc(func(q geom.Vec) rgba {
		return h.land.mix(hex(0xd8903c), math.Pow(clamp(1-v(q.X-light.X, (q.Y-light.Y-30)*2.2).Len()/290), 2))
	})
	p.glow(light, 330, flame.mix(gold, 0.5).alpha(0.6))
	hill(p, ridge, warmed)
	player(p.moved(v(868, 562)).scaled(2.7, 2.7), cloaks[0], 0, 0)
	p.glow(light, 70, cream.alpha(0.8))
	for range 1100 {
		x := rng.between(0, 1280)
		root := v(x, ridge(x)+rng.between(2, 50))
		tip := root.Add(v(rng.between(-14, 14), -rng.between(10, 26)-math.Abs(x-800)*rng.between(0, 0.09)))
		p.fill(stroke(1.7, 0.2, curve(root, v(root.X, tip.Y), tip)...), warmed(tip).shade(rng.between(0.6, 1.3)))
	}
	for _, bough := range [][]geom.Vec{curve(v(1300, 70), v(1180, 10), v(930, 46)), curve(v(1300, 130), v(1240, 110), v(1130, 170)), curve(v(-20, 50), v(100, -10), v(280, 14))} {
		p.fill(stroke(9, 1.2, bough...), h.land)
		for i := range 130 {
			at := bough[i%8].Lerp(bough[i%8+1], rng.Float64()).Add(rng.inDisc(14))
			p.fill(leaf(at, at.Add(geom.Polar(rng.between(18, 34), rng.between(0.3, 2.9))), 5), h.land)
		}
	}
}
