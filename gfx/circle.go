package gfx

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
)

const (
	maxDisc  = 128 // the largest diameter, in pixels, that is drawn from a mask
	glowSize = 128 // the diameter of the one mask that all glows stretch
)

// Circle fills the circle of radius r.
func (c *Canvas) Circle(center geom.Vec, r float64, col color.Color) {
	p, radius, fill := c.view.apply(center), r*c.view.scale(), c.vertexColor(col)
	if !(radius > 0) || !c.shows(p, radius+1, radius+1) {
		return
	}
	if 2*radius > maxDisc {
		c.path = c.path[:0]
		c.addArc(center, r, 0, 2*math.Pi)
		c.fillPath(fill)
		return
	}
	if radius < 1 { // below two pixels across, it fades instead of shrinking, so that it does not flicker
		radius, fill = 1, fade(fill, radius*radius)
	}
	c.drawRoundMask(maskKey{kind: maskDisc, size: int32(round(2 * radius))}, p, radius, fill, c.additive)
}

// drawRoundMask draws a round mask, with its border, about the pixel p.
func (c *Canvas) drawRoundMask(key maskKey, p geom.Vec, radius float64, col color.NRGBA, additive bool) {
	m := c.device.mask(key)
	if m.texture == nil {
		return
	}
	reach := radius + 2*radius/float64(key.size)
	c.device.use(m.texture, additive)
	b := box{float32(p.X - reach), float32(p.Y - reach), float32(p.X + reach), float32(p.Y + reach)}
	c.device.queue.box(b, m.texture.region(m.area.Inset(-1)), col)
}

// StrokeCircle draws a line of the given width, centred on the circle of radius r.
func (c *Canvas) StrokeCircle(center geom.Vec, r, width float64, col color.Color) {
	c.Arc(center, r, width, 0, 2*math.Pi, col)
}

// Arc draws the part of [Canvas.StrokeCircle] between two angles, in radians
// clockwise from the right.
func (c *Canvas) Arc(center geom.Vec, r, width, from, to float64, col color.Color) {
	scale, sweep := c.view.scale(), math.Abs(to-from)
	if reach := (r+width)*scale + 1; !(r > 0 && sweep > 0) || !c.shows(c.view.apply(center), reach, reach) {
		return
	}
	c.path = c.path[:0]
	c.addArc(center, r, min(from, to), min(sweep, 2*math.Pi))
	c.strokePath(width*scale, sweep >= 2*math.Pi, c.vertexColor(col))
}

// Glow adds a pool of light that is brightest at center and gone at radius r.
func (c *Canvas) Glow(center geom.Vec, r float64, col color.Color) {
	c.glow(center, r, c.vertexColor(col), true)
}

func (c *Canvas) glow(center geom.Vec, r float64, col color.NRGBA, additive bool) {
	if p, radius := c.view.apply(center), r*c.view.scale(); radius > 0 && c.shows(p, radius, radius) {
		// Shrinking a large mask would skip pixels, and sparkle.
		size := int32(glowSize)
		for size > 8 && float64(size) > 4*radius {
			size /= 2
		}
		c.drawRoundMask(maskKey{kind: maskGlow, size: size}, p, radius, col, additive)
	}
}

// RadialGradient fills the circle of radius r with a blend from one colour at
// its centre to another at its edge.
func (c *Canvas) RadialGradient(center geom.Vec, r float64, inner, outer color.Color) {
	p, radius := c.view.apply(center), r*c.view.scale()
	if !(radius > 0) || !c.shows(p, radius+1, radius+1) {
		return
	}
	middle, edge := matchTransparent(c.vertexColor(inner), c.vertexColor(outer))
	c.path = c.path[:0]
	c.addArc(center, r, 0, 2*math.Pi)
	if first, ok := c.addFringe(edge); ok {
		q, n := &c.device.queue, int32(len(c.path))
		hub := q.nextIndex()
		q.point(p, middle)
		for i := range n {
			q.indices = append(q.indices, hub, first+2*i, first+2*((i+1)%n))
		}
	}
}

// addArc adds an arc to the path, as straight segments that stray from it by at most a tenth of a pixel.
func (c *Canvas) addArc(center geom.Vec, r, from, sweep float64) {
	step := math.Sqrt(0.8 / max(r*c.view.scale(), 1))
	n := min(max(round(sweep/step+0.5), 1), 512)
	spoke, turn := geom.Polar(r, from), direction(sweep/float64(n))
	for range n + 1 {
		c.addPoint(center.Add(spoke))
		spoke = transform{cos: turn.X, sin: turn.Y}.applyToVector(spoke)
	}
}
