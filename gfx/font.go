package gfx

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is a typeface at every size, with fallbacks for the letters that it lacks. The last fallback is always the default font,
// Go Regular, which is also what a nil *Font means. A font belongs to no device, needs no freeing, and may be shared between
// goroutines.
type Font struct {
	// The atomic is behind a pointer because loading it makes its address escape to the heap, and with it every TextStyle's
	// colours.
	current *atomic.Pointer[[]*face]
}

func newFont(faces ...*face) *Font {
	f := &Font{new(atomic.Pointer[[]*face])}
	f.current.Store(&faces)
	return f
}

// Replace makes f look like other from now on, as a hot reload does. Other
// goroutines may be using f meanwhile, unless it is the zero Font.
func (f *Font) Replace(other *Font) {
	if faces := other.faces(); f.current == nil {
		*f = *newFont(faces...)
	} else {
		f.current.Store(&faces)
	}
}

func (f *Font) faces() []*face {
	if f == nil || f.current == nil {
		return nil
	}
	return *f.current.Load()
}

var (
	regularFace = sync.OnceValue(func() *face { return builtinFace(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *Font { return newFont(builtinFace(gobold.TTF)) })
)

func builtinFace(data []byte) *face {
	f, err := parseFace(data)
	if err != nil {
		panic(err) // the data is part of the program
	}
	return f
}

// BoldFont returns the bold weight of the default font.
func BoldFont() *Font { return boldFont() }

// ParseFont reads a TrueType or OpenType font, or the first font of a
// collection. It keeps data, which must not change afterwards.
func ParseFont(data []byte) (*Font, error) {
	if bytes.HasPrefix(data, []byte("wOF")) {
		return nil, errors.New("a WOFF web font: convert it to TTF or OTF")
	}
	f, err := parseFace(data)
	if err != nil {
		return nil, fmt.Errorf("not a usable TTF or OTF font: %w", err)
	}
	return newFont(f), nil
}

// WithFallback returns a font that takes each letter from the first of f and the
// others to have it. Lines are spaced as f's are.
func (f *Font) WithFallback(others ...*Font) *Font {
	var all []*face
	for _, next := range slices.Concat([]*Font{f}, others) {
		faces := next.faces()
		if len(faces) == 0 {
			faces = []*face{regularFace()}
		}
		all = append(all, faces...)
	}
	return newFont(all...)
}

// Has reports whether the font, or one that it falls back on, has a letter.
func (f *Font) Has(r rune) bool { return f.find(r).index != 0 }

func (f *Font) primary() *face {
	if faces := f.faces(); len(faces) > 0 {
		return faces[0]
	}
	return regularFace()
}

// find returns the glyph for r, or the default font's empty box.
func (f *Font) find(r rune) glyph {
	for _, face := range f.faces() {
		if g := face.glyph(r); g.index != 0 {
			return g
		}
	}
	return regularFace().glyph(r)
}

// glyph is one letter of one face. Index 0 is the box for a missing letter.
type glyph struct {
	face    *face
	index   int32
	advance float32 // in ems
}

// face is one font file or pixel font. Lengths are in ems (multiples of the font size), so they suit every resolution.
type face struct {
	ascent, descent, gap, capHeight float64

	outlines *sfnt.Font // one of these two is set
	sheet    *pixelSheet

	mu      sync.Mutex // guards the fields below, which are caches
	buffer  sfnt.Buffer
	glyphs  map[rune]glyph
	kerning map[[2]int32]float32
}

// maxCached bounds each of a face's tables.
const maxCached = 1 << 14

func parseFace(data []byte) (*face, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f := &face{outlines: outlines, glyphs: map[rune]glyph{}, kerning: map[[2]int32]float32{}}
	m, err := outlines.Metrics(&f.buffer, f.em(), font.HintingNone)
	if err != nil {
		return nil, err
	}
	f.ascent, f.descent = f.ems(m.Ascent), f.ems(m.Descent)
	f.gap = max(f.ems(m.Height)-f.ascent-f.descent, 0)
	if f.capHeight = math.Abs(f.ems(m.CapHeight)); f.capHeight == 0 {
		f.capHeight = 0.7
	}
	return f, nil
}

// em returns the size at which sfnt answers in the font's own units, unrounded.
func (f *face) em() fixed.Int26_6 { return fixed.Int26_6(f.outlines.UnitsPerEm()) }

func (f *face) ems(length fixed.Int26_6) float64 { return float64(length) / float64(f.em()) }

func (f *face) glyph(r rune) glyph {
	if f.sheet != nil {
		return f.glyphs[r]
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	g, ok := f.glyphs[r]
	if !ok {
		// A damaged entry reads as zero: a missing letter, which falls back.
		index, _ := f.outlines.GlyphIndex(&f.buffer, r)
		advance, _ := f.outlines.GlyphAdvance(&f.buffer, index, f.em(), font.HintingNone)
		g = glyph{f, int32(index), float32(f.ems(advance))}
		if len(f.glyphs) >= maxCached {
			clear(f.glyphs)
		}
		f.glyphs[r] = g
	}
	return g
}

// kern returns how much further apart b sits when it follows a, in ems.
func kern(a, b glyph) float32 {
	f, pair := a.face, [2]int32{a.index, b.index}
	if f != b.face {
		return 0
	}
	if f.sheet != nil {
		return f.kerning[pair]
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	k, ok := f.kerning[pair]
	if !ok {
		// The error is for a pair that the font does not list.
		units, _ := f.outlines.Kern(&f.buffer, sfnt.GlyphIndex(a.index), sfnt.GlyphIndex(b.index), f.em(), font.HintingNone)
		k = float32(f.ems(units))
		if len(f.kerning) >= maxCached {
			clear(f.kerning)
		}
		f.kerning[pair] = k
	}
	return k
}
