package gfx

import "image"

// texture is a backend's texture and what the device knows about it.
type texture struct {
	Texture
	TextureSpec
	du, dv float32 // the size of a pixel in texture coordinates
	// white is set when the pixel at (0, 0) is white, so that untextured shapes can join this texture's batch.
	white bool
}

func (d *Device) newTexture(spec TextureSpec) (*texture, error) {
	if d.closed {
		return nil, errClosed
	}
	t, err := d.backend.NewTexture(spec)
	if err != nil {
		return nil, err
	}
	d.stats.Textures++
	d.stats.TextureBytes += byteSize(spec.Size)
	return &texture{Texture: t, TextureSpec: spec, du: 1 / float32(spec.Size.X), dv: 1 / float32(spec.Size.Y)}, nil
}

func (d *Device) freeTexture(t *texture) {
	d.flushIfUsing(t)
	d.stats.Textures--
	d.stats.TextureBytes -= byteSize(t.Size)
	t.Free()
}

// handle returns the backend's texture, or nil for none.
func (t *texture) handle() Texture {
	if t == nil {
		return nil
	}
	return t.Texture
}

// region is a rectangle in texture coordinates.
type region struct{ u0, v0, u1, v1 float32 }

func (r region) inset(u, v float32) region { return region{r.u0 + u, r.v0 + v, r.u1 - u, r.v1 - v} }

// region returns where r lies in t. SDL refuses a whole batch if one coordinate is above 1, but that cannot happen here: a size
// times its own rounded reciprocal is never above 1.
func (t *texture) region(r image.Rectangle) region {
	return region{float32(r.Min.X) * t.du, float32(r.Min.Y) * t.dv, float32(r.Max.X) * t.du, float32(r.Max.Y) * t.dv}
}

func byteSize(size image.Point) int64 { return 4 * int64(size.X) * int64(size.Y) }
