package typeset

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"
)

func noto(t *testing.T, name string) (path string, face *Face) {
	t.Helper()
	path = "/usr/share/fonts/truetype/noto/" + name + "-Regular.ttf"
	if strings.Contains(name, "CJK") {
		path = "/usr/share/fonts/opentype/noto/" + name + "-Regular.ttc"
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skip("needs Debian's fonts-noto-core and fonts-noto-cjk")
	}
	if face, err = Parse(data); err != nil {
		t.Fatal(err)
	}
	return path, face
}

type placed struct {
	id   uint32
	x, y int // in the font's units
}

func byPlace(a, b placed) int { return cmp.Or(a.x-b.x, a.y-b.y, cmp.Compare(a.id, b.id)) }

func TestGlyphsAndWidthsAgreeWithHbShape(t *testing.T) {
	if _, err := exec.LookPath("hb-shape"); err != nil {
		t.Skip("needs hb-shape, from Debian's libharfbuzz-bin")
	}
	for _, test := range []struct{ font, language, text string }{
		{"NotoSans", "en", "AVATAR: To the office, waffles! 1,274.5"},
		{"NotoSans", "vi", "Vie\u0323\u0302t q\u0307\u0323 e\u0301"},
		{"NotoSans", "en", "-1174701"},
		{"NotoSerif", "en", "7 fifths, 74.7% of A1: 1\u20442 or 11\u204412"},
		{"NotoSansArabic", "ar", "السَّلَامُ عَلَيْكُمْ، لا إله"},
		{"NotoSansHebrew", "he", "שָׁלוֹם עוֹלָם בְּרֵאשִׁית"},
		{"NotoSansDevanagari", "hi", "नमस्ते क्षत्रिय हिन्दी कर्म द्वि"},
		{"NotoSansThai", "th", "สวัสดีครับ น้ำ ที่ปู่ญู"},
		{"NotoSansCJK", "ja", "「直す」骨のテスト、ようこそ。か\u3099"},
		{"NotoSansCJK", "zh-Hans", "直骨角"},
	} {
		path, face := noto(t, test.font)
		out, err := exec.Command("hb-shape", "--output-format=json", "--no-glyph-names", "--language="+test.language,
			path, "--unicodes="+codePoints(test.text)).Output()
		var shaped []struct{ G, DX, DY, AX int }
		if err := cmp.Or(err, json.Unmarshal(out, &shaped)); err != nil {
			t.Fatal(err)
		}
		var got, want []placed
		width, em := 0, float64(face.file.Upem())
		for _, g := range shaped {
			want = append(want, placed{uint32(g.G), width + g.DX, -g.DY})
			width += g.AX
		}
		layout := new(Engine).Layout(test.text, test.language, nil, Style{Fonts: &Fonts{Faces: []*Face{face}}})
		for _, l := range layout.Letters {
			for _, g := range layout.Glyphs[l.From:l.To] {
				got = append(got, placed{g.ID, int(math.Round(float64(l.X+g.X) * em)), int(math.Round(float64(g.Y) * em))})
			}
		}
		slices.SortFunc(got, byPlace)
		slices.SortFunc(want, byPlace)
		if !slices.Equal(got, want) || math.Abs(layout.Width*em-float64(width)) > 0.01 {
			t.Errorf("%s:\n got %v, %.2f wide\nwant %v, %d wide", test.text, got, layout.Width*em, want, width)
		}
	}
}

// kernedEverywhere returns the default font with kerning between every two letters, which Noto's digits do not have.
func kernedEverywhere() *Face {
	face := builtin(goregular.TTF)
	var pairs font.Kern0
	for left := range tables.GlyphID(100) {
		for right := range tables.GlyphID(100) {
			pairs = append(pairs, tables.Kernx0Record{Left: left, Right: right, Value: int16(left) - 3*int16(right)})
		}
	}
	face.file.Kern, face.plain = font.Kernx{{Data: pairs}}, false
	return face
}

func TestFragmentsGiveWhatShapingTheWholeRunDoes(t *testing.T) {
	_, sans := noto(t, "NotoSans") // it has ligatures, marks and fractions
	faces := []*Face{sans, kernedEverywhere()}
	parts, random := []string{"1", "7", "4", "0", ".", ",", ":", " ", "/", "\u2044", "A", "V", "f", "i", "é", "\u0301"}, rand.New(rand.NewPCG(1, 2))
	var e Engine
	for range 3000 {
		text, face := "x", faces[random.IntN(len(faces))]
		for range random.IntN(9) {
			text += parts[random.IntN(len(parts))]
		}
		e = Engine{fragments: e.fragments}
		got := e.Layout(text, "", nil, Style{Fonts: &Fonts{[]*Face{face}, true}})
		if slices.ContainsFunc(e.units, func(u unit) bool { return u.face != face }) {
			continue // it is more than one run
		}
		want := make([]Letter, len(got.Letters))
		e.out.Glyphs = nil
		e.shapeByRules(face, want, e.units)
		same := func(a, b Glyph) bool { return a.ID == b.ID && a.Y == b.Y && math.Abs(float64(a.X-b.X)) < 1e-6 }
		for i, l := range got.Letters {
			if math.Abs(float64(l.Width-want[i].Width)) > 1e-6 || !slices.EqualFunc(got.Glyphs[l.From:l.To], e.out.Glyphs[want[i].From:want[i].To], same) {
				t.Fatalf("%+q: letter %d is %v of %v, want %v of %v", text, i, l, got.Glyphs, want[i], e.out.Glyphs)
			}
		}
	}
}

