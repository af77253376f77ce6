package gfx

import (
	"image"
	"time"

	"github.com/escapement/escapement/geom"
)

// Sheet is an image cut into the frames of animations. The loader makes one from
// an Aseprite export, and [GridSheet] from any image. A nil sheet draws nothing.
type Sheet struct {
	Image  *Image
	Frames []Frame
	Tags   []Tag
}

// Frame is one picture of a [Sheet].
type Frame struct {
	// Source is where its pixels are in the image.
	Source image.Rectangle
	// Size is that of the sprite before its empty edges were trimmed, and Offset
	// is where Source goes in it.
	Size, Offset image.Point
	Duration     time.Duration
}

// Tag names a range of a sheet's frames, and says how it plays.
type Tag struct {
	Name string
	// From and To are the first and the last frame.
	From, To int
	// Reverse starts at To, and PingPong turns round at each end.
	Reverse, PingPong bool
	// Repeat is how many times the frames are played before the animation stops. There and back counts as two. Zero means for
	// ever.
	Repeat int
}

// GridSheet cuts img into cells, from left to right and top to bottom, that each
// show for the same time.
func GridSheet(img *Image, cell image.Point, each time.Duration) *Sheet {
	sheet, size := &Sheet{Image: img}, img.Size()
	if cell.X <= 0 || cell.Y <= 0 {
		return sheet
	}
	for y := 0; y+cell.Y <= int(size.Y); y += cell.Y {
		for x := 0; x+cell.X <= int(size.X); x += cell.X {
			sheet.Frames = append(sheet.Frames, Frame{Source: image.Rect(x, y, x+cell.X, y+cell.Y), Size: cell, Duration: each})
		}
	}
	return sheet
}

// Frame draws the sheet's frame with the given index, as [Canvas.Sprite] would
// draw it had it never been trimmed. The Source of s is ignored.
func (c *Canvas) Frame(sheet *Sheet, index int, at geom.Vec, s Sprite) {
	if sheet == nil || index < 0 || index >= len(sheet.Frames) || sheet.Frames[index].Source.Empty() {
		return
	}
	frame := &sheet.Frames[index]
	whole, part, offset := vec(frame.Size), vec(frame.Source.Size()), vec(frame.Offset)
	if whole.X <= 0 || whole.Y <= 0 {
		whole = part
	}
	if s.Transpose {
		whole.X, whole.Y, part.X, part.Y, offset.X, offset.Y = whole.Y, whole.X, part.Y, part.X, offset.Y, offset.X
	}
	if s.FlipX {
		offset.X = whole.X - part.X - offset.X
	}
	if s.FlipY {
		offset.Y = whole.Y - part.Y - offset.Y
	}
	if s.Centered {
		s.Origin, s.Centered = geom.V(0.5, 0.5), false
	}
	s.Source = frame.Source
	s.Origin = geom.V((s.Origin.X*whole.X-offset.X)/part.X, (s.Origin.Y*whole.Y-offset.Y)/part.Y)
	s.Size = geom.V(s.Size.X*part.X/whole.X, s.Size.Y*part.Y/whole.Y)
	c.Sprite(sheet.Image, at, s)
}
