package gfx

import (
	"image"

	"github.com/escapement/escapement/gfx/shader"
)

// ShaderBackend is a [Backend] that also obeys [Batch.Blend] and [Batch.Shading]. It will not gain a method.
type ShaderBackend interface {
	Backend
	// Prepare does the slow work that the first use of a program would do.
	Prepare(*Program) error
	// ShaderSpeed says what it runs shaders on.
	ShaderSpeed() ShaderSpeed
}

// ShaderSpeed says how much shading a backend is fit for.
type ShaderSpeed uint8

// The speeds.
const (
	SpritesOnly ShaderSpeed = iota // too slow for a whole screen, so filters are skipped
	Emulated                       // everything is drawn, but not by a graphics card
	Accelerated                    // a graphics card
)

// Program is a compiled shader. A backend knows it by its address.
type Program struct {
	Name string
	// GLSL defines vec4 shade(vec2 uv, vec2 pos), in what GLSL 3.30 and ES 3.00 have in common. The backend puts before it
	// uint uniformWord(int i), vec4 sourceAt(int image, vec2 uv) and vec2 sourceSize(int image).
	GLSL string
	// Words is the size of the uniforms, in units of 4 bytes.
	Words int
	// Run is the same shader on the CPU.
	Run func(in shader.Input, uniforms []uint32) shader.Color
}

// Limits on a shader's uniforms, in words of 4 bytes: one for each number.
const (
	// VertexUniformWords is the most that travel with each vertex, and so can differ within a batch.
	VertexUniformWords = 8
	// MaxUniformWords is the most that a shader can have.
	MaxUniformWords = 768
)

// Shading is what a batch that has a shader adds.
//
// The shader's image 0 is the vertex's Source, times the R, G and B of its colour; with no texture it is one white pixel. The
// shader's UV is the vertex's, measured across Source. The result is clamped to 0 to 1, and multiplied by the colour's alpha.
// An image is read no nearer to its edges than half a pixel, and without mipmaps.
type Shading struct {
	// Program is nil for a batch with no shader.
	Program *Program
	// Vertices has one for each of the batch's. The three of a triangle are equal.
	Vertices []ShadedVertex
	// Uniforms is set if they are more than VertexUniformWords.
	Uniforms []uint32
	// Images are the shader's images 1 to 3.
	Images [3]ShaderImage
	// The shader's Pos is the centre of the target's pixel, less Origin, divided by Scale.
	Origin shader.Vec2
	Scale  float32
}

// ShadedVertex is what a shader adds to a [Vertex].
type ShadedVertex struct {
	Source   [4]float32 // left, top, right and bottom, in pixels of the batch's texture
	Uniforms [VertexUniformWords]uint32
}

// ShaderImage is a part of a texture. With no texture it is one transparent pixel.
type ShaderImage struct {
	Texture Texture
	Area    image.Rectangle
}
