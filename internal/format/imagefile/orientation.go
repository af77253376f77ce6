package imagefile

import (
	"encoding/binary"
	"image"
)

// An orientation is the EXIF tag that says how a picture is stored: 1 is upright, 2 to 4 are mirrored or upside down, and
// 5 to 8 lie on their side.
type orientation uint16

const upright orientation = 1

// readOrientation finds the orientation in EXIF's TIFF structure. Damaged
// metadata is no reason to refuse a picture, so it counts as upright.
func readOrientation(tiff []byte) orientation {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return upright
	}
	entries := tiff[directory+2:]
	for n := order.Uint16(tiff[directory:]); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) != tag {
			continue
		}
		value := uint32(order.Uint16(entries[8:]))
		if long := order.Uint16(entries[2:]) == 4; long {
			value = order.Uint32(entries[8:])
		}
		if value >= 1 && value <= 8 {
			return orientation(value)
		}
	}
	return upright
}

func (o orientation) swapsSides() bool { return o >= 5 }

// copyPixels copies src to dst, turning it upright.
func (o orientation) copyUpright(dst *image.NRGBA, src image.Image) {
	if o <= upright {
		copyPixels(dst, src)
		return
	}
	// Where src's first pixel goes, and the steps that follow its rows and columns.
	start, across, down := 0, 4, dst.Stride
	if o == 2 || o == 3 || o == 6 || o == 7 {
		start, across = start+dst.Stride-4, -across
	}
	if o == 3 || o == 4 || o == 7 || o == 8 {
		start, down = start+len(dst.Pix)-dst.Stride, -down
	}
	if o.swapsSides() {
		across, down = down, across
	}
	size := src.Bounds().Size()
	line := image.NewNRGBA(image.Rect(0, 0, size.X, 1))
	for y := range size.Y {
		line.Rect.Min.Y, line.Rect.Max.Y = y, y+1
		copyPixels(line, src)
		for x := range size.X {
			copy(dst.Pix[start+y*down+x*across:][:4], line.Pix[4*x:])
		}
	}
}
