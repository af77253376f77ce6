package gfx_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// blocks returns a pixel font of 4×6 cells, whose letters are 3×5 blocks.
func blocks(p gfx.PixelFont) *gfx.Font {
	p.Cell, p.Letters = image.Pt(4, 6), " Hab\r\n-…"
	sheet := image.NewNRGBA(image.Rect(0, 0, 24, 6))
	for i := range 24 * 5 {
		if x := i % 24; x >= 4 && x%4 < 3 {
			sheet.SetNRGBA(x, i/24, white)
		}
	}
	return must(gfx.NewPixelFont(sheet, p))
}

func TestWrapping(t *testing.T) {
	font := blocks(gfx.PixelFont{})
	for _, test := range []struct {
		text                        string
		width, most, columns, lines int
	}{
		{"", 0, 0, 0, 1}, {"aa bb", 0, 0, 5, 1}, {"aa bb", 5, 0, 5, 1}, {"aa bb", 4, 0, 2, 2},
		{"aa    bbb", 4, 0, 3, 2}, {"aaaaaaa", 3, 0, 3, 3}, {"aa-bbbb", 5, 0, 4, 2}, {"a\r\n\r\nbb", 0, 0, 2, 3},
		{"aa \nb", 2, 0, 2, 2}, {"aa bb aa", 4, 1, 3, 1}, {"aa bb aa", 5, 1, 5, 1}, {"a\nbb\na", 0, 2, 3, 2}, {"\ufeffa\tb", 0, 0, 6, 1},
	} {
		got := gfx.TextStyle{Font: font, Width: float64(4 * test.width), MaxLines: test.most}.Measure(test.text)
		if want := geom.V(float64(4*test.columns), float64(6*test.lines)); got.Sub(want).Len() > 1e-4 {
			t.Errorf("%+v measures %v, want %v", test, got, want)
		}
	}
}

func TestAlignmentAndCrispPixelFonts(t *testing.T) {
	s, font := newScreen(t, 40, 40), blocks(gfx.PixelFont{})
	s.Resize(image.Pt(80, 80))
	for style, want := range map[gfx.TextStyle]image.Point{
		{}: {40, 40}, {Align: gfx.Center}: {32, 40}, {Align: gfx.Right}: {24, 40},
		{VAlign: gfx.Middle}: {40, 35}, {VAlign: gfx.Baseline}: {40, 30}, {VAlign: gfx.Bottom}: {40, 28},
	} {
		style.Font = font
		box, area, soft := s.shot(func(c *gfx.Canvas) { c.Text("Ha", geom.V(20, 20), style) }).ink()
		if box != image.Rect(0, 0, 14, 10).Add(want) || area != 120 || soft != 0 {
			t.Errorf("%v, %v: ink on %v, %v pixels, %d blurred", style.Align, style.VAlign, box, area, soft)
		}
	}
}

func TestProportionalPixelFontsKern(t *testing.T) {
	font := blocks(gfx.PixelFont{Proportional: true, Kerning: map[string]int{"ab": -1}})
	if got := (gfx.TextStyle{Font: font}).Measure("ab ba").X; math.Abs(got-17) > 1e-4 {
		t.Errorf("width %v, want 4+4-1+2+4+4", got)
	}
}

// withKerning returns Go Regular with its hinting program swapped for a kern table
// that pulls V a quarter of an em towards A.
func withKerning() []byte {
	plain := must(sfnt.Parse(goregular.TTF))
	a, v := must(plain.GlyphIndex(nil, 'A')), must(plain.GlyphIndex(nil, 'V'))
	table := must(binary.Append(nil, binary.BigEndian, []int16{0, 1, 0, 20, 1, 1, 6, 0, 0, int16(a), int16(v), -int16(plain.UnitsPerEm() / 4)}))
	return withTable(goregular.TTF, "fpgm", "kern", table)
}

// withTable returns a font with a new table in the place of a longer one.
func withTable(font []byte, old, name string, table []byte) []byte {
	data := slices.Clone(font)
	entries := slices.Collect(slices.Chunk(data[12:][:16*data[5]], 16))
	entry := entries[slices.IndexFunc(entries, func(e []byte) bool { return string(e[:4]) == old })]
	copy(entry, name)
	copy(data[binary.BigEndian.Uint32(entry[8:]):], table)
	slices.SortFunc(entries, bytes.Compare)
	copy(data[12:], bytes.Join(entries, nil))
	return data
}

func TestTrueTypeKerning(t *testing.T) {
	style := gfx.TextStyle{Font: must(gfx.ParseFont(withKerning())), Size: 40}
	if got := style.Measure("VA").X - style.Measure("AV").X; math.Abs(got-10) > 1e-4 {
		t.Errorf("AV is %v narrower than VA, want 10", got)
	}
}