// codePoints spares hb-shape from depending on the locale's encoding.
func codePoints(text string) string {
	var all []string
	for _, r := range text {
		all = append(all, strconv.FormatInt(int64(r), 16))
	}
	return strings.Join(all, ",")
}

var boxes = &Fonts{Faces: []*Face{Regular()}, NoSystem: true}

// seen returns the lines of a layout, with their letters from left to right.
func seen(text string, style Style) string {
	style.Fonts = boxes
	layout := new(Engine).Layout(text, "", nil, style)
	var lines []string
	for _, line := range layout.Lines {
		letters := slices.Clone(layout.Letters[line.From:line.To])
		slices.SortStableFunc(letters, func(a, b Letter) int { return cmp.Compare(a.X, b.X) })
		var runes []rune
		for _, l := range letters {
			if l.Span == NoSpan {
				runes = append(runes, '…')
			} else if l.Width > 0 {
				runes = append(runes, []rune(text[l.Offset:])[0])
			}
		}
		lines = append(lines, string(runes))
	}
	return strings.Join(lines, "|")
}

func TestMixedDirections(t *testing.T) {
	hebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד") // capitals keep the table readable
	box := new(Engine).Layout("א", "", nil, Style{Fonts: boxes}).Width
	for _, test := range []struct {
		text  string
		style Style
		want  string
	}{
		{"go AB 12 on", Style{}, "go 12 BA on"},
		{"AB go 12!", Style{}, "!go 12 BA"},
		{"AB go!", Style{Direction: bidi.LeftToRight}, "BA go!"},
		{"go!", Style{Direction: bidi.RightToLeft}, "!go"},
		{"\u2068AB\u2069 won 12", Style{}, "BA won 12"},
		{"AB CD\ngo!", Style{Width: 3 * box}, "BA|DC|go!"},
		{"AB\nCD", Style{MaxLines: 1}, "…BA"},
	} {
		if got := seen(hebrew.Replace(test.text), test.style); got != hebrew.Replace(test.want) {
			t.Errorf("%s: got %+q, want %s", test.text, got, test.want)
		}
	}
}

