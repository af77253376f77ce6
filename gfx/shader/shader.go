// Package shader has the types and functions that shaders are written with.
//
// A shader is a Go function that returns the colour of one pixel:
//
//	//escapement:shader
//	func Flash(in shader.Input, u struct{ Amount float32 }) shader.Color {
//		c := in.Image(0).At(in.UV)
//		return c.Mix(shader.White.Scale(c.A), u.Amount)
//	}
//
// The command "escapement shaders" compiles it for the graphics card, and declares a gfx.Shader to draw with.
// A test can call the function itself.
package shader

import "image"

// Input says which pixel a shader is called for.
type Input struct {
	// UV is the place in image 0: (0, 0) at its top left, and (1, 1) at its bottom right.
	UV Vec2
	// Pos is the place on the screen, in logical units.
	Pos Vec2
	// Images is set by a renderer or a test. A shader calls [Input.Image].
	Images []Image
}

// Image returns a source image, from 0 to 3. Image 0 is what is being drawn, with its tint. One that was not given is transparent.
func (in Input) Image(i int) Image {
	if i < 0 || i >= len(in.Images) || in.Images[i] == nil {
		return FromImage(image.Rectangle{})
	}
	return in.Images[i]
}

// Image is a picture that a shader reads. Renderers implement it, and it will not gain a method.
type Image interface {
	// At returns the colour at a place from (0, 0) to (1, 1), through the image's filter. Outside, it is the nearest edge's.
	At(uv Vec2) Color
	// Size returns the size in pixels, at least 1 by 1.
	Size() Vec2
}

// FromImage returns an Image that reads the nearest pixel, for a test.
func FromImage(img image.Image) Image { return nearest{img} }

type nearest struct{ pixels image.Image }

func (n nearest) Size() Vec2 {
	size := n.pixels.Bounds().Size()
	return V(float32(max(size.X, 1)), float32(max(size.Y, 1)))
}

func (n nearest) At(uv Vec2) Color {
	size, corner := n.Size(), n.pixels.Bounds().Min
	r, g, b, a := n.pixels.At(corner.X+int(Clamp(uv.X*size.X, 0, size.X-1)), corner.Y+int(Clamp(uv.Y*size.Y, 0, size.Y-1))).RGBA()
	return Color{float32(r), float32(g), float32(b), float32(a)}.Scale(1.0 / 0xffff)
}
