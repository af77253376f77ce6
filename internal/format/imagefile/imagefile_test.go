package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var red, green, blue, white = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fixtures(t testing.TB) []string {
	names, _ := filepath.Glob("testdata/[sc]*")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return names
}

// checkCorners compares the top left, top right, bottom left and bottom right.
func checkCorners(t *testing.T, name string, data []byte, size image.Point, want ...color.NRGBA) {
	t.Helper()
	m, err := decode(data)
	if err != nil || m.Rect.Max != size {
		t.Errorf("%s: %v, want a picture of %v", name, err, size)
		return
	}
	for i, at := range []image.Point{{2, 2}, {size.X - 3, 2}, {2, size.Y - 3}, size.Sub(image.Pt(3, 3))} {
		got, want := color.RGBAModel.Convert(m.At(at.X, at.Y)).(color.RGBA), want[i]
		for _, off := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B), int(got.A) - int(want.A)} {
			if max(off, -off) > 12 {
				t.Errorf("%s at %v is %v, want %v", name, at, got, want)
				break
			}
		}
	}
}

func TestEveryEncodingGivesTheSamePicture(t *testing.T) {
	for _, name := range fixtures(t) {
		last := white
		if strings.HasPrefix(name, "clear") {
			last = color.NRGBA{}
		}
		checkCorners(t, name, fixture(t, name), image.Pt(27, 18), red, green, blue, last)
	}
}

func TestEXIFOrientationTurnsAJPEGUpright(t *testing.T) {
	stored := fixture(t, "solid-1x1.jpg")
	for value, corners := range map[uint16][]color.NRGBA{
		1: {red, green, blue, white}, 2: {green, red, white, blue}, 3: {white, blue, green, red}, 4: {blue, white, red, green},
		5: {red, blue, green, white}, 6: {blue, red, white, green}, 7: {white, green, blue, red}, 8: {green, white, red, blue},
	} {
		for mark, order := range map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			exif, _ := binary.Append([]byte("\xff\xe1\x00\x1eExif\x00\x00"+mark), order, struct {
				Magic                   uint16
				Directory               uint32
				Entries, Tag, FieldType uint16
				Count                   uint32
				Value, Unused           uint16
			}{42, 8, 1, 0x0112, 3, 1, value, 0})
			size := image.Pt(27, 18)
			if value >= 5 {
				size = image.Pt(18, 27)
			}
			checkCorners(t, fmt.Sprint(mark, value), slices.Concat(stored[:2], exif, stored[2:]), size, corners...)
		}
	}
}

func TestAGIFFrameThatOverhangsIsClipped(t *testing.T) {
	file := fixture(t, "clear-interlaced.gif")
	file[6] = 14
	checkCorners(t, "overhang", file, image.Pt(14, 18), red, red, blue, blue)
}

func TestOversizedPicturesAreRefusedWithoutTheMemory(t *testing.T) {
	patched := func(name, after string, offset int, patch string) []byte {
		data := fixture(t, name)
		copy(data[bytes.Index(data, []byte(after))+offset:], patch)
		return data
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"PNG":        {makePNG(16385, 1, pngRGBA, nil), "16385×1 pixels is over the limit of 16384"},
		"hollow PNG": {makePNG(16384, 16384, pngRGBA, nil), "cannot hold"},
		"JPEG":       {patched("solid-1x1.jpg", "\xff\xc0", 5, "\xff\xff"), "over the limit"},
		"GIF":        {patched("clear-offset.gif", "GIF", 6, "\xff\xff"), "over the limit"},
		"BMP":        {patched("solid-24.bmp", "BM", 18, "\xff\xff\xff\x7f"), "over the limit"},
		"hollow BMP": {patched("solid-24.bmp", "BM", 18, "\x00\x40\x00\x00\x00\x40"), "cut short"},
		"WebP":       {patched("clear-lossy.webp", "VP8X", 12, "\xff\xff\xff"), "over the limit"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Open(c.data)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || spent > 1<<20 {
			t.Errorf("%s: %v after %d bytes, want %q", name, err, spent, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range fixtures(f) {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(data)
		if err != nil || file.Bytes() > 1<<20 {
			return
		}
		dirty, _ := decode(data)
		if clean, err := file.Decode(nil); err == nil && !bytes.Equal(clean.Pix, dirty.Pix) {
			t.Error("what the buffer held before shows through")
		}
	})
}

func Example() {
	data, _ := os.ReadFile("testdata/clear-lossless.webp")
	file, _ := Open(data)
	fmt.Println(file.Format, file.Width, file.Height)
	pixels, _ := file.Decode(nil)
	fmt.Println(pixels.At(0, 0))
	// Output:
	// WebP 27 18
	// {255 0 0 255}
}
