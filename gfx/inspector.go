package gfx

import (
	"cmp"
	"image"

	"github.com/escapement/escapement/internal/hidden"
)

// hiddenDevice has the methods that only the inspector calls. See package hidden.
type hiddenDevice struct{ Public *Device }

type hiddenMethods = hidden.Methods[hiddenDevice]

// Reserve keeps the logical screen out of so many pixels at the right and at the bottom of the window. It is called between frames.
func (h hiddenDevice) Reserve(pixels image.Point) {
	if d := h.Public; pixels != d.reserved {
		d.reserved = pixels
		d.Resize(d.drawable)
	}
}

// LastCamera returns the camera that this frame's world was drawn with: the last of those with the largest viewport that were set on
// the screen, or on a target of the screen's size. If there was none, it returns one that changes nothing.
func (h hiddenDevice) LastCamera() Camera {
	return cmp.Or(h.Public.camera, Camera{Center: h.Public.Size().Scale(0.5), Zoom: 1})
}
