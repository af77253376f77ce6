package art

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/escapement/escapement/geom"
)

// An rgba is a colour and its opacity, each from 0 to 1. Used as a paint, it is the same colour everywhere.
type rgba struct{ r, g, b, a float64 }

func hex(rgb uint32) rgba {
	return rgba{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, 1}
}

func grey(level float64) rgba { return rgba{level, level, level, 1} }

func (c rgba) alpha(a float64) rgba { return rgba{c.r, c.g, c.b, c.a * a} }
func (c rgba) shade(k float64) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a} }
func (c rgba) litBy(l rgba) rgba    { return rgba{c.r * l.r, c.g * l.g, c.b * l.b, c.a} }
func (c rgba) at(geom.Vec) rgba     { return c }

func (c rgba) mix(d rgba, t float64) rgba {
	t = clamp(t)
	return rgba{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t, c.a + (d.a-c.a)*t}
}

func (c rgba) nrgba() color.NRGBA {
	level := func(x float64) uint8 { return uint8(clamp(x)*255 + 0.5) }
	if level(c.a) == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{level(c.r), level(c.g), level(c.b), level(c.a)}
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }

// A paint gives each point a colour.
type paint interface{ at(geom.Vec) rgba }

type paintFunc func(geom.Vec) rgba

func (s paintFunc) at(p geom.Vec) rgba { return s(p) }

func gradient(from, to geom.Vec, a, b rgba) paintFunc {
	d := to.Sub(from)
	return func(p geom.Vec) rgba { return a.mix(b, p.Sub(from).Dot(d)/d.Dot(d)) }
}

func radial(center geom.Vec, r float64, inner, outer rgba) paintFunc {
	return func(p geom.Vec) rgba { return inner.mix(outer, p.Sub(center).Len()/r) }
}

// A picture is pixels, and a transform (origin, scale, angle) from the coordinates of shapes to them. Copies share the pixels.
type picture struct {
	w, h int
	pix  []rgba
	// wrap joins opposite edges, for a texture that repeats.
	wrap bool

	origin, scale geom.Vec
	angle         float64
}

func newPicture(w, h int) picture {
	return picture{w: w, h: h, pix: make([]rgba, w*h), scale: v(1, 1)}
}

// centred returns a picture whose origin is its middle.
func centred(w, h int) picture { return newPicture(w, h).moved(v(float64(w)/2, float64(h)/2)) }

func v(x, y float64) geom.Vec { return geom.V(x, y) }

func (p picture) toPixels(q geom.Vec) geom.Vec {
	return v(q.X*p.scale.X, q.Y*p.scale.Y).Rotate(p.angle).Add(p.origin)
}

func (p picture) moved(to geom.Vec) picture { p.origin = p.toPixels(to); return p }
func (p picture) turned(by float64) picture { p.angle += by; return p }

func (p picture) scaled(x, y float64) picture {
	p.scale = v(p.scale.X*x, p.scale.Y*y)
	return p
}

// fill covers a shape with a paint, with a smooth edge.
func (p picture) fill(s shape, with paint) {
	lo, hi := v(math.Inf(1), math.Inf(1)), v(math.Inf(-1), math.Inf(-1))
	for _, corner := range []geom.Vec{s.box.Min(), s.box.Max(), v(s.box.X, s.box.Max().Y), v(s.box.Max().X, s.box.Y)} {
		q := p.toPixels(corner)
		lo, hi = v(min(lo.X, q.X), min(lo.Y, q.Y)), v(max(hi.X, q.X), max(hi.Y, q.Y))
	}
	area := image.Rect(int(lo.X)-2, int(lo.Y)-2, int(hi.X)+2, int(hi.Y)+2)
	if !p.wrap {
		area = area.Intersect(image.Rect(0, 0, p.w, p.h))
	}
	sharp := math.Sqrt(math.Abs(p.scale.X * p.scale.Y))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			q := v(float64(x)+0.5, float64(y)+0.5).Sub(p.origin).Rotate(-p.angle)
			q = v(q.X/p.scale.X, q.Y/p.scale.Y)
			if cover := clamp(0.5 - s.distance(q)*sharp); cover > 0 {
				p.pixel(x, y).blend(with.at(q).alpha(cover))
			}
		}
	}
}

func (p picture) pixel(x, y int) *rgba { return &p.pix[(y+p.h)%p.h*p.w+(x+p.w)%p.w] }

func (c *rgba) blend(top rgba) {
	if a := top.a + c.a*(1-top.a); a > 0 {
		*c = c.mix(top, top.a/a)
		c.a = a
	}
}

// flood paints every pixel.
func (p picture) flood(with paint) { p.fill(box(geom.R(0, 0, float64(p.w), float64(p.h)), 0), with) }

// glow paints a disc that fades out from its centre.
func (p picture) glow(center geom.Vec, r float64, c rgba) {
	p.fill(disc(center, r), paintFunc(func(q geom.Vec) rgba { return c.alpha(math.Pow(clamp(1-q.Sub(center).Len()/r), 2.5)) }))
}

// lit returns a copy of p as it looks under a light.
func (p picture) lit(light rgba) picture {
	out := newPicture(p.w, p.h)
	for i, c := range p.pix {
		out.pix[i] = c.litBy(light)
	}
	return out
}

func (p picture) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, p.w, p.h))
	for i, c := range p.pix {
		img.SetNRGBA(i%p.w, i/p.w, c.nrgba())
	}
	return img
}

// random is a seeded generator, so that every run paints the same pictures.
type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 7))} }

func (c random) between(lo, hi float64) float64 { return lo + (hi-lo)*c.Float64() }
func (c random) angle() float64                 { return c.between(0, 2*math.Pi) }

// inDisc returns a point of the disc of radius r about the origin.
func (c random) inDisc(r float64) geom.Vec { return geom.Polar(r*math.Sqrt(c.Float64()), c.angle()) }
