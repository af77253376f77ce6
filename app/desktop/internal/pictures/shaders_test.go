//go:build !js

package pictures_test

import (
	"image"
	"image/color"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

// These shaders are written twice by hand, so that they test the renderers and not the compiler.

const wordGLSL = "float word(int i) { return uintBitsToFloat(uniformWord(i)); }\n"

// shiftUniforms fill a vertex.
type shiftUniforms struct {
	Offset, Gain float32
	Glow         shader.Color
	Left, Down   int32
}

// shift reads beyond its image, uses Pos, and gives colours that need clamping.
var shift = gfx.NewShader("shift", func(in shader.Input, u shiftUniforms) shader.Color {
	c := in.Image(0).At(in.UV.Add(shader.V(u.Offset, -u.Offset))).Scale(u.Gain).Add(u.Glow)
	c.R += (in.Pos.X*float32(u.Left) + in.Pos.Y*float32(u.Down)) / 400
	c.B += in.Pos.Y / 400
	return c
}, wordGLSL+`
vec4 shade(vec2 uv, vec2 pos) {
	vec4 c = sourceAt(0, uv + vec2(word(0), -word(0))) * word(1) + vec4(word(2), word(3), word(4), word(5));
	c.r += (pos.x * float(int(uniformWord(6))) + pos.y * float(int(uniformWord(7)))) / 400.0;
	c.b += pos.y / 400.0;
	return c;
}`)

func eachSprite(c *gfx.Canvas, s *fixture) {
	for i := range 5 {
		k := float32(i) / 4
		u := shiftUniforms{k / 2, 1 + k, shader.Color{R: k / 2, G: k / 3, B: k / 4, A: k / 5}, int32(-i), int32(i)}
		shift.WithMargin(1).Draw(c, u, func(c *gfx.Canvas) {
			c.Sprite(s.checks, geom.V(float64(3+19*i), 4), gfx.Sprite{Scale: 2, FlipY: i == 3, Tint: amber, Fade: 0.25})
		})
		shift.Draw(c, u, func(c *gfx.Canvas) { c.VerticalGradient(geom.R(float64(19*i), 40, 16, 30), amber, color.Transparent) })
	}
}

type table struct{ Values [gfx.MaxUniformWords]float32 }

// lookUp shows every one of its uniforms, in a grid of 32 by 24.
var lookUp = gfx.NewShader("lookUp", func(in shader.Input, u table) shader.Color {
	return shader.Color{G: u.Values[int(in.UV.Y*24)*32+int(in.UV.X*32)], A: 1}
}, wordGLSL+`
vec4 shade(vec2 uv, vec2 pos) { return vec4(0.0, word(int(uv.y * 24.0) * 32 + int(uv.x * 32.0)), 0.0, 1.0); }`)

func mostUniforms(c *gfx.Canvas, _ *fixture) {
	var u table
	for half := range 2 {
		for i := range u.Values {
			u.Values[i] = float32((i*37+half*100)%256) / 255
		}
		lookUp.Draw(c, u, func(c *gfx.Canvas) { c.Rect(geom.R(float64(40*half), 10, 32, 48), nil) })
	}
}

// stripes shows images 0 to 3 one below another, then one that does not exist, and marks each with its size.
var stripes = gfx.NewShader("stripes", func(in shader.Input, _ struct{}) shader.Color {
	i := int(in.UV.Y * 5)
	img := in.Image(i)
	return img.At(shader.V(in.UV.X*2-0.5, in.UV.Y*5-float32(i))).Add(shader.Color{R: img.Size().X / 600, B: img.Size().Y / 100})
}, `
vec4 shade(vec2 uv, vec2 pos) {
	int i = int(uv.y * 5.0);
	return sourceAt(i, vec2(uv.x * 2.0 - 0.5, uv.y * 5.0 - float(i))) + vec4(sourceSize(i).x / 600.0, 0.0, sourceSize(i).y / 100.0, 0.0);
}`)

func severalImages(c *gfx.Canvas, s *fixture) {
	c.DrawTo(s.target, func(c *gfx.Canvas) {
		c.Clear(gfx.Alpha(amber, 0.5))
		c.Rect(geom.R(5, 5, 10, 5), color.White)
	})
	stripes.WithImages(s.smooth, s.target, s.checks).Draw(c, struct{}{}, func(c *gfx.Canvas) { c.Rect(geom.R(0, 0, 40, 80), amber) })
	stripes.WithImages(nil, s.checks).Draw(c, struct{}{}, func(c *gfx.Canvas) {
		c.Sprite(s.smooth, geom.V(48, 0), gfx.Sprite{Source: image.Rect(100, 4, 110, 24), Scale: 4})
	})
}

func passes(c *gfx.Canvas, s *fixture) {
	whole := c.Capture(s.world)
	small := shift.Pass(c, shiftUniforms{Gain: 1, Down: 1}, whole, 0.5)
	c.Clip(geom.R(5, 10, 80, 70))
	stripes.WithImages(whole).Show(c, struct{}{}, small)
}
