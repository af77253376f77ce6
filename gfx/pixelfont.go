package gfx

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"unicode/utf8"
)

// PixelFont describes a sheet of letters in a grid of equal cells.
type PixelFont struct {
	// Cell is the size of one cell, in pixels. Its height is the font's natural
	// [TextStyle.Size]; whole multiples of that are sharpest.
	Cell image.Point
	// Letters lists the cells from left to right and top to bottom. Line breaks
	// in it are ignored. The default is ASCII from the space to the tilde.
	Letters string
	// Baseline is how far below the top of a cell the letters stand. The default
	// is the bottom of the H, or of the cell.
	Baseline int
	// Proportional makes each letter as wide as its ink plus one pixel, and a
	// blank one half a cell.
	Proportional bool
	// Kerning moves pairs of letters, such as "AV", this many pixels apart.
	Kerning map[string]int
}

// pixelSheet is the pixels of a pixel font.
type pixelSheet struct {
	pixels   *image.NRGBA
	cells    []image.Rectangle // by glyph index
	height   int
	baseline int
}

// NewPixelFont copies a font from a sheet with a transparent background. Letters
// keep their colours, multiplied by the text's, so white ones take any colour.
func NewPixelFont(src image.Image, p PixelFont) (*Font, error) {
	size := src.Bounds().Size()
	if p.Cell.X < 1 || p.Cell.Y < 1 || max(p.Cell.X, p.Cell.Y) > maxGlyphSize {
		return nil, fmt.Errorf("pixel font: a cell of %d×%d pixels: each side must be from 1 to %d", p.Cell.X, p.Cell.Y, maxGlyphSize)
	}
	letters, columns := p.letters(), size.X/p.Cell.X
	if cells := columns * (size.Y / p.Cell.Y); len(letters) > cells {
		return nil, fmt.Errorf("pixel font: %d letters, but a sheet of %d×%d pixels has %d cells of %d×%d",
			len(letters), size.X, size.Y, cells, p.Cell.X, p.Cell.Y)
	}
	s := &pixelSheet{pixels: image.NewNRGBA(image.Rectangle{Max: size}), cells: make([]image.Rectangle, 1), height: p.Cell.Y}
	copyPixels(s.pixels, src)
	f := &face{sheet: s, glyphs: map[rune]glyph{}, kerning: map[[2]int32]float32{}}
	em, capTop, capBottom := float32(p.Cell.Y), 0, p.Cell.Y
	for i, r := range letters {
		cell := image.Rectangle{Max: p.Cell}.Add(image.Pt(i%columns*p.Cell.X, i/columns*p.Cell.Y))
		ink, advance := s.ink(cell), p.Cell.X
		if p.Proportional {
			cell.Min.X, cell.Max.X, advance = ink.Min.X, ink.Max.X, ink.Dx()+1
			if ink.Empty() {
				advance = (p.Cell.X + 1) / 2
			}
		}
		if r == 'H' && !ink.Empty() {
			capTop, capBottom = ink.Min.Y-cell.Min.Y, ink.Max.Y-cell.Min.Y
		}
		f.glyphs[r] = glyph{f, int32(len(s.cells)), float32(advance) / em}
		s.cells = append(s.cells, cell)
	}
	for pair, pixels := range p.Kerning {
		if utf8.RuneCountInString(pair) != 2 {
			return nil, fmt.Errorf("pixel font: the kerning pair %q is not two letters", pair)
		}
		r := []rune(pair)
		f.kerning[[2]int32{f.glyphs[r[0]].index, f.glyphs[r[1]].index}] = float32(pixels) / em
	}
	s.baseline = cmp.Or(p.Baseline, capBottom)
	f.ascent, f.capHeight = float64(s.baseline)/float64(em), float64(s.baseline-capTop)/float64(em)
	f.descent = 1 - f.ascent
	return newFont(f), nil
}

func (p PixelFont) letters() []rune {
	letters := []rune(strings.NewReplacer("\n", "", "\r", "", "\ufeff", "").Replace(p.Letters))
	if len(letters) == 0 {
		for r := ' '; r <= '~'; r++ {
			letters = append(letters, r)
		}
	}
	return letters
}

// ink returns the part of cell that is not transparent.
func (s *pixelSheet) ink(cell image.Rectangle) (ink image.Rectangle) {
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for x := cell.Min.X; x < cell.Max.X; x++ {
			if s.pixels.NRGBAAt(x, y).A > 0 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// drawSheetGlyph is drawGlyph for a pixel font, enlarged a whole number of times.
func (d *Device) drawSheetGlyph(key maskKey) (*image.NRGBA, image.Point) {
	s := key.face.sheet
	cell, zoom := s.cells[key.glyph], int(key.size)/4/s.height
	if s.ink(cell).Empty() {
		return nil, image.Point{}
	}
	size := cell.Size().Mul(zoom)
	pixels := d.blankMask(size)
	for y := range size.Y {
		for x := range size.X {
			pixels.SetNRGBA(x+1, y+1, s.pixels.NRGBAAt(cell.Min.X+x/zoom, cell.Min.Y+y/zoom))
		}
	}
	bleed(pixels)
	return pixels, image.Pt(0, -s.baseline*zoom)
}
