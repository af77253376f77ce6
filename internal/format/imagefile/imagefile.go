// Package imagefile turns PNG, JPEG, BMP, GIF, WebP and Aseprite files into upright 8-bit pixels with straight (not premultiplied)
// alpha. Gamma and colour profiles are ignored, and an animated file gives its first frame. It wraps the decoders of the
// standard library and x/image, which alone get about one ordinary file in seven wrong: they ignore EXIF orientation, use
// the wrong colour range for lossy WebP, refuse several kinds of BMP and lose the offset of a GIF frame.
//
// It works in two steps. [Open] tells the format by content and reads only the headers, so that a caller can refuse a picture,
// or wait for memory, before anything is allocated. [File.Decode] then does the work.
package imagefile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/escapement/escapement/internal/format/asefile"
)

// MaxSide is the longest side of a picture, in pixels.
const MaxSide = 16384

// aseprite is the format whose reader is a package of its own, and names it in errors.
const aseprite = "Aseprite"

var errCutShort = errors.New("the file is cut short")

// File is a picture whose headers have been read.
type File struct {
	// Format is "PNG", "JPEG", "BMP", "GIF", "WebP" or "Aseprite".
	Format string
	// Width and Height are those of the upright picture.
	Width, Height int

	// decodeInto writes every pixel of a picture of that size.
	decodeInto func(dst *image.NRGBA) error
}

// Sniff names the format of a file that starts with head, or returns "". It looks at no more than 18 bytes.
func Sniff(head []byte) string {
	at := func(offset int, magic string) bool {
		return len(head) >= offset+len(magic) && string(head[offset:offset+len(magic)]) == magic
	}
	switch {
	case asefile.Sniff(head): // first, since it starts with its length, which may spell "BM"
		return aseprite
	case at(0, pngMagic):
		return "PNG"
	case at(0, "\xff\xd8\xff"):
		return "JPEG"
	case at(0, "GIF87a"), at(0, "GIF89a"):
		return "GIF"
	case at(0, "RIFF") && at(8, "WEBP"):
		return "WebP"
	case at(0, "BM") && at(15, "\x00\x00\x00"): // text can start with BM, but has no header size
		return "BMP"
	}
	return ""
}

// A Decoder keeps its working memory from one picture to the next. The zero value
// is ready. It and its files are for one goroutine at a time.
type Decoder struct {
	compressed bufio.Reader
	inflater   io.Reader
}

// Open is [Decoder.Open] for a single picture.
func Open(data []byte) (File, error) { return new(Decoder).Open(data) }

// Open reads the headers of the picture in data, which must not change while the File is in use.
func (d *Decoder) Open(data []byte) (File, error) {
	format := Sniff(data)
	open := map[string]func([]byte) (File, error){
		"PNG": d.openPNG, "JPEG": openJPEG, "GIF": openGIF, "WebP": openWebP, "BMP": openBMP, aseprite: openAseprite,
	}[format]
	if open == nil {
		return File{}, errors.New("not a PNG, JPEG, BMP, GIF or WebP image")
	}
	file, err := open(data)
	if err == nil {
		err = checkSize(int64(file.Width), int64(file.Height))
	}
	if err != nil {
		return File{}, withFormatName(format, err)
	}
	file.Format = format
	return file, nil
}

// Bytes returns the size of the decoded pixels.
func (f File) Bytes() int { return 4 * f.Width * f.Height }

// Decode returns the pixels. They are kept in buffer if it has room for them.
func (f File) Decode(buffer []byte) (*image.NRGBA, error) {
	if cap(buffer) < f.Bytes() {
		buffer = make([]byte, f.Bytes())
	}
	dst := &image.NRGBA{Pix: buffer[:f.Bytes()], Stride: 4 * f.Width, Rect: image.Rect(0, 0, f.Width, f.Height)}
	if err := f.DecodeInto(dst); err != nil {
		return nil, err
	}
	return dst, nil
}

// DecodeInto writes every pixel of dst, which has the picture's size.
func (f File) DecodeInto(dst *image.NRGBA) error {
	if err := f.decodeInto(dst); err != nil {
		return withFormatName(f.Format, err)
	}
	return nil
}

func checkSize(width, height int64) error {
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("a size of %d×%d holds no pixels", width, height)
	case width > MaxSide || height > MaxSide:
		return fmt.Errorf("%d×%d pixels is over the limit of %d a side", width, height, MaxSide)
	}
	return nil
}

func withFormatName(format string, err error) error {
	if format == aseprite {
		return err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort
	}
	return fmt.Errorf("%s image: %w", format, err)
}
