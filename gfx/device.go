package gfx

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
)

// Config says how a [Device] fits a title into its window.
type Config struct {
	// Size is the logical size that titles draw in. The default is 640 by 360.
	Size geom.Vec
	// PixelArt scales by whole numbers only, and makes [Nearest] the default filter.
	PixelArt bool
}

// Stats counts what a [Device] holds, and what it has drawn since Begin.
type Stats struct {
	DrawCalls    int
	Triangles    int
	Images       int   // made and not yet freed
	Textures     int   // alive in the backend, shared pages included
	TextureBytes int64 // their size
	// SkippedFilters counts the calls of [Canvas.Capture] that returned nil. Begin does not reset it.
	SkippedFilters int
}

// Device owns the textures on a [Backend], and scales the logical screen to fit the window, between black bars.
type Device struct {
	hiddenMethods //lint:ignore U1000 hidden.Of uses it

	backend  Backend
	shaders  ShaderBackend // the same, or nil
	config   Config
	drawable image.Point
	reserved image.Point
	viewport image.Rectangle
	scale    float64

	canvas         Canvas
	camera         Camera // see [hiddenDevice.LastCamera]
	queue          batchQueue
	batch          Batch // kept here, since a local one would escape to the heap
	inFrame        bool  // between Begin and End
	cleared        bool  // whether the window has been cleared in this frame
	images         map[*imageData]struct{}
	atlas          []*atlasPage
	masks          maskCache
	typesetter     typesetter
	scratchTargets []*scratchTarget
	padded         image.NRGBA // scratch for writes to pages
	stats          Stats
	err            error // the first failure since the last End
	closed         bool
}

var errClosed = errors.New("gfx: the device is closed")

// NewDevice returns a device that assumes a window of the logical size until [Device.Resize] is called.
func NewDevice(b Backend, config Config) *Device {
	if !(config.Size.X > 0 && config.Size.Y > 0) {
		config.Size = geom.V(640, 360)
	}
	d := &Device{backend: b, config: config, images: map[*imageData]struct{}{}}
	d.canvas.device = d
	d.shaders, _ = b.(ShaderBackend)
	d.Resize(image.Pt(int(math.Ceil(config.Size.X)), int(math.Ceil(config.Size.Y))))
	return d
}

// Resize fits the logical screen into the middle of a window of the given size
// in pixels. It is called between frames.
func (d *Device) Resize(drawable image.Point) {
	d.ageScratch(0)
	d.drawable = image.Pt(max(drawable.X, 1), max(drawable.Y, 1))
	room := image.Pt(max(drawable.X-d.reserved.X, 1), max(drawable.Y-d.reserved.Y, 1))
	d.scale = min(float64(room.X)/d.config.Size.X, float64(room.Y)/d.config.Size.Y)
	if d.config.PixelArt && d.scale > 1 {
		d.scale = math.Floor(d.scale)
	}
	size := image.Pt(max(round(d.config.Size.X*d.scale), 1), max(round(d.config.Size.Y*d.scale), 1))
	d.viewport = image.Rectangle{Max: size}.Add(room.Sub(size).Div(2))
}

// Size returns the logical size.
func (d *Device) Size() geom.Vec { return d.config.Size }

// Viewport returns the pixels of the window that lie inside the black bars.
func (d *Device) Viewport() image.Rectangle { return d.viewport }

// ToLogical maps a pixel of the window to the logical screen. Points on the
// black bars fall outside it.
func (d *Device) ToLogical(pixel geom.Vec) geom.Vec {
	p := pixel.Sub(vec(d.viewport.Min))
	return geom.V(p.X/d.scale, p.Y/d.scale)
}

// MaxImageSize returns the longest side, in pixels, that an image may have.
func (d *Device) MaxImageSize() int { return min(d.backend.MaxTextureSize(), maxImageSize) }

// Begin starts a black frame. The canvas is good until [Device.End].
func (d *Device) Begin() *Canvas {
	d.stats.DrawCalls, d.stats.Triangles = 0, 0
	d.queue.reset()
	d.queue.shading, d.queue.words = shading{}, d.queue.words[:0]
	d.ageScratch(scratchFrames)
	d.masks.crowding.beginFrame()
	d.inFrame, d.cleared = true, false
	d.camera = Camera{}
	d.recordError(d.backend.Begin(d.drawable))
	d.canvas.saved, d.canvas.savedBase = d.canvas.saved[:0], 0
	d.canvas.surface = d.window()
	d.canvas.Reset()
	return &d.canvas
}

func (d *Device) window() surface {
	return surface{
		size:   d.config.Size,
		pixels: d.drawable,
		area:   d.viewport,
		base:   scaleAndMove(d.scale, vec(d.viewport.Min)),
	}
}

// End hands the rest of the frame to the backend, ready for the platform to
// present. It returns the first thing that went wrong since the last End.
func (d *Device) End() error {
	d.flush()
	if !d.cleared {
		d.clear(nil, black)
	}
	d.inFrame = false
	err := d.err
	d.err = nil
	return err
}

// Screenshot returns the whole window, black bars included. It is called between
// [Device.End] and presenting.
func (d *Device) Screenshot() (*image.NRGBA, error) {
	shot := image.NewRGBA(image.Rectangle{Max: d.drawable})
	if err := d.backend.ReadPixels(nil, shot); err != nil {
		return nil, fmt.Errorf("gfx: screenshot: %w", err)
	}
	// A window's alpha channel, where it has one, means nothing.
	for i := 3; i < len(shot.Pix); i += 4 {
		shot.Pix[i] = 255
	}
	return (*image.NRGBA)(shot), nil
}

// Stats returns the counts as they stand.
func (d *Device) Stats() Stats {
	s := d.stats
	s.Images = len(d.images)
	return s
}

// Reset recovers after the system has discarded all textures ("lost the device"). Text, shapes, caches, unfinished uploads and
// images from [Device.NewImage] come back by themselves. Targets and finished uploads report [Image.Lost], and their owners
// must make them again.
func (d *Device) Reset() {
	d.dropTextures()
	for s := range d.images {
		if s.backup != nil {
			d.recordError(s.restore())
		}
	}
}

// ResetTargets is [Device.Reset] for a device that has lost only its targets.
func (d *Device) ResetTargets() {
	for s := range d.images {
		if s.target {
			s.releaseTexture()
		}
	}
}

// Close frees every texture. Images of a closed device draw nothing.
func (d *Device) Close() {
	d.dropTextures()
	for s := range d.images {
		s.free()
	}
	d.closed = true
}

func (d *Device) dropTextures() {
	d.queue.reset()
	for s := range d.images {
		s.releaseTexture()
	}
	for _, p := range d.masks.pages {
		d.freeTexture(p.texture)
	}
	d.masks = maskCache{}
}

func (d *Device) clear(target *texture, c color.NRGBA) {
	d.flush()
	d.cleared = d.cleared || target == nil
	d.recordError(d.backend.Clear(target.handle(), c))
}

func (d *Device) recordError(err error) {
	if err != nil && d.err == nil {
		d.err = fmt.Errorf("gfx: %w", err)
	}
}