func TestMissingLettersFallBackInOrder(t *testing.T) {
	pixel, mono := blocks(gfx.PixelFont{}), must(gfx.ParseFont(gomono.TTF))
	width := func(f *gfx.Font, s string) float64 { return gfx.TextStyle{Font: f, Size: 12}.Measure(s).X }
	if both := pixel.WithFallback(mono); width(both, "a") != width(pixel, "a") || width(both, "i") != width(mono, "i") {
		t.Error("the list is not followed")
	}
	if width(pixel, "i") != width(nil, "i") || width(nil, "i") == width(mono, "i") {
		t.Error("the default font is not the last resort")
	}
	for _, r := range "éßŁőΩώЖїй…€" {
		if !pixel.Has(r) {
			t.Errorf("no %c", r)
		}
	}
	if pixel.Has('日') {
		t.Error("claims a letter that it lacks")
	}
}

func TestAnAccentThatNoFontHasIsLeftOffAPixelLetter(t *testing.T) {
	style := gfx.TextStyle{Font: blocks(gfx.PixelFont{}).WithoutSystemFonts()}
	box, area, _ := newScreen(t, 20, 20).shot(func(c *gfx.Canvas) { c.Text("b\u0301\u200d", geom.Vec{}, style) }).ink()
	if box != image.Rect(0, 0, 3, 5) || area != 15 {
		t.Errorf("%v pixels on %v", area, box)
	}
}

func TestTextIsMadeForTheRealPixels(t *testing.T) {
	small, large := newScreen(t, 40, 20), newScreen(t, 160, 80)
	small.Resize(image.Pt(160, 80))
	a := small.shot(func(c *gfx.Canvas) { c.Number(-42, geom.V(2, 1), gfx.TextStyle{Size: 12}) })
	b := large.shot(func(c *gfx.Canvas) { c.Text("-42", geom.V(8, 4), gfx.TextStyle{Size: 48}) })
	if _, area, _ := a.ink(); area < 300 || !bytes.Equal(a.Pix, b.Pix) {
		t.Errorf("size 12 at four times is not size 48 (%v pixels of ink)", area)
	}
}

func TestTheGlyphCacheIsBoundedAndSurvivesOverflowingMidFrame(t *testing.T) {
	s := newScreen(t, 60, 20)
	label := func(c *gfx.Canvas, x float64) { c.Text("ab", geom.V(x, 0), gfx.TextStyle{}) }
	want := s.shot(func(c *gfx.Canvas) { label(c, 0); label(c, 30) })
	got := s.shot(func(c *gfx.Canvas) {
		label(c, 0)
		for size := 240.0; size < 320; size++ {
			c.Text("W", geom.V(0, 100), gfx.TextStyle{Size: size})
		}
		label(c, 30)
	})
	if written := s.backend.Stats().Written; written < 15<<20 || s.Stats().TextureBytes > 16<<20 || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("after %d bytes of letters: %+v", written, s.Stats())
	}
}

func TestFontsAreSharedBetweenGoroutines(t *testing.T) {
	style := gfx.TextStyle{Font: must(gfx.ParseFont(gomono.TTF)), Size: 10}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if got := style.Measure("abcdefghij").X; math.Abs(got-60) > 0.1 {
				t.Errorf("ten letters of 0.6 em are %v wide", got)
			}
		})
	}
	all.Wait()
}

func TestBadFontsSayWhatIsWrong(t *testing.T) {
	for data, want := range map[string]string{"": "TTF", "wOF2....": "WOFF2", string(goregular.TTF[:900]): "cut short"} {
		if _, err := gfx.ParseFont([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.8q: %v", data, err)
		}
	}
	if _, err := gfx.NewPixelFont(quarters(8), gfx.PixelFont{Cell: image.Pt(8, 8)}); err == nil || !strings.Contains(err.Error(), "95 letters") {
		t.Errorf("a sheet that is too small: %v", err)
	}
}

func TestTextWhoseNumbersChangeAllocatesNothingInAKernedFont(t *testing.T) {
	s, style := newScreen(t, 200, 30), gfx.TextStyle{Font: must(gfx.ParseFont(withKerning()))}
	n, buffer := int64(10000), make([]byte, 0, 64)
	frame := func() {
		n += 7
		text := strconv.AppendInt(append(buffer, "WAVE "...), n%10, 10)
		text = strconv.AppendInt(append(text, " × "...), n/10, 10)
		c := s.Begin()
		c.TextBytes(append(text, " m"...), geom.Vec{}, style)
		for _, unchanged := range []string{"24,762", "24\u202f762", "×12"} {
			c.Text(unchanged, geom.Vec{}, style)
		}
		if err := s.End(); err != nil {
			t.Fatal(err)
		}
	}
	for range 3000 {
		frame()
	}
	if allocations := testing.AllocsPerRun(200, frame); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
