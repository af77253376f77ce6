package imagefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func chunk(name string, body []byte) []byte {
	c := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name...)
	c = append(c, body...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

// makePNG wraps filtered 8-bit rows in a file, with extra chunks before them.
func makePNG(width, height int, colorType byte, rows []byte, extra ...[]byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	file := slices.Concat([]byte(pngMagic), chunk("IHDR", append(header, 8, colorType, 0, 0, 0)), slices.Concat(extra...))
	var compressed bytes.Buffer
	w := zlib.NewWriter(&compressed)
	if _, err := w.Write(rows); err != nil {
		panic(err)
	}
	w.Close()
	for part := range slices.Chunk(compressed.Bytes(), 100) {
		file = append(file, chunk("IDAT", part)...)
	}
	return append(file, chunk("IEND", nil)...)
}

func TestPNGRowsAgreeWithTheStandardDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(n, toLanes int) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = byte(random.IntN(toLanes) - toLanes/2)
		}
		return b
	}
	for range 40 {
		for colorType, pixelSize := range []int{pngGray: 1, pngRGB: 3, pngIndexed: 1, pngRGBA: 4} {
			if pixelSize == 0 {
				continue
			}
			width, height, toLanes := 1+random.IntN(60), 1+random.IntN(60), 2<<random.IntN(8)
			var rows, extra []byte
			for range height {
				rows = append(append(rows, byte(random.IntN(5))), noise(width*pixelSize, toLanes)...)
			}
			if colorType == pngIndexed {
				extra = append(chunk("PLTE", noise(3*200, 256)), chunk("tRNS", noise(50, 256))...)
			}
			file := makePNG(width, height, byte(colorType), rows, extra)
			want, err := png.Decode(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			got, err := decode(file)
			if err != nil {
				t.Fatal(err)
			}
			for i := range width * height {
				if x, y := i%width, i/width; got.At(x, y) != color.NRGBAModel.Convert(want.At(x, y)) {
					t.Fatalf("colour type %d, (%d, %d): %v, want %v", colorType, x, y, got.At(x, y), want.At(x, y))
				}
			}
		}
	}
}

func TestPaethLanesAgreeWithPaeth(t *testing.T) {
	for n := 0; n < 1<<24; n += 7 {
		left, up, corner := n&0xff, n>>8&0xff, n>>16
		got := paethLanes(uint64(left)*laneOnes, uint64(up)*laneOnes, uint64(corner)*laneOnes)
		if want := paeth(left, up, corner); got != uint64(want)*laneOnes {
			t.Fatalf("paeth(%d, %d, %d) = %x, want %x", left, up, corner, got, want)
		}
	}
}

func TestPNGMetadataCannotSpoilThePicture(t *testing.T) {
	badChecksum := chunk("tEXt", []byte("Software\x00x"))
	badChecksum[len(badChecksum)-1]++
	for colorType, rows := range map[byte][]byte{pngRGBA: {0, 9, 9, 9, 7}, pngGrayAlpha: {0, 9, 7}} {
		file := append(makePNG(1, 1, colorType, rows, badChecksum, chunk("tRNS", []byte{0, 0})), "trailing"...)
		if m, err := decode(file); err != nil || m.NRGBAAt(0, 0) != (color.NRGBA{9, 9, 9, 7}) {
			t.Errorf("colour type %d: %v, %v", colorType, m, err)
		}
	}
}

func TestAFlippedBitInAPNGIsNoticed(t *testing.T) {
	file := makePNG(1, 1, pngRGBA, []byte{0, 1, 2, 3, 4})
	file[len(file)-22] ^= 1
	if _, err := decode(file); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

// spriteSheet resembles game art: flat, shaded and grainy discs on a clear ground.
func spriteSheet(side int) *image.NRGBA {
	random, m := rand.New(rand.NewPCG(3, 4)), image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		cell, dx, dy := x/128+3*(y/128), x%128-64, y%128-64
		light := -(dx*dx+dy*dy)/200*min(cell%4, 1) + random.IntN([]int{1, 1, 4, 12}[cell%4])
		if alpha := 58*58 - dx*dx - dy*dy; alpha > 0 {
			m.SetNRGBA(x, y, color.NRGBA{uint8(90 + light), uint8(60 + 5*cell + light), uint8(200 + light), uint8(min(alpha, 255))})
		}
	}
	return m
}

func BenchmarkPNG(b *testing.B) {
	var file bytes.Buffer
	sheet := spriteSheet(1024)
	if err := png.Encode(&file, sheet); err != nil {
		b.Fatal(err)
	}
	for name, decode := range map[string]func() (image.Image, error){
		"standard": func() (image.Image, error) { return png.Decode(bytes.NewReader(file.Bytes())) },
		"ours": func() (image.Image, error) {
			f, _ := Open(file.Bytes())
			return f.Decode(sheet.Pix)
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(sheet.Pix)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := decode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
