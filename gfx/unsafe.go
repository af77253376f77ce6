package gfx

import (
	"image/color"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// This file holds the package's use of unsafe. The first two functions borrow a
// caller's memory for the length of a call, so that a frame allocates nothing.

// channels returns c.RGBA(). The compiler assumes that a method called through
// an interface keeps its receiver, and would move every colour that a title
// computes to the heap. No RGBA method keeps its receiver, so the interface is
// copied by way of integers, which escape analysis does not follow. Nothing
// between the two reads can move the stack.
func channels(c color.Color) (r, g, b, a uint32) {
	var hidden color.Color
	*(*[2]uintptr)(unsafe.Pointer(&hidden)) = *(*[2]uintptr)(unsafe.Pointer(&c))
	return hidden.RGBA()
}

// borrowString views b as a string, which must not outlive the call it is for.
func borrowString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// A packedColor fits in one register. A color.NRGBA takes four, and four stores for each vertex, which costs an eighth of the
// time in BenchmarkSprites.
type packedColor uint32

func pack(c color.NRGBA) packedColor {
	if cpu.IsBigEndian {
		c = color.NRGBA{c.A, c.B, c.G, c.R}
	}
	return packedColor(c.R) | packedColor(c.G)<<8 | packedColor(c.B)<<16 | packedColor(c.A)<<24
}

// set writes field by field: assigning a literal goes through the stack.
func (v *Vertex) set(x, y float32, c packedColor, s, t float32) {
	v.X, v.Y, *(*packedColor)(unsafe.Pointer(&v.Color)), v.U, v.V = x, y, c, s, t
}