func TestLinesBreakByTheUnicodeRules(t *testing.T) {
	width := 5.1 * new(Engine).Layout("山", "", nil, Style{Fonts: boxes}).Width
	for text, want := range map[string]string{
		"山川草木空。": "山川草木|空。", "山川草木「空」": "山川草木|「空」", "山川草木。「空」": "山川草木。|「空」", "山川草 木\u00a0空海": "山川草|木\u00a0空海",
	} {
		if got := seen(text, Style{Width: width}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMissingLettersComeFromTheSystemUnlessRefused(t *testing.T) {
	noto(t, "NotoSansArabic")
	noto(t, "NotoSansCJK")
	for _, text := range []string{"ب", "日", "क"} {
		if g := new(Engine).Layout(text, "", nil, Style{}).Glyphs[0]; g.ID == 0 || g.Face.IsBold() {
			t.Errorf("%s is glyph %d at weight %d", text, g.ID, g.Face.weight)
		}
		if g := new(Engine).Layout(text, "", nil, Style{Fonts: boxes}).Glyphs[0]; g.ID != 0 {
			t.Errorf("%s is not a box without the system's fonts", text)
		}
	}
}

func TestScoresAndTimesDoNotFillTheCache(t *testing.T) {
	var e Engine
	for _, text := range []string{"1204", "24,762", "0:07", "+150", "12 %", "Score 5"} {
		e.Layout(text, "", nil, Style{})
	}
	if len(e.cache) != 1 || len(e.letters) != len("Score 5") {
		t.Errorf("it holds %d layouts and %d letters", len(e.cache), len(e.letters))
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	var e Engine
	long := strings.Repeat("moth ", maxCachedLetters)
	if l := e.Layout(long, "", nil, Style{Width: 3}); len(l.Lines) != maxCachedLetters {
		t.Errorf("%d words are on %d lines", maxCachedLetters, len(l.Lines))
	}
	for i := range 3 * maxCachedLayouts {
		e.Layout("Score "+strconv.Itoa(i), "", nil, Style{})
	}
	for range maxCachedLetters {
		e.Layout("123456789", "", nil, Style{Width: 3, MaxLines: 1})
	}
	// These two need much room, and then keep few letters.
	e.Layout("moth lamp"+strings.Repeat("\u200b", 3*maxCachedLetters), "", nil, Style{Width: 3, MaxLines: 1})
	for _, l := range e.cache {
		if cap(l.Letters) > 2*maxCachedLetters {
			t.Errorf("a layout of %d letters holds room for %d", len(l.Letters), cap(l.Letters))
		}
	}
	e.Layout("a"+strings.Repeat("\u200d", 3*maxCachedLetters), "", nil, Style{})
	if e.Trim(); len(e.cache) > maxCachedLayouts+1 || cap(e.letters) > 2*maxCachedLetters {
		t.Errorf("it holds %d layouts and %d letters", len(e.cache), cap(e.letters))
	}
}

func TestTextThatIsCutShortCostsWhatIsShown(t *testing.T) {
	for _, word := range []string{"moth ", "moth\n", "m", "山"} {
		var e Engine
		style := Style{Fonts: boxes, Width: 20, MaxLines: 3}
		long := strings.Repeat(word, 2*maxCachedLetters)
		if got, want := seen(long, style), seen(long[:600], style); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
		if e.Layout(long, "", nil, style); max(cap(e.letters), cap(e.glyphs)) > maxCachedLetters {
			t.Errorf("%q: three lines hold room for %d letters and %d glyphs", word, cap(e.letters), cap(e.glyphs))
		}
	}
	if got := seen("moth"+strings.Repeat(" ", 3*maxPieceBytes)+"lamp", Style{Width: 3, MaxLines: 2}); got != "moth|lamp" {
		t.Errorf("spaces at a break took up room: %.20s", got)
	}
}

// woff packs a TTF file.
func woff(ttf []byte) []byte {
	be, count := binary.BigEndian, int(ttf[5])
	header := make([]byte, 44)
	copy(header, "wOFF"+string(ttf[:4]))
	header[13] = ttf[5]
	var tables []byte
	for entry := range slices.Chunk(ttf[12:][:16*count], 16) {
		table := ttf[be.Uint32(entry[8:]):][:be.Uint32(entry[12:])]
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		if _, err := w.Write(table); err == nil && w.Close() == nil && packed.Len() < len(table) {
			table = packed.Bytes()
		}
		header = be.AppendUint32(be.AppendUint32(append(header, entry[:4]...), uint32(44+20*count+len(tables))), uint32(len(table)))
		header = append(append(header, entry[12:]...), entry[4:8]...)
		tables = append(tables, table...)
	}
	return append(header, tables...)
}

func TestWOFFIsTheFontThatItPacks(t *testing.T) {
	face, err := Parse(woff(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	if id := face.ascii['g'].id; face.ascii != Regular().ascii || face.Artwork(id).Max != Regular().Artwork(id).Max {
		t.Error("the letters differ")
	}
}

// FuzzDamagedFont overwrites a part of a font, since the fuzzer is slow with whole files.
func FuzzDamagedFont(f *testing.F) {
	f.Add(uint32(24), []byte{0xff, 0xff}, "a\u0301 ב 12\t🎯\xff")
	f.Add(uint32(400), []byte{0x7f}, "a b\r\n\u2067c")
	f.Fuzz(func(t *testing.T, at uint32, damage []byte, text string) {
		data := slices.Clone(goregular.TTF)
		copy(data[at%uint32(len(data)):], damage)
		face, err := Parse(data)
		if err != nil {
			return
		}
		l := new(Engine).Layout(text, "", nil, Style{Fonts: &Fonts{[]*Face{face}, true}, Width: 2, MaxLines: int(at % 4)})
		for _, g := range l.Glyphs {
			g.Face.Artwork(g.ID)
		}
		if !slices.IsSortedFunc(l.Letters, func(a, b Letter) int { return int(a.Offset - b.Offset) }) {
			t.Error("the letters are out of order")
		}
	})
}

func TestAPixelFontMirrorsBracketsThatRunRightToLeft(t *testing.T) {
	sheet := &Sheet{Height: 8}
	for _, r := range "אב a()«»[" {
		sheet.Glyphs = append(sheet.Glyphs, SheetGlyph{Letter: r, Advance: 8})
	}
	style := Style{Fonts: &Fonts{Faces: []*Face{NewSheetFace(sheet)}}}
	for text, want := range map[string]string{"א (ב) «ב»": "א )ב( »ב«", "a (a)": "a (a)", "א[": "א["} { // in the order of reading
		var got []rune
		for _, g := range new(Engine).Layout(text, "", nil, style).Glyphs {
			got = append(got, sheet.Glyphs[g.ID-1].Letter)
		}
		if string(got) != want {
			t.Errorf("%+q is drawn with %+q", text, string(got))
		}
	}
}
