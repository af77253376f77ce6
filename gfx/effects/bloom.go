package effects

import (
	"cmp"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

// Bloom is a filter that makes bright things glow.
type Bloom struct {
	Strength  float64 // 0 is no glow; 1 is a good start
	Threshold float64 // how bright a colour's strongest channel must be to glow at all, below 1: 0.6 by default
	Radius    float64 // about how far the glow reaches, in logical units: 12 by default
}

// Draw calls draw, and adds the glow to the picture.
func (e Bloom) Draw(c *gfx.Canvas, draw func(*gfx.Canvas)) {
	if !(e.Strength > 0) {
		draw(c)
		return
	}
	img := c.Capture(draw)
	bright := brightPartShader.Pass(c, brightPartUniforms{min(fraction(cmp.Or(e.Threshold, 0.6)), 0.99)}, img, 0.5)
	addGlowShader.WithImages(blurred(c, bright, cmp.Or(e.Radius, 12))).Show(c, addGlowUniforms{float32(e.Strength)}, img)
}

type brightPartUniforms struct{ Threshold float32 }

//escapement:shader
func brightPart(in shader.Input, u brightPartUniforms) shader.Color {
	c := in.Image(0).At(in.UV)
	return c.Scale(shader.Smoothstep(u.Threshold, 1, max(c.R, c.G, c.B)))
}

type addGlowUniforms struct{ Strength float32 }

//escapement:shader
func addGlow(in shader.Input, u addGlowUniforms) shader.Color {
	glow := in.Image(1).At(in.UV).Scale(u.Strength)
	glow.A = 0 // it adds light to whatever is below, and hides none of it
	return in.Image(0).At(in.UV).Add(glow)
}
