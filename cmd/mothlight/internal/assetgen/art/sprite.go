package art

import (
	"fmt"
	"math"

	"github.com/escapement/escapement/geom"
)

var (
	cream = hex(0xfff3d0)
	gold  = hex(0xffc661)
	flame = hex(0xff8a30)
	iron  = hex(0x151426)
)

// cloakColors is one player's clothes, from their darkest part to the one nearest the lantern.
type cloakColors struct{ fold, back, shoulder, front, cuff rgba }

var cloaks = [...]cloakColors{
	{hex(0x40102c), hex(0x5c1838), hex(0xb8383a), hex(0xf2603c), hex(0xff8a50)},
	{hex(0x101c50), hex(0x1c2c78), hex(0x3070c8), hex(0x48b0ff), hex(0x80d0ff)},
	{hex(0x183010), hex(0x28501c), hex(0x68a028), hex(0xb0e040), hex(0xd8f070)},
	{hex(0x403050), hex(0x6c5480), hex(0xc8a8cc), hex(0xffe0f4), hex(0xfff4fc)},
}

func sprites() *sheet {
	s := &sheet{}
	s.add("dusk", 45, duskMoth.flightFrames(0.85, 16)...)
	s.add("dusk-lit", 45, litMoth.flightFrames(0.85, 16)...)
	for i, cloth := range cloaks {
		s.add(fmt.Sprint("stand", i+1), 260, loopFrames(4, 96, func(p picture, turn float64) { player(p, cloth, turn, 0) })...)
		s.add(fmt.Sprint("walk", i+1), 60, loopFrames(8, 96, func(p picture, turn float64) { player(p, cloth, turn, 1) })...)
	}
	s.add("ember", 90, loopFrames(6, 44, ember)...)
	s.add("hawk", 30, hawkMoth.flightFrames(1.7, 16)...)
	s.add("luna", 80, lunaMoth.flightFrames(1.6, 16)...)
	s.add("emperor", 130, emperorMoth.flightFrames(3.8, 1)...)
	s.add("bloom", 200, loopFrames(1, 64, bloom)...)
	s.add("lamp", 100, loopFrames(1, 220, func(p picture, _ float64) { lamp(p, false) })...)
	s.add("lamp-lit", 100, loopFrames(1, 280, func(p picture, _ float64) { lamp(p, true) })...)
	s.add("pool", 100, loopFrames(1, 128, lightPool)...)
	s.add("blaze", 100, puff(50, hex(0xff5a18).alpha(0.75)), puff(32, hex(0xffb030)), puff(20, cream))
	s.add("skills", 100, emblems(44, flareEmblem, dashEmblem, focusEmblem, rewindEmblem, lanternEmblem)...)
	s.add("upgrades", 100, emblems(128, flareEmblem, cometEmblem, fireflyEmblem, lodestoneEmblem, lanternEmblem, tinderEmblem)...)
	return s
}

// loopFrames paints the n frames of a looping animation. draw is given each frame's phase, in radians.
func loopFrames(n, side int, draw func(p picture, turn float64)) (frames []picture) {
	for i := range n {
		p := centred(side, side)
		draw(p, 2*math.Pi*float64(i)/float64(n))
		frames = append(frames, p)
	}
	return frames
}

// player paints the player facing right, about the origin, with the lantern ahead.
func player(p picture, cloth cloakColors, turn, stride float64) {
	step, bob := math.Sin(turn)*stride, math.Cos(2*turn)*stride*1.2+math.Sin(turn)*(1-stride)*0.6
	trail := stride*4 + math.Sin(turn+1)*(0.6+stride)
	p.fill(oval(v(-2, 21), 17, 5.5), iron.alpha(0.5))
	for _, foot := range []float64{-step, step} {
		p.fill(stroke(2.2, 2.8, v(-3+foot*2, 10), v(-3+foot*7, 19-max(foot, 0)*2)), hex(0x241624))
	}
	p = p.moved(v(0, bob))
	cloak := blob(v(-9, -16), v(4, -16), v(8, 2), v(11, 16), v(9, 17), v(-6, 17), v(-19-trail, 16), v(-20-trail, 14), v(-12, 0))
	hood := blob(v(-20-trail, -27), v(-20-trail, -27), v(-5, -37), v(10, -30), v(10, -12), v(-4, -8), v(-13, -14), v(-13, -23))
	for _, part := range []shape{cloak, hood} {
		p.fill(part.outline(1.2), hex(0x1a0c1c))
		p.fill(part, gradient(v(-15, -12), v(11, -6), cloth.back, cloth.front))
	}
	p.fill(stroke(0.3, 1, curve(v(-5, -6), v(-6, 6), v(-10-trail/2, 15))...), cloth.fold.alpha(0.6))
	p.fill(oval(v(3, -21), 6.2, 7.2), hex(0x1a0c1c))
	p.fill(oval(v(1.8, -21), 1.1, 1.8), cream)
	p.fill(oval(v(6.4, -21), 1, 1.8), cream)
	p.fill(stroke(3.4, 2.4, v(1, -6), v(13, -9)), gradient(v(0, 0), v(12, 0), cloth.shoulder, cloth.cuff))
	p.fill(disc(v(16, -10), 2.3), hex(0xffd0a0))
	lantern(p.moved(v(17, -10)).turned(step*0.22).moved(v(0, 12)).scaled(0.8, 0.8), true)
}

