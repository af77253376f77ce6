package gfx

import (
	"image"
	"math"

	"github.com/escapement/escapement/geom"
)

// transform rotates, scales evenly and then moves. Its cos and sin are multiplied by the scale.
type transform struct {
	cos, sin float64
	offset   geom.Vec
}

// applyToVector rotates and scales v, without moving it.
func (t transform) applyToVector(v geom.Vec) geom.Vec {
	return geom.Vec{X: t.cos*v.X - t.sin*v.Y, Y: t.sin*v.X + t.cos*v.Y}
}

func (t transform) apply(p geom.Vec) geom.Vec { return t.applyToVector(p).Add(t.offset) }

// after returns the transform that applies u and then t.
func (t transform) after(u transform) transform {
	axis := t.applyToVector(geom.V(u.cos, u.sin))
	return transform{axis.X, axis.Y, t.apply(u.offset)}
}

func (t transform) inverse() transform {
	k := t.cos*t.cos + t.sin*t.sin
	inv := transform{cos: t.cos / k, sin: -t.sin / k}
	inv.offset = inv.applyToVector(t.offset).Scale(-1)
	return inv
}

func (t transform) upright() bool { return t.sin == 0 && t.cos > 0 }

func (t transform) scale() float64 {
	if t.sin == 0 {
		return math.Abs(t.cos)
	}
	return math.Hypot(t.cos, t.sin)
}

// bounds returns the smallest upright rectangle around r once it is mapped.
func (t transform) bounds(r geom.Rect) geom.Rect {
	cos, sin := math.Abs(t.cos), math.Abs(t.sin)
	return geom.Around(t.apply(r.Center()), geom.V(cos*r.W+sin*r.H, sin*r.W+cos*r.H))
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

func rect(r image.Rectangle) geom.Rect {
	return geom.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// round returns the nearest whole number, with halves going up on both sides of
// zero, and stays far inside what 32 bits hold.
func round(x float64) int {
	const limit = 1 << 24
	return int(math.Floor(max(-limit, min(x, limit)) + 0.5))
}

func snap(r geom.Rect) image.Rectangle {
	return image.Rectangle{image.Pt(round(r.X), round(r.Y)), image.Pt(round(r.X+r.W), round(r.Y+r.H))}
}

func boxOf(r image.Rectangle) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// unitVectors holds the unit vectors of 256 evenly spaced directions.
var unitVectors = func() (points [256]geom.Vec) {
	for i := range points {
		points[i] = geom.Polar(1, 2*math.Pi*float64(i)/256)
	}
	return points
}()

// direction returns the unit vector along angle, to within 1e-7. It corrects an entry of unitVectors, which is far faster than
// math.Sincos.
func direction(angle float64) geom.Vec {
	const step = 2 * math.Pi / 256
	if !(angle > -1e6 && angle < 1e6) {
		return geom.Polar(1, angle)
	}
	i := int32(angle * (1 / step))
	rest := angle - float64(i)*step
	return transform{cos: 1 - rest*rest*0.5, sin: rest - rest*rest*rest*(1.0/6)}.applyToVector(unitVectors[uint8(i)])
}
