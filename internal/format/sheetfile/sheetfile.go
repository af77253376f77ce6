// Package sheetfile reads the JSON that Aseprite exports beside a sprite sheet, with the frames as a hash or as an array.
// It needs only encoding/json; the work is in accepting what scripts and other packers write.
package sheetfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/escapement/escapement/internal/format/textfile"
)

// MaxFrames is the most frames, and the most tags, that Aseprite can hold.
const MaxFrames = 65535

// Sheet describes the frames in one image.
type Sheet struct {
	Frames []Frame
	Tags   []Tag

	image string
}

// Frame has the fields of gfx.Frame, where they are explained, and converts to it.
type Frame struct {
	Source       image.Rectangle
	Size, Offset image.Point
	Duration     time.Duration
}

// Tag has the fields of gfx.Tag, where they are explained, and converts to it.
type Tag struct {
	Name              string
	From, To          int
	Reverse, PingPong bool
	Repeat            int
}

type rectJSON struct{ X, Y, W, H looseInt }

type frameJSON struct {
	Frame                        *rectJSON
	SpriteSourceSize, SourceSize rectJSON
	Rotated                      bool
	Duration                     *looseInt
}

type tagJSON struct {
	Name, Direction string
	From, To        looseInt
	Repeat          json.Number // Aseprite quotes it
}

// Parse reads an export.
func Parse(data []byte) (*Sheet, error) {
	data = textfile.Decode(data)
	var file struct {
		Frames frameList
		Meta   struct {
			Image     string
			FrameTags []tagJSON
		}
	}
	if err := json.Unmarshal(imageField.ReplaceAllFunc(data, fixBackslashes), &file); err != nil {
		return nil, describeError(err, data)
	}
	switch {
	case len(file.Frames) == 0:
		return nil, errors.New("the sheet has no frames")
	case len(file.Meta.FrameTags) > MaxFrames:
		return nil, fmt.Errorf("the sheet is over the limit of %d tags", MaxFrames)
	}
	sheet := &Sheet{Frames: file.Frames, image: strings.ReplaceAll(file.Meta.Image, `\`, "/")}
	for _, tag := range file.Meta.FrameTags {
		sheet.Tags = append(sheet.Tags, tag.convert(len(sheet.Frames)))
	}
	return sheet, nil
}

var (
	imageField = regexp.MustCompile(`"image"\s*:\s*"[^"]*"`)
	backslash  = regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|[\\/])?`)
)

// fixBackslashes repairs a Windows path that was written without JSON's escapes, in which "art\new.png" would hold a line
// break.
func fixBackslashes(field []byte) []byte {
	return backslash.ReplaceAllFunc(field, func(escape []byte) []byte {
		if len(escape) == 1 {
			return []byte("/")
		}
		return escape
	})
}

func describeError(err error, data []byte) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if ok && strings.Contains(syntax.Error(), "unexpected end") {
		err = errors.New("the file is cut short")
	} else if ok {
		line := 1 + bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte("\n"))
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return fmt.Errorf("Aseprite sheet: %w", err) //nolint:staticcheck // Aseprite is a proper name
}

// A frameList reads the hash or the array token by token. A Go map would lose the order of a hash, and would drop frames
// whose names repeat.
type frameList []Frame

func (l *frameList) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	open, err := d.Token()
	if err != nil {
		return err
	}
	for d.More() {
		if len(*l) == MaxFrames {
			return fmt.Errorf("over the limit of %d frames", MaxFrames)
		}
		if open == json.Delim('{') {
			if _, err := d.Token(); err != nil {
				return err
			}
		}
		frame, err := readFrame(d)
		if err != nil {
			return fmt.Errorf("frame %d: %w", len(*l), err)
		}
		*l = append(*l, frame)
	}
	return nil
}

func readFrame(d *json.Decoder) (Frame, error) {
	var f frameJSON
	if err := d.Decode(&f); err != nil {
		return Frame{}, err
	}
	area := f.Frame
	switch {
	case area == nil || min(area.X, area.Y, area.W, area.H, area.X+area.W, area.Y+area.H) < 0:
		return Frame{}, errors.New("it has no valid rectangle")
	case f.Rotated:
		return Frame{}, errors.New("it is rotated: export the sheet without rotation")
	case f.Duration != nil && *f.Duration < 0:
		return Frame{}, errors.New("its duration is negative")
	}
	frame := Frame{
		Source:   image.Rect(int(area.X), int(area.Y), int(area.X+area.W), int(area.Y+area.H)),
		Size:     image.Pt(int(f.SourceSize.W), int(f.SourceSize.H)),
		Offset:   image.Pt(int(f.SpriteSourceSize.X), int(f.SpriteSourceSize.Y)),
		Duration: 100 * time.Millisecond, // Aseprite's default; other packers write none
	}
	// Aseprite counts its "inner padding" in the frame, but not in the sprite's own rectangle.
	if own := f.SpriteSourceSize; min(own.W, own.H) > 0 && area.W > own.W && area.W-own.W == area.H-own.H {
		frame.Source = frame.Source.Inset(int(area.W-own.W) / 2)
	}
	if frame.Size.X <= 0 || frame.Size.Y <= 0 {
		frame.Size = frame.Source.Size()
	}
	if f.Duration != nil {
		frame.Duration = time.Duration(*f.Duration) * time.Millisecond
	}
	return frame, nil
}

// convert keeps the tag inside the frames: an export of only some frames can carry the tags of the whole sprite.
func (t tagJSON) convert(frames int) Tag {
	from := min(max(int(t.From), 0), frames-1)
	repeat, _ := strconv.Atoi(t.Repeat.String())
	return Tag{
		Name: t.Name, From: from, To: min(max(int(t.To), from), frames-1),
		Reverse:  strings.HasSuffix(t.Direction, "reverse"),
		PingPong: strings.HasPrefix(t.Direction, "pingpong"),
		Repeat:   min(max(repeat, 0), math.MaxInt16),
	}
}

// ImagePaths returns where to look for the image of the sheet stored at name,
// best first. An export may name no image, or a folder on its author's computer.
func (s *Sheet) ImagePaths(name string) []string {
	var paths []string
	add := func(p string) {
		if !slices.Contains(paths, p) {
			paths = append(paths, p)
		}
	}
	if s.image != "" {
		if absolute := s.image[0] == '/' || strings.Contains(s.image, ":"); !absolute {
			add(path.Join(path.Dir(name), s.image))
		}
		add(path.Join(path.Dir(name), path.Base(s.image)))
	}
	for range 2 { // hero.aseprite.json may go with hero.png
		name = strings.TrimSuffix(name, path.Ext(name))
		add(name + ".png")
	}
	return paths
}

// Fit reports an error if a frame lies outside an image of the given size.
func (s *Sheet) Fit(size image.Point) error {
	for i, frame := range s.Frames {
		if !frame.Source.In(image.Rectangle{Max: size}) {
			return fmt.Errorf("frame %d, at %v, lies outside the %d×%d image: export both files again", i, frame.Source, size.X, size.Y)
		}
	}
	return nil
}

// A looseInt is an integer, which a script that rewrote the export may have spelled 32.0 or "32".
type looseInt int32

func (w *looseInt) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	n, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return fmt.Errorf("%.20s is not a whole number of 32 bits", text)
	}
	*w = looseInt(n)
	return nil
}
