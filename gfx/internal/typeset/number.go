package typeset

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// numberLetters are those of a whole number. Numbers change in every frame, so they are put together from shaped pairs.
const (
	numberLetters  = "-0123456789"
	maxNumberBytes = 20
)

// digitTable is indexed by places in numberLetters.
type digitTable struct {
	metrics [len(numberLetters)]metric
	kerning [len(numberLetters)][len(numberLetters)]float32
}

func isNumber(text string) bool {
	return len(text) <= maxNumberBytes && !strings.ContainsFunc(text, func(r rune) bool { return r != '-' && (r < '0' || r > '9') })
}

// isPunctuatedNumber reports whether text is short, and has digits but no letters, as "24,762" and "0:07" do.
func isPunctuatedNumber(text string) bool {
	return len(text) <= maxNumberBytes && strings.ContainsAny(text, "0123456789") && !strings.ContainsFunc(text, unicode.IsLetter)
}

func (e *Engine) shapeNumber(f *Face, letters []Letter, runes []rune) {
	table, last := f.digits(), 0
	for i, r := range runes {
		digit := max(int(r-'0')+1, 0)
		e.setGlyph(&letters[i], f, table.metrics[digit])
		if i > 0 {
			letters[i-1].Width += table.kerning[last][digit]
		}
		last = digit
	}
}

func (f *Face) shapeDigits() (table *digitTable) {
	table = new(digitTable)
	f.mu.Lock()
	defer f.mu.Unlock()
	defer ignoreDamage()
	shape := func(runes ...rune) (m metric, glyphs int) {
		b := f.emptyBuffer()
		b.AddRunes(runes, 0, -1)
		b.Props = harfbuzz.SegmentProperties{Script: language.Latin, Direction: harfbuzz.LeftToRight}
		b.Shape(f.shaper, nil)
		for _, p := range b.Pos {
			m.advance += float32(p.XAdvance) / float32(f.file.Upem())
		}
		m.id = uint32(b.Info[0].Glyph)
		return m, len(b.Info)
	}
	for i, r := range numberLetters {
		table.metrics[i], _ = shape(r)
	}
	for i, a := range numberLetters {
		for j, b := range numberLetters {
			if pair, glyphs := shape(a, b); glyphs == 2 {
				table.kerning[i][j] = pair.advance - table.metrics[i].advance - table.metrics[j].advance
			}
		}
	}
	return table
}
