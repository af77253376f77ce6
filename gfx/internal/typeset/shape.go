package typeset

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// noLigatures is for text with spacing, in which a ligature's letters would stay together.
var noLigatures = []harfbuzz.Feature{
	{Tag: opentype.MustNewTag("liga"), End: harfbuzz.FeatureGlobalEnd},
	{Tag: opentype.MustNewTag("clig"), End: harfbuzz.FeatureGlobalEnd},
}

// shape gives glyphs and widths to letters that share a face, a script and a level.
func (e *Engine) shape(letters []Letter, units []unit) {
	f, runes := units[0].face, e.runes[units[0].from:units[len(units)-1].to]
	switch {
	case f.Sheet != nil:
		e.shapeSheet(f, letters, units)
	case f.plain && !letters[0].RightToLeft() && slices.Max(runes) < utf8.RuneSelf:
		for i, r := range runes {
			e.setGlyph(&letters[i], f, f.ascii[r])
		}
	case e.number:
		e.shapeNumber(f, letters, runes)
	case len(runes) > maxFragmentRunes || letters[0].RightToLeft() || !e.shapeInFragments(letters, units):
		e.slow = true
		e.shapeByRules(f, letters, units)
	}
}

func (e *Engine) setGlyph(l *Letter, f *Face, m metric) {
	l.From, l.To, l.Width = int32(len(e.out.Glyphs)), int32(len(e.out.Glyphs)+1), m.advance
	e.out.Glyphs = append(e.out.Glyphs, Glyph{Face: f, ID: m.id})
}

func (e *Engine) shapeSheet(f *Face, letters []Letter, units []unit) {
	var last rune
	for i, u := range units {
		letter := composed(e.runes[u.from:u.to])
		base := slices.IndexFunc(letter, visible)
		r := letter[base]
		if letters[i].RightToLeft() && f.Has(mirrored(r)) {
			r = mirrored(r)
		}
		m, ok := f.Sheet.metrics[r]
		if !ok {
			m = f.ascii[' '] // see Face.Has
		}
		e.setGlyph(&letters[i], f, m)
		if i > 0 {
			letters[i-1].Width += f.Sheet.kerning(last, r)
		}
		last = r
		for _, mark := range letter[base+1:] {
			if m, ok := f.Sheet.metrics[mark]; ok && visible(mark) {
				x := letters[i].Width + f.Sheet.kerning(last, mark)
				e.out.Glyphs = append(e.out.Glyphs, Glyph{Face: f, ID: m.id, X: x})
				letters[i].To, letters[i].Width, last = letters[i].To+1, x+m.advance, mark
			}
		}
	}
}

// emptyBuffer returns the face's buffer, ready for text. The caller holds f.mu. Each face has its own, since a buffer keeps
// every face that it has shaped with alive.
func (f *Face) emptyBuffer() *harfbuzz.Buffer {
	if f.buffer == nil {
		f.shaper, f.buffer = harfbuzz.NewFont(f.file), harfbuzz.NewBuffer()
	}
	f.buffer.Clear()
	f.buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	return f.buffer
}

func (e *Engine) shapeByRules(f *Face, letters []Letter, units []unit) {
	// The spaces between Arabic words often come from a Latin font. The library would work out at each call how to join letters in it.
	joins := f.Has('ب')
	f.mu.Lock()
	defer f.mu.Unlock()
	defer ignoreDamage()
	b, start := f.emptyBuffer(), units[0].from
	b.AddRunes(e.runes, start, units[len(units)-1].to-start)
	for i, u := range units {
		for j := u.from; j < u.to; j++ {
			b.Info[j-start].Cluster = i
		}
	}
	b.Props = harfbuzz.SegmentProperties{Language: e.language, Script: units[0].script, Direction: harfbuzz.LeftToRight}
	if b.Props.Script == language.Arabic && !joins {
		b.Props.Script = language.Common
	}
	leftwards := letters[0].RightToLeft()
	if leftwards {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	var features []harfbuzz.Feature
	if e.style.Spacing != 0 {
		features = noLigatures
	}
	b.Shape(f.shaper, features)

	// The glyphs come from left to right, in clusters that are numbered by their first letter.
	for from, to := 0, 0; from < len(b.Info); from = to {
		first, end := b.Info[from].Cluster, len(letters)
		for to < len(b.Info) && b.Info[to].Cluster == first {
			to++
		}
		if leftwards && from > 0 {
			end = b.Info[from-1].Cluster
		} else if !leftwards && to < len(b.Info) {
			end = b.Info[to].Cluster
		}
		e.setCluster(f, letters[first:end], b.Info[from:to], b.Pos[from:to])
	}
}

// setCluster gives glyphs to the first of the letters that they draw, and shares their width among all.
func (e *Engine) setCluster(f *Face, letters []Letter, glyphs []harfbuzz.GlyphInfo, places []harfbuzz.GlyphPosition) {
	em, from := float32(f.file.Upem()), len(e.out.Glyphs)
	var pen harfbuzz.Position
	for i, p := range places {
		e.out.Glyphs = append(e.out.Glyphs, Glyph{f, uint32(glyphs[i].Glyph), float32(pen+p.XOffset) / em, float32(-p.YOffset) / em})
		pen += p.XAdvance
	}
	share := float32(pen) / em / float32(len(letters))
	for i := range letters {
		letters[i].Width = share
		if i > 0 {
			letters[i].flags |= inLigature
		}
	}
	letters[0].From, letters[0].To = int32(from), int32(len(e.out.Glyphs))
	if letters[0].RightToLeft() {
		for i := from; i < len(e.out.Glyphs); i++ {
			e.out.Glyphs[i].X -= share * float32(len(letters)-1)
		}
	}
}
