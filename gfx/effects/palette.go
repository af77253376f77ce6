package effects

import (
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

// Palette swaps colours. It matches them exactly, so it is for sprites that have the Nearest filter and no tint.
type Palette struct {
	// Table has the colours to replace in its top row, and one palette in each row below.
	Table *gfx.Image
	// Row is the palette to use. Row 0 changes nothing.
	Row int
}

// Draw calls draw, and swaps the colours of what it draws.
func (e Palette) Draw(c *gfx.Canvas, draw func(*gfx.Canvas)) {
	if e.Row <= 0 {
		draw(c)
		return
	}
	paletteShader.WithImages(e.Table).Draw(c, paletteUniforms{float32(e.Row)}, draw)
}

type paletteUniforms struct{ Row float32 }

//escapement:shader
func palette(in shader.Input, u paletteUniforms) shader.Color {
	c, table := in.Image(0).At(in.UV), in.Image(1)
	if c.A == 0 {
		return c
	}
	size := table.Size()
	for x := range int32(size.X) {
		column := (float32(x) + 0.5) / size.X
		d := table.At(shader.V(column, 0.5/size.Y)).Sub(c.Scale(1 / c.A))
		if max(shader.Abs(d.R), shader.Abs(d.G), shader.Abs(d.B), shader.Abs(d.A)) < 0.5/255 {
			return table.At(shader.V(column, (u.Row+0.5)/size.Y)).Scale(c.A)
		}
	}
	return c
}
