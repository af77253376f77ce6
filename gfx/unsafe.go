package gfx

import (
	"fmt"
	"image/color"
	"reflect"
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

// wordsOf views uniforms that countWords has accepted.
func wordsOf[U any](u *U) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(u)), unsafe.Sizeof(*u)/4)
}

func countWords[U any](shader string) int {
	t := reflect.TypeFor[U]()
	if !onlyWords(t) || t.Size() > 4*MaxUniformWords {
		panic(fmt.Sprintf("gfx: the uniforms of %s must be at most %d of float32, int32 and uint32", shader, MaxUniformWords))
	}
	return int(t.Size() / 4)
}

func onlyWords(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return onlyWords(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !onlyWords(field.Type) {
				return false
			}
		}
		return true
	default:
		return t.Kind() == reflect.Float32 || t.Kind() == reflect.Int32 || t.Kind() == reflect.Uint32
	}
}
