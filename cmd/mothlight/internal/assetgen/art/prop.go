package art

import (
	"image"
	"image/draw"
	"math"

	"github.com/escapement/escapement/geom"
)

var (
	moonlight = rgba{0.24, 0.36, 0.56, 1}
	lamplight = rgba{1.2, 0.98, 0.62, 1}
)

// A propSet is a tileset of scenery. Its first row is by moonlight and its second by lamplight, and the game fades between
// them.
type propSet struct {
	name string
	w, h int
	// foot is how far above the bottom of a tile its prop stands.
	foot  float64
	props []func(picture, random, plantColours)
}

// plantColours is the colours of a garden's plants.
type plantColours struct{ leaf, blossom, petal rgba }

var (
	hedges = propSet{"hedges", 104, 112, 42, []func(picture, random, plantColours){bush, bush, floweringBush}}
	trees  = propSet{"trees", 176, 208, 24, []func(picture, random, plantColours){tree, cypress}}
	plants = propSet{"plants", 64, 64, 16, []func(picture, random, plantColours){daisies, foxgloves, fern, toadstools, lilyPads, waterLily}}
)

func (s propSet) image(f plantColours) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.w*len(s.props), s.h*2))
	for i, prop := range s.props {
		p := newPicture(s.w, s.h)
		prop(p.moved(v(float64(s.w)/2, float64(s.h)-s.foot)), newRandom(uint64(i+s.w)), f)
		for row, light := range []rgba{moonlight, lamplight} {
			draw.Draw(img, image.Rect(0, 0, s.w, s.h).Add(image.Pt(i*s.w, row*s.h)), p.lit(light).image(), image.Point{}, draw.Src)
		}
	}
	return img
}

// foliage paints a ball of leaves that is lit from above and to the left.
func foliage(p picture, rng random, center geom.Vec, r float64, green rgba) {
	p.fill(disc(center, r*0.92), green.shade(0.14))
	for layer := range 4 {
		k := float64(layer)
		middle, reach := center.Add(v(-0.06, -0.14).Scale(r*k)), r*(0.9-0.15*k)
		for range int(reach * reach / 15) {
			off := rng.inDisc(reach)
			at, way := middle.Add(off), geom.Polar(rng.between(4.5, 6.5), off.Angle()+rng.between(-0.8, 0.8))
			tone := (0.3 + 0.2*k) * rng.between(0.8, 1.15) * (1 - 0.25*off.Y/reach)
			p.fill(leaf(at.Sub(way), at.Add(way), 3.1), green.shade(tone))
		}
	}
}

func flower(p picture, at geom.Vec, r float64, petal rgba) {
	for i := range 5 {
		p.fill(disc(at.Add(geom.Polar(r*0.6, float64(i)*2*math.Pi/5)), r*0.45), petal)
	}
	p.fill(disc(at, r*0.3), gold)
}

func bush(p picture, rng random, f plantColours) {
	p.fill(oval(v(2, 16), 46, 24), grey(0).alpha(0.45))
	foliage(p, rng, v(0, -12), 45, f.leaf)
}

func floweringBush(p picture, rng random, f plantColours) {
	bush(p, rng, f)
	for range 9 {
		flower(p, v(-2, -20).Add(rng.inDisc(32)), rng.between(3, 4.5), f.blossom.shade(1.5))
	}
}

func tree(p picture, rng random, f plantColours) {
	p.fill(oval(v(4, 4), 52, 19), grey(0).alpha(0.45))
	bark := gradient(v(-10, 0), v(10, 0), hex(0x8a6a58), hex(0x2a1c20))
	for _, x := range []float64{-17, 15, 2} {
		p.fill(stroke(2.5, 8, curve(v(x, 8), v(x/6, 0), v(0, -30))...), bark)
		p.fill(stroke(7, 3, curve(v(0, -24), v(0, -50), v(x*2, -80))...), bark)
	}
	for _, clump := range []geom.Vec{{X: -42, Y: -88}, {X: 42, Y: -88}, {X: 0, Y: -82}, {X: 24, Y: -128}, {X: -22, Y: -132}} {
		foliage(p, rng, clump, 39, f.blossom)
	}
}