// lantern paints a lantern about its flame, 14 wide and 26 tall.
func lantern(p picture, lit bool) {
	glass := polygon(v(-7.5, -6), v(7.5, -6), v(5, 9), v(-5, 9))
	metal, pane := hex(0x3a2420), radial(v(0, 2), 10, grey(1), gold)
	if !lit {
		metal, pane = hex(0x56679a), gradient(v(-6, -6), v(6, 9), hex(0x2c3a66), hex(0x10152c))
	}
	p.fill(disc(v(0, -13), 2.4).outline(0.6), metal)
	p.fill(glass, pane)
	p.fill(glass.outline(0.6), metal)
	p.fill(stroke(0.3, 0.3, v(-2.8, -6), v(-1.9, 9)), metal.alpha(0.7))
	p.fill(stroke(0.3, 0.3, v(2.8, -6), v(1.9, 9)), metal.alpha(0.7))
	p.fill(polygon(v(-10, -5.5), v(-2, -11.5), v(2, -11.5), v(10, -5.5)), metal)
	p.fill(box(geom.R(-6, 8.5, 12, 2.6), 1), metal)
}

// lamp paints a lamp post that stands on the origin.
func lamp(p picture, lit bool) {
	rim := hex(0x56679a)
	if lit {
		rim = hex(0xc88848)
	}
	side := gradient(v(-5, 0), v(4, 0), rim, iron)
	p.fill(oval(v(0, 3), 19, 7), iron.alpha(0.55))
	p.fill(box(geom.R(-11, -4, 22, 8), 3), gradient(v(-12, 0), v(10, 0), rim, iron))
	p.fill(stroke(5.5, 3, v(0, -6), v(0, -18)), side)
	p.fill(stroke(2.6, 2, v(0, -18), v(0, -52)), side)
	for _, way := range []float64{1, -1} {
		p.scaled(way, 1).fill(stroke(1, 0.7, arc(v(6, -44), 5, math.Pi, -math.Pi/2)...), rim.shade(0.8))
	}
	if lit {
		p.glow(v(0, -64), 72, flame.mix(gold, 0.4))
	}
	lantern(p.moved(v(0, -66)).scaled(1.5, 1.5), lit)
	if lit {
		p.glow(v(0, -63), 34, cream.alpha(0.9))
	}
}

func puff(side int, c rgba) picture {
	p := centred(side, side)
	p.glow(v(0, 0), float64(side)*0.6, c)
	return p
}

// lightPool paints the shape of a light on the ground.
func lightPool(p picture, _ float64) {
	p.fill(disc(v(0, 0), 63), paintFunc(func(q geom.Vec) rgba {
		t := math.Pow(clamp(1-q.Len()/63), 0.95)
		return grey(1).alpha(t * t * (3 - 2*t))
	}))
}

func ember(p picture, turn float64) {
	p.glow(v(0, 0), 21, flame.alpha(0.75+0.15*math.Sin(turn)))
	sway := 2 * math.Sin(turn)
	p.fill(blob(v(sway, -12), v(sway, -12), v(7, 1), v(4, 7), v(-4, 7), v(-7, 1)), gradient(v(0, -10), v(0, 6), flame, gold))
	p.fill(oval(v(0, 2), 2.6, 3.4+0.5*math.Cos(turn)), cream)
}

func bloom(p picture, _ float64) {
	p = p.scaled(1, 0.85)
	for i := range 7 {
		p.fill(leaf(v(0, 0), geom.Polar(28, float64(i)*0.9+0.3), 6), radial(v(0, 0), 28, hex(0x0c2a2c), hex(0x2c6650)))
	}
	for i := range 12 {
		tip := geom.Polar(17-float64(i/6)*6, float64(i)*math.Pi/3+float64(i/6)*0.5)
		p.fill(leaf(v(0, 0), tip, 4), radial(v(0, 0), tip.Len(), hex(0xe8702c), hex(0x8c2440)))
	}
	p.fill(disc(v(0, 0), 2.6), gold)
}
