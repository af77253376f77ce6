package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// An hour is the colours of the view over the garden.
type hour struct {
	zenith, horizon, orb, land ink
	orbAt                      geom.Vec
	stars                      int
}

var (
	night = hour{hex(0x070920), hex(0x35508c), hex(0xe4ecff), hex(0x04060f), geom.Vec{X: 1010, Y: 230}, 420}
	dawn  = hour{hex(0x272a62), hex(0xffa878), hex(0xfff2c8), hex(0x160c22), geom.Vec{X: 1030, Y: 430}, 40}
)

// vista paints the garden from its gate, with the left kept quiet for a menu.
func vista(h hour) picture {
	p, luck := newPicture(1280, 720), seeded(3)
	p.flood(shader(func(q geom.Vec) ink { return h.zenith.mix(h.horizon, math.Pow(clamp(q.Y/540), 2)) }))
	for range h.stars {
		at := v(luck.in(0, 1280), luck.in(0, 440))
		p.fill(disc(at, luck.in(0.4, 1.2)), cream.alpha(luck.in(0.2, 0.9)*(1-at.Y/480)))
	}
	orb(p, h, luck)
	for depth := range 3 {
		k := float64(depth)
		tone := h.horizon.mix(h.zenith, 0.3+0.2*k).mix(h.land, 0.1+0.25*k)
		ridge := func(x float64) float64 { return 500 + 46*k + 20*math.Sin(x/190+2*k) + 8*math.Sin(x/70+k) }
		for x := 0.0; x < 1300; x += luck.in(25, 90) * (1 + k) {
			silhouette(p.moved(v(x, ridge(x)+6)).scaled(0.4+0.3*k, 0.4+0.3*k), luck, tone)
		}
		hill(p, ridge, gradient(v(0, 500+46*k), v(0, 600+46*k), tone, tone.mix(h.horizon, 0.28)))
	}
	for _, post := range []struct{ x, y, size float64 }{{585, 590, 0.45}, {700, 618, 0.7}, {1165, 612, 0.8}} {
		q := p.moved(v(post.x, post.y)).scaled(post.size, post.size)
		q.glow(v(0, -66), 130, gold.alpha(0.3))
		lamp(q, true)
	}
	foreground(p, h, luck)
	return p
}

func orb(p picture, h hour, luck chance) {
	const r = 112
	p.glow(h.orbAt, 520, h.orb.mix(h.horizon, 0.5).alpha(0.65))
	face := disc(h.orbAt, r)
	p.fill(face, radial(h.orbAt.Sub(v(30, 30)), 1.5*r, h.orb, h.orb.mix(h.horizon, 0.22)))
	if h == night {
		for range 26 {
			p.fill(disc(h.orbAt.Add(luck.within(r)), luck.in(4, 26)).inside(face), h.horizon.alpha(0.07))
		}
	}
}

func hill(p picture, ridge func(x float64) float64, with paint) {
	p.fill(shape{geom.R(0, 440, 1280, 280), func(q geom.Vec) float64 { return ridge(q.X) - q.Y }}, with)
}

func silhouette(p picture, luck chance, tone ink) {
	if luck.IntN(5) < 2 {
		tall := luck.in(110, 190)
		p.fill(leaf(v(0, tall/3), v(0, -tall), tall/9), tone)
		return
	}
	p.fill(stroke(5, 3, v(0, 0), v(0, -50)), tone)
	for range 60 {
		off := luck.within(44)
		p.fill(disc(v(off.X*1.15, off.Y*0.8-62), luck.in(5, 14)), tone)
	}
}

func foreground(p picture, h hour, luck chance) {
	light := v(912, 566)
	ridge := func(x float64) float64 { return 690 - 72*math.Exp(-(x-880)*(x-880)/(300*300)) }
	warmed := shader(func(q geom.Vec) ink {
		return h.land.mix(hex(0xd8903c), math.Pow(clamp(1-v(q.X-light.X, (q.Y-light.Y-30)*2.2).Len()/290), 2))
	})
	p.glow(light, 330, flame.mix(gold, 0.5).alpha(0.6))
	hill(p, ridge, warmed)
	bearer(p.moved(v(868, 562)).scaled(2.7, 2.7), 0, 0)
	p.glow(light, 70, cream.alpha(0.8))
	for range 1100 {
		x := luck.in(0, 1280)
		root := v(x, ridge(x)+luck.in(2, 50))
		tip := root.Add(v(luck.in(-14, 14), -luck.in(10, 26)-math.Abs(x-800)*luck.in(0, 0.09)))
		p.fill(stroke(1.7, 0.2, curve(root, v(root.X, tip.Y), tip)...), warmed(tip).shade(luck.in(0.6, 1.3)))
	}
	for _, bough := range [][]geom.Vec{curve(v(1300, 70), v(1180, 10), v(930, 46)), curve(v(1300, 130), v(1240, 110), v(1130, 170)), curve(v(-20, 50), v(100, -10), v(280, 14))} {
		p.fill(stroke(9, 1.2, bough...), h.land)
		for i := range 130 {
			at := bough[i%8].Lerp(bough[i%8+1], luck.Float64()).Add(luck.within(14))
			p.fill(leaf(at, at.Add(geom.Polar(luck.in(18, 34), luck.in(0.3, 2.9))), 5), h.land)
		}
	}
}
