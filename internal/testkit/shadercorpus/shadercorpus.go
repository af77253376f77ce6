// Package shadercorpus has shaders that use every part of the subset of Go that "escapement shaders" compiles.
// A renderer that runs their GLSL should draw the same picture as one that calls them.
package shadercorpus

import (
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

// Size is the width and height, in logical units, that a shader should be drawn at, from the origin.
const Size = 32

// A Case runs one shader, with its uniforms, on what draw draws.
type Case func(c *gfx.Canvas, images []*gfx.Image, draw func(*gfx.Canvas))

// Cases returns a case for each shader, by name.
func Cases() map[string]Case {
	cases := map[string]Case{}
	for _, s := range []gfx.Shader[struct{}]{
		divisionShader, bitsShader, conversionsShader, constantsShader, namesShader, valuesShader, assignmentsShader,
		switchesShader, loopsShader, methodsShader, scalarsShader, vectorsShader, imagesShader, odditiesShader,
	} {
		add(cases, s, struct{}{})
	}
	add(cases, fewUniformsShader, fewUniformsUniforms{Signed: -7, Unsigned: 1<<31 + 5, Shift: shader.V(0.25, 0.5)})
	lit := scene{Count: 40, ambient: ambient{shader.Color{R: 0.1, B: 0.2, A: 1}}}
	for i := range lit.Lights {
		k := float32(i)
		lit.Lights[i] = light{shader.V(k*0.6, float32(i*7%Size)), [3]float32{k / 200, 0.1, 0.2 - k/400}}
	}
	add(cases, lightsShader, lit)
	add(cases, changedUniformsShader, [3][4]int32{{1, 2, 3, 4}, {-5, 6, -7, 8}, {9, 10, 11, 12}})
	return cases
}

func add[U any](cases map[string]Case, s gfx.Shader[U], u U) {
	cases[s.Program().Name] = func(c *gfx.Canvas, images []*gfx.Image, draw func(*gfx.Canvas)) {
		s.WithImages(images...).Draw(c, u, draw)
	}
}

// Programs returns every shader.
func Programs() []*gfx.Program { return shaders }

// place returns the pixel's coordinates from the middle, so that half of them are negative.
func place(in shader.Input) (x, y int) { return int(in.Pos.X) - Size/2, int(in.Pos.Y) - Size/2 }

// A digest makes a very different colour if any number that was put in it differs at all.
type digest uint32

func (d digest) with(n int) digest {
	d = (d ^ digest(n)) * 0x9e3779b1
	return d ^ d>>15 + 1
}

func (d digest) withBool(b bool) digest {
	if b {
		return d.with(1)
	}
	return d.with(2)
}

func (d digest) color() shader.Color {
	return shader.Color{R: float32(d>>24) / 255, G: float32(d>>16&255) / 255, B: float32(d>>8&255) / 255, A: 1}
}
