package render

import (
	"encoding/binary"
	"image"
	"slices"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/gfx"
)

type texture struct {
	gfx.TextureSpec
	backend *Backend
	sdl     *sdl.Texture

	// The rest is for targets.
	opaque   bool         // last cleared to an opaque colour, which drawing keeps
	straight *sdl.Texture // a copy without alpha multiplied in, where SDL needs one
	changed  bool         // since that copy was made
}

// NewTexture implements [gfx.Backend].
func (b *Backend) NewTexture(spec gfx.TextureSpec) (gfx.Texture, error) {
	t := &texture{TextureSpec: spec, backend: b, sdl: b.create(spec)}
	if err := b.takeError("new texture"); err != nil {
		return nil, err
	}
	return t, nil
}

func (b *Backend) create(spec gfx.TextureSpec) *sdl.Texture {
	// go-sdl2 has no SetTextureScaleMode, but a new texture takes this hint.
	quality := "linear"
	if spec.Nearest {
		quality = "nearest"
	}
	sdl.SetHintWithPriority(sdl.HINT_RENDER_SCALE_QUALITY, quality, sdl.HINT_OVERRIDE)
	format, access := uint32(sdl.PIXELFORMAT_RGBA32), sdl.TEXTUREACCESS_STATIC
	if spec.Target {
		access = sdl.TEXTUREACCESS_TARGET
	}
	// Every renderer can draw into this format, and the software one has its fast
	// blitters only for it.
	if spec.Target || b.software {
		format = sdl.PIXELFORMAT_ARGB8888
	}
	t, err := b.renderer.CreateTexture(format, access, int32(spec.Size.X), int32(spec.Size.Y))
	b.check(err)
	return t
}

func (t *texture) Write(at image.Point, src *image.NRGBA) error {
	b, size := t.backend, src.Rect.Size()
	pix, stride := src.Pix, src.Stride
	if b.software {
		pix, stride = b.buffer(size), 4*size.X
		for y := range size.Y {
			toARGB(pix[y*stride:][:stride], src.Pix[y*src.Stride:][:stride])
		}
	}
	b.check(t.sdl.Update(b.rect(0, image.Rectangle{Max: size}.Add(at)), unsafe.Pointer(&pix[0]), stride))
	return b.takeError("write texture")
}

func toARGB(dst, rgba []byte) {
	for i := 0; i+4 <= len(rgba); i += 4 {
		p := binary.BigEndian.Uint32(rgba[i:])
		binary.NativeEndian.PutUint32(dst[i:], p>>8|p<<24)
	}
}

// buffer returns scratch memory for pixels. One huge write is not worth keeping
// its buffer for.
func (b *Backend) buffer(size image.Point) []byte {
	n := 4 * size.X * size.Y
	if n > 1<<25 {
		return make([]byte, n)
	}
	b.scratch = slices.Grow(b.scratch[:0], n)
	return b.scratch[:n]
}

func (t *texture) Free() {
	if b := t.backend; b.target == t {
		b.setTarget(nil, image.Rectangle{})
	}
	// Destroy fails only for a texture that is already gone with its renderer.
	_ = t.sdl.Destroy()
	if t.straight != nil {
		_ = t.straight.Destroy()
	}
}

// sourceFor returns the SDL texture to draw batch from, set to blend as it should.
func (t *texture) sourceFor(batch *gfx.Batch) *sdl.Texture {
	from, mode := t.sdl, blendMode(batch.Additive)
	switch {
	case t.opaque && !batch.Additive && !slices.ContainsFunc(batch.Vertices, translucent):
		mode = sdl.BLENDMODE_NONE // a plain copy is far cheaper without a graphics card
	case t.Target && !t.opaque:
		if !t.backend.software && from.SetBlendMode(multipliedBlendMode(batch.Additive)) == nil {
			for i := range batch.Vertices {
				batch.Vertices[i].Color = multiplied(batch.Vertices[i].Color)
			}
			return from
		}
		if from = t.straightCopy(); from == nil {
			return nil
		}
	}
	t.backend.check(from.SetBlendMode(mode))
	return from
}

func translucent(v gfx.Vertex) bool { return v.Color.A < 255 }

// multipliedBlendMode is blendMode for colour that has alpha multiplied in.
func multipliedBlendMode(additive bool) sdl.BlendMode {
	keep, alpha := sdl.BlendFactor(sdl.BLENDFACTOR_ONE_MINUS_SRC_ALPHA), sdl.BlendFactor(sdl.BLENDFACTOR_ONE)
	if additive {
		keep, alpha = sdl.BLENDFACTOR_ONE, sdl.BLENDFACTOR_ZERO
	}
	return sdl.ComposeCustomBlendMode(sdl.BLENDFACTOR_ONE, keep, sdl.BLENDOPERATION_ADD, alpha, keep, sdl.BLENDOPERATION_ADD)
}

// straightCopy serves renderers with no custom blend modes, on which the soft
// edges in a target would otherwise come out dark.
func (t *texture) straightCopy() *sdl.Texture {
	b := t.backend
	if t.straight == nil {
		t.straight, t.changed = b.create(gfx.TextureSpec{Size: t.Size, Nearest: t.Nearest, Target: true}), true
	}
	if t.straight == nil || !t.changed {
		return t.straight
	}
	t.changed = false
	pix := b.buffer(t.Size)
	b.read(t, t.Size, sdl.PIXELFORMAT_ARGB8888, pix, 4*t.Size.X)
	for i := 0; i+4 <= len(pix); i += 4 {
		p := binary.NativeEndian.Uint32(pix[i:])
		red, green, blue := p>>16&255, p>>8&255, p&255
		// Additive drawing on transparent pixels leaves colour with no alpha, so the brightest channel is used as the alpha.
		if a := max(p>>24, red, green, blue); a > 0 && p>>24 < 255 {
			binary.NativeEndian.PutUint32(pix[i:], a<<24|red*255/a<<16|green*255/a<<8|blue*255/a)
		}
	}
	b.check(t.straight.Update(nil, unsafe.Pointer(&pix[0]), 4*t.Size.X))
	return t.straight
}
