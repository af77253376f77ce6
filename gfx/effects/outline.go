package effects

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

const maxOutline = 8

// Outline draws a line around the visible pixels of each sprite. The sprite needs no empty border for it.
type Outline struct {
	Width float64     // in the sprite's pixels, from 0 to 8
	Color color.NRGBA // white by default
}

// Draw calls draw, and outlines the sprites that it draws.
func (e Outline) Draw(c *gfx.Canvas, draw func(*gfx.Canvas)) {
	if !(e.Width > 0) {
		draw(c)
		return
	}
	width := maxOutline * fraction(e.Width/maxOutline)
	reach := math.Ceil(float64(width))
	outlineShader.WithMargin(reach).Draw(c, outlineUniforms{orWhite(e.Color), width, int32(reach)}, draw)
}

type outlineUniforms struct {
	Color shader.Color
	Width float32
	Reach int32
}

//escapement:shader
func outline(in shader.Input, u outlineUniforms) shader.Color {
	sprite := in.Image(0)
	c := atOrClear(sprite, in.UV)
	if c.A == 1 {
		return c
	}
	var cover float32
	for y := -u.Reach; y <= u.Reach; y++ {
		for x := -u.Reach; x <= u.Reach; x++ {
			step := shader.V(float32(x), float32(y))
			// The edge is steep, so that a width of 1 leaves out the corners, as pixel art does.
			if weight := shader.Clamp(2.5*(u.Width-step.Len())+1, 0, 1); weight > 0 {
				cover = max(cover, weight*atOrClear(sprite, in.UV.Add(step.Div(sprite.Size()))).A)
			}
		}
	}
	// The line has only the opacity that the sprite lacks here, so it does not show through one that is fading.
	return c.Add(u.Color.Scale((cover - c.A) * min(u.Width, 1)))
}

func atOrClear(img shader.Image, uv shader.Vec2) shader.Color {
	if uv.Inside() {
		return img.At(uv)
	}
	return shader.Color{}
}
