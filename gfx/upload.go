package gfx

import (
	"errors"
	"fmt"
	"image"
)

// Prepared is a picture that is ready for [Device.Upload].
type Prepared struct{ pixels *image.NRGBA }

// Prepare does the work on pixels that needs no device, and is safe on any goroutine. It takes ownership of pixels. Transparent
// pixels beside visible ones get their neighbours' colour, but stay transparent, so that scaling adds no dark fringe.
func Prepare(pixels *image.NRGBA) *Prepared {
	bleed(pixels)
	return &Prepared{pixels}
}

// Upload copies a picture to the device a few rows at a time, so that no frame waits long for it.
type Upload struct {
	device *Device
	opt    ImageOptions
	pixels *image.NRGBA // nil once finished, failed or cancelled
	data   *imageData
	rows   int // how many are written
	image  *Image
	err    error
}

var errCancelled = errors.New("gfx: the upload was cancelled")

// Upload returns the upload of p. Nothing happens until [Upload.Step].
func (d *Device) Upload(p *Prepared, opt ImageOptions) *Upload {
	return &Upload{device: d, opt: opt, pixels: p.pixels}
}

// Step writes as many rows as fit in maxBytes, and at least one. An image small enough to share a texture with others, at most
// 256 KiB, is written whole. After an error there is nothing to free.
func (u *Upload) Step(maxBytes int) (done bool, err error) {
	if u.pixels == nil {
		return u.image != nil, u.err
	}
	if err := u.write(maxBytes); err != nil {
		u.Cancel()
		u.err = err
		return false, err
	}
	if u.rows == u.data.size.Y {
		u.image, u.pixels, u.data = &Image{data: u.data}, nil, nil
	}
	return u.image != nil, nil
}

func (u *Upload) write(maxBytes int) (err error) {
	if u.data == nil {
		if u.data, err = u.device.newImageData(u.pixels.Rect.Size(), u.opt); err != nil {
			return err
		}
	}
	s := u.data
	if s.texture == nil { // the first step, or the first since a reset
		u.rows = 0
		if err := s.allocate(); err != nil {
			return fmt.Errorf("gfx: upload: %w", err)
		}
	}
	n := s.size.Y
	if s.fitsAtlas() {
		err = s.write(u.pixels)
	} else {
		n = min(max(maxBytes/(4*s.size.X), 1), s.size.Y-u.rows)
		slice := image.NRGBA{Pix: u.pixels.Pix[u.rows*u.pixels.Stride:], Stride: u.pixels.Stride, Rect: image.Rect(0, 0, s.size.X, n)}
		err = s.texture.Write(image.Pt(0, u.rows), &slice)
	}
	if err != nil {
		return fmt.Errorf("gfx: upload: %w", err)
	}
	u.rows += n
	return nil
}

// Image returns the finished image, which the caller frees, or nil before that.
func (u *Upload) Image() *Image { return u.image }

// Cancel gives up an unfinished upload and frees what it holds.
func (u *Upload) Cancel() {
	if u.pixels == nil {
		return
	}
	if u.data != nil {
		u.data.free()
	}
	u.pixels, u.data, u.err = nil, nil, errCancelled
}
