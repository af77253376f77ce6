package gfx

import (
	"fmt"
	"slices"

	"github.com/escapement/escapement/gfx/shader"
)

// Shader is a function of package shader that is ready to draw with. U is its uniforms: the values that it is given for each use.
type Shader[U any] struct{ shaderUse }

// shaderUse is a shader with all but its uniforms.
type shaderUse struct {
	program *Program
	images  [3]*Image
	margin  float32
}

// NewShader is for the code that "escapement shaders" generates. It panics if U has anything but numbers of 4 bytes, or too many.
func NewShader[U any](name string, run func(shader.Input, U) shader.Color, glsl string) Shader[U] {
	return Shader[U]{shaderUse{program: &Program{
		Name: name, GLSL: glsl, Words: countWords[U](name),
		Run: func(in shader.Input, uniforms []uint32) shader.Color {
			var u U
			copy(wordsOf(&u), uniforms)
			return run(in, u)
		},
	}}}
}

// Program returns the compiled shader, for app.Config.Shaders or [Device.PrepareShader].
func (s Shader[U]) Program() *Program { return s.program }

// WithImages returns s with its images 1 to 3, in place of any that it had. Any more are ignored.
func (s Shader[U]) WithImages(images ...*Image) Shader[U] {
	s.images = [3]*Image{}
	copy(s.images[:], images)
	return s
}

// WithMargin returns s with a border around each sprite, in the sprite's pixels, on which it also runs. An outline needs one.
func (s Shader[U]) WithMargin(pixels float64) Shader[U] {
	s.margin = float32(pixels)
	return s
}

// Draw calls draw, and runs the shader on each sprite, letter or shape that it draws. If calls are nested, the innermost counts.
// Uniforms of up to [VertexUniformWords] numbers can differ from one call to the next without another draw call.
func (s Shader[U]) Draw(c *Canvas, u U, draw func(*Canvas)) {
	defer c.device.endShading(c.device.beginShading(s.shaderUse, wordsOf(&u)))
	draw(c)
}

// ShaderSpeed says how much shading the device's backend is fit for.
func (d *Device) ShaderSpeed() ShaderSpeed {
	if d.shaders == nil {
		return SpritesOnly
	}
	return d.shaders.ShaderSpeed()
}

// PrepareShader makes a program ready, so that its first use does not hold up a frame. The first call also prepares those of
// [Sprite.Fill] and [Canvas.Recolor].
func (d *Device) PrepareShader(program *Program) error {
	if d.shaders == nil {
		return nil
	}
	for _, p := range append(slices.Clip(shaders), program) {
		if err := d.shaders.Prepare(p); err != nil {
			return fmt.Errorf("gfx: shader %s: %w", p.Name, err)
		}
	}
	return nil
}
