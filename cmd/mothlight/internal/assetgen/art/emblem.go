package art

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// emblems paints one icon with each function, which must draw within 20 units of the origin.
func emblems(side int, signs ...func(picture)) (frames []picture) {
	for _, sign := range signs {
		p, k := centred(side, side), float64(side)/44
		sign(p.scaled(k, k))
		frames = append(frames, p)
	}
	return frames
}

func goldGradient() paintFunc { return gradient(v(0, -16), v(0, 20), cream, hex(0xffa640)) }

func star(p picture, at geom.Vec, r float64) {
	p.fill(leaf(at.Sub(v(r, 0)), at.Add(v(r, 0)), r/4), cream)
	p.fill(leaf(at.Sub(v(0, r)), at.Add(v(0, r)), r/4), cream)
}

func flareEmblem(p picture) {
	p.fill(disc(v(0, 0), 6), goldGradient())
	for i := range 12 {
		angle := float64(i) * math.Pi / 6
		p.fill(stroke(1.7, 0.5, geom.Polar(10, angle), geom.Polar(19-4*float64(i%2), angle)), goldGradient())
	}
}

func dashEmblem(p picture) {
	for i := range 3 {
		x, w := float64(i)*10-14, 1+0.7*float64(i)
		p.fill(stroke(w, w, v(x, -11), v(x+9, 0), v(x, 11)), goldGradient())
	}
}

func focusEmblem(p picture) {
	p.fill(leaf(v(-18, 0), v(18, 0), 11).outline(1.4), goldGradient())
	p.fill(disc(v(0, 0), 6).without(disc(v(3, -3), 2.5)), goldGradient())
}

func rewindEmblem(p picture) {
	p.fill(stroke(2, 0.9, arc(v(1, 0), 14, -2.6, 2.5)...), goldGradient())
	p.fill(polygon(v(-17, -14), v(-5, -5), v(-17, 0)), goldGradient())
	p.fill(stroke(1.3, 1.3, v(1, -7), v(1, 1), v(7, 4)), goldGradient())
}

func lanternEmblem(p picture) {
	p.fill(disc(v(0, -16), 3).outline(0.9), goldGradient())
	p.fill(polygon(v(-13, -6), v(-3, -13), v(3, -13), v(13, -6)), goldGradient())
	p.fill(polygon(v(-9, -4), v(9, -4), v(6.5, 14), v(-6.5, 14)).outline(1), goldGradient())
	p.fill(box(geom.R(-8, 16, 16, 2.5), 1), goldGradient())
	p.fill(blob(v(0, -2), v(0, -2), v(5, 8), v(0, 12), v(-5, 8)), cream)
}

func cometEmblem(p picture) {
	for _, off := range []float64{-4, 0, 4} {
		p.fill(stroke(1.8, 0.2, v(7+off, -7+off), v(-17+off+math.Abs(off), 17+off-math.Abs(off))), goldGradient())
	}
	p.fill(disc(v(8, -8), 7.5), goldGradient())
	star(p, v(-11, -10), 4)
}

func fireflyEmblem(p picture) {
	p.fill(disc(v(0, 0), 4), goldGradient())
	for i := range 3 {
		angle := float64(i)*2*math.Pi/3 - 1
		p.fill(stroke(1.4, 0.1, arc(v(0, 0), 14, angle, angle+1.5)...), goldGradient())
		star(p, geom.Polar(14, angle), 6.5)
	}
}

func lodestoneEmblem(p picture) {
	p.fill(stroke(3.5, 3.5, append(append([]geom.Vec{v(10, -3)}, arc(v(0, 5), 10, 0, math.Pi)...), v(-10, -3))...).
		without(box(geom.R(-20, -2, 40, 1.5), 0)), goldGradient())
	star(p, v(0, -13), 6)
	star(p, v(-11, -14), 3.5)
	star(p, v(11, -14), 3.5)
}

func tinderEmblem(p picture) {
	fire := blob(v(2, -20), v(2, -20), v(4, -8), v(13, 0), v(8, 11), v(-8, 11), v(-12, 0), v(-6, -8), v(-6, -8), v(-3, -4))
	p.fill(fire.without(blob(v(0, -2), v(0, -2), v(6, 8), v(0, 13), v(-6, 8))), goldGradient())
	p.fill(stroke(1.4, 1.4, v(-14, 13), v(14, 18)), goldGradient())
	p.fill(stroke(1.4, 1.4, v(14, 13), v(-14, 18)), goldGradient())
}