func cypress(p picture, rng random, f plantColours) {
	p.fill(oval(v(4, 4), 40, 17), grey(0).alpha(0.45))
	for i := range 8 {
		foliage(p, rng, v(0, -20-19*float64(i)), 35-3.3*float64(i), f.leaf.shade(1.3))
	}
}

func stem(p picture, rng random, f plantColours, tall float64) (root, tip geom.Vec) {
	root = v(rng.between(-12, 12), rng.between(-3, 8))
	tip = root.Add(v(root.X*0.6+rng.between(-4, 4), -tall*rng.between(0.6, 1)))
	p.fill(leaf(root, root.Add(v(rng.between(-14, 14), -9)), 2.4), f.leaf.shade(0.7))
	p.fill(stroke(0.9, 0.6, curve(root, v(root.X, tip.Y/2), tip)...), f.leaf.shade(0.8))
	return root, tip
}

func daisies(p picture, rng random, f plantColours) {
	for range 5 {
		_, tip := stem(p, rng, f, 24)
		flower(p, tip, rng.between(3.2, 4.6), hex(0xf8e8a8))
	}
}

func foxgloves(p picture, rng random, f plantColours) {
	for range 4 {
		root, tip := stem(p, rng, f, 42)
		for i := range 8 {
			k := float64(i)
			p.fill(disc(tip.Lerp(root, k/14).Add(v(float64(i%2*2-1)*k/4, 0)), 1.2+k/5), f.petal.shade(1.4-k/14))
		}
	}
}

func fern(p picture, rng random, f plantColours) {
	for i := range 6 {
		tip := geom.Polar(rng.between(22, 27), -math.Pi*(0.05+0.18*float64(i)))
		spine := curve(v(0, 4), v(tip.X/3, tip.Y-8), tip)
		for j := 1; j < len(spine); j++ {
			way := spine[j].Sub(spine[j-1]).Unit().Scale(7.5 - 0.6*float64(j))
			for _, side := range []float64{-1, 1} {
				p.fill(leaf(spine[j], spine[j].Add(way.Rotate(side)), 1.3), f.leaf.shade(0.55+0.06*float64(j)))
			}
		}
	}
}

func toadstools(p picture, _ random, f plantColours) {
	for _, t := range []struct{ x, y, r float64 }{{-9, -2, 6}, {5, 1, 9}, {-3, 7, 4.5}} {
		top := v(t.x, t.y-t.r*1.2)
		p.fill(stroke(t.r/3.5, t.r/5, v(t.x, t.y), top), grey(0.7))
		hat := oval(top, t.r, t.r*0.8).without(oval(top.Add(v(0, t.r*0.7)), t.r*1.6, t.r*0.6))
		p.fill(hat, gradient(top.Sub(v(0, t.r)), top, f.petal.shade(1.6), f.petal.shade(0.8)))
		p.fill(disc(top.Sub(v(t.r/3, t.r/2.5)), t.r/7), grey(1.5))
	}
}

func lilyPads(p picture, rng random, f plantColours) {
	for _, pad := range []struct{ x, y, r float64 }{{-11, -20, 13}, {8, -4, 18}} {
		flat, notch := p.moved(v(pad.x, pad.y)).scaled(1, 0.7), rng.angle()
		form := disc(v(0, 0), pad.r).without(polygon(v(0, 0), geom.Polar(30, notch), geom.Polar(30, notch+0.5)))
		flat.fill(form, radial(v(0, 0), pad.r, f.leaf.shade(0.55), f.leaf.shade(0.85)))
		flat.fill(form.outline(0.5), f.leaf.shade(1.1))
	}
}

func waterLily(p picture, rng random, f plantColours) {
	lilyPads(p, rng, f)
	for _, lean := range []float64{1.4, -1.4, 0.9, -0.9, 0.4, -0.4, 0} {
		root := v(7, -4)
		tip := root.Add(geom.Polar(15, lean-math.Pi/2))
		p.fill(leaf(root, tip, 3.2), gradient(root, tip, f.blossom, grey(1.9)))
	}
}
