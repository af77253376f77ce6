package gfx

import (
	"image/color"
	"unsafe"
)

// This file holds the package's use of unsafe. Both functions borrow a caller's
// memory for the length of a call, so that a frame allocates nothing.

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
