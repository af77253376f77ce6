package typeset

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"

	"github.com/escapement/escapement/internal/grapheme"
)

// Direction is the base direction of a paragraph. Neutral takes it from the first letter that has one.
type Direction = bidi.Direction

// Style is what decides a layout, besides the text and its language.
type Style struct {
	// Fonts may be nil for the default font. Bold, if set, is for bold spans.
	Fonts, Bold      *Fonts
	Width, Spacing   float64
	Weight, MaxLines int
	Direction        Direction
}

// Span is a part of a text, from the end of the last one to the byte offset End.
type Span struct {
	End  int
	Bold bool
	// Box, if set, is the width of a blank that takes the place of the span's one letter.
	Box float32
}

// Layout is text that has been shaped and broken into lines.
type Layout struct {
	// Letters is in the order of reading. Line breaks and an ellipsis are among them.
	Letters []Letter
	Glyphs  []Glyph
	Lines   []Line
	Width   float64
}

// Line is the range of a layout's letters that stand on one baseline.
type Line struct {
	From, To int
	Width    float64
}

// Letter is a grapheme cluster. Letters that form a ligature share its width, and the first has its glyphs.
type Letter struct {
	// Offset is where it starts in the text, in bytes. Span is the index of its span.
	Offset, Span int32
	// From and To are its range of the layout's glyphs.
	From, To int32
	// X is its left edge, from that of its line.
	X, Width float32

	level uint8 // odd if it runs right to left
	flags letterFlags
}

// NoSpan is the span of an ellipsis.
const NoSpan = -1

type letterFlags uint8

const (
	startsWord letterFlags = 1 << iota // a line may begin with it
	inLigature                         // no line may begin with it
	isSpace
	takesSpacing
)

// RightToLeft reports whether the letter is read from its right edge.
func (l Letter) RightToLeft() bool { return l.level%2 == 1 }

// IsSpace reports whether the letter is the ordinary space.
func (l Letter) IsSpace() bool { return l.flags&isSpace != 0 }

// Glyph is a shape of a face. X and Y lead to its pen from its letter's left edge on the baseline, with y downwards.
type Glyph struct {
	Face *Face
	ID   uint32
	X, Y float32
}

// The cache is emptied when it holds more than either of these. A letter and its glyph take 52 bytes.
const (
	maxCachedLetters = 1 << 17
	maxCachedLayouts = 1 << 13
)

// Engine lays text out, and keeps the results. It is for one goroutine at a time. The zero value is ready.
type Engine struct {
	cache     map[cacheKey]Layout
	fragments map[fragmentKey]fragment
	// The layouts share these arrays, so that new text allocates nothing once they have grown.
	letters []Letter
	glyphs  []Glyph
	lines   []Line

	// The text that is being laid out.
	out      Layout
	style    Style
	spans    []Span
	span     int
	tag      string
	language language.Language
	number   bool
	slow     bool // it is wrapped or shaped by the font's rules, which both allocate

	// Scratch.
	bytes    []byte
	shaped   []Letter
	runes    []rune
	units    []unit
	order    []int32
	splitter grapheme.Splitter
	bidi     bidi.Paragraph
}

// cacheKey has a hash in place of the text, the language and the spans, since the caller only lends those.
type cacheKey struct {
	Style
	hash uint64
}

var seed = maphash.MakeSeed()

// Layout returns text laid out. The result is valid until the engine is next used. Spans may be nil, or must cover the text.
func (e *Engine) Layout(text, tag string, spans []Span, style Style) Layout {
	key := cacheKey{Style: style}
	number := len(spans) == 0 && isNumber(text)
	if !number {
		key.hash = maphash.String(seed, text) + 3*maphash.String(seed, tag)
		for _, span := range spans {
			key.hash = 5*key.hash + maphash.Comparable(seed, span)
		}
		if l, ok := e.cache[key]; ok {
			return l
		}
		e.Trim()
	}
	if tag != e.tag {
		e.tag = strings.Clone(tag)
		e.language = language.NewLanguage(e.tag)
	}
	e.style, e.number, e.slow = style, number, style.Width > 0
	e.spans, e.span = append(e.spans[:0], spans...), 0
	room := maxPieceBytes
	if style.MaxLines <= 0 || len(text) < room { // of a text that is cut short, little may be needed
		room = utf8.RuneCountInString(text) + 1
	}
	e.letters, e.glyphs = slices.Grow(e.letters, room), slices.Grow(e.glyphs, room)
	e.lines = slices.Grow(e.lines, 16)
	e.out = Layout{Letters: e.letters[len(e.letters):], Glyphs: e.glyphs[len(e.glyphs):], Lines: e.lines[len(e.lines):]}
	e.addParagraphs(text)
	// Scores and times are quick to lay out and seldom seen twice, so they are not kept.
	if !number && (e.slow || !isPunctuatedNumber(text)) {
		e.out.Letters = keep(&e.letters, e.out.Letters)
		e.out.Glyphs = keep(&e.glyphs, e.out.Glyphs)
		e.out.Lines = keep(&e.lines, e.out.Lines)
		if e.cache == nil {
			e.cache = map[cacheKey]Layout{}
		}
		e.cache[key] = e.out
	}
	return e.out
}

// keep appends part to a shared array and returns it from there. It is copied onto itself, unless it outgrew that array.
func keep[T any](shared *[]T, part []T) []T {
	*shared = append(*shared, part...)
	return (*shared)[len(*shared)-len(part):]
}

// Trim empties the cache if it is over its bounds, as it is after one very long text.
func (e *Engine) Trim() {
	switch {
	case max(cap(e.letters), cap(e.glyphs)) > 2*maxCachedLetters:
		*e = Engine{}
	case max(len(e.letters), len(e.glyphs)) > maxCachedLetters || len(e.cache) > maxCachedLayouts:
		clear(e.cache)
		clear(e.glyphs) // they keep faces alive
		e.letters, e.glyphs, e.lines = e.letters[:0], e.glyphs[:0], e.lines[:0]
	}
}
