package tilemap_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/tilemap"
)

const anyTiles = `<tileset firstgid="1" columns="8" tilecount="64"><image source="a.png"/></tileset>`

func pack(compression string, cells ...uint32) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	default:
		raw, _ := binary.Append(nil, binary.LittleEndian, cells)
		return base64.StdEncoding.EncodeToString(raw)
	}
	_ = binary.Write(w, binary.LittleEndian, cells)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// islands returns an infinite map of three chunks, out of order, in every encoding.
func islands() map[string]string {
	inXML := func(attributes string, text ...any) string {
		return `<map infinite="1" width="9" height="9" tilewidth="8" tileheight="8">` + anyTiles + fmt.Sprintf(`<layer><data `+attributes+`>
			<chunk x="60000" y="60000" width="1" height="1">%s</chunk>
			<chunk x="0" y="-1" width="2" height="2"> %s </chunk>
			<chunk x="-2" y="-1" width="2" height="2">%s</chunk></data></layer><layer><data/></layer></map>`, text...)
	}
	inJSON := func(fields string, data ...any) string {
		return fmt.Sprintf(`{"infinite":true, "layers":[{"chunks":[
			{"data":%s, "x":60000, "y":60000, "width":1, "height":1},
			{"data":%s, "x":0, "y":-1, "width":2, "height":2},
			{"data":%s, "x":-2, "y":-1, "width":2, "height":2}], `+fields+` "type":"tilelayer"}, {"chunks":[], "type":"tilelayer"}],
			"tilewidth":8, "tileheight":8, "tilesets":[{"firstgid":1}]}`, data...)
	}
	maps := map[string]string{
		"XML csv":          inXML(`encoding="csv"`, "7", "3,0,\n5,6", "1,2,0,4"),
		"JSON csv":         inJSON("", "[7]", "[3,0,5,6]", "[1, 2, 0, 4]"),
		"JSON of a script": inJSON("", "[7.0]", "[3.0,0.0,5,6]", "[1, 2, 0, 4]"),
		"XML tiles": inXML("", `<tile gid="7"/>`, `<tile gid="3"/><tile/><tile gid="5"/><tile gid="6"/>`,
			`<tile gid="1"/><tile gid="2"/><tile/><tile gid="4"/>`),
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		far, right, left := pack(c, 7), pack(c, 3, 0, 5, 6), pack(c, 1, 2, 0, 4)
		quote := func(s string) string { return `"` + strings.ReplaceAll(s, "/", `\/`) + `"` }
		maps["XML "+c] = inXML(`encoding="base64" compression="`+c+`"`, far, right, left)
		maps["JSON "+c] = inJSON(`"encoding":"base64", "compression":"`+c+`",`, quote(far), quote(right), quote(left))
	}
	return maps
}

func walk(l *tilemap.Layer, area image.Rectangle) (cells string) {
	for at, cell := range l.Cells(area) {
		cells += fmt.Sprint(cell)
		if l.At(at.X, at.Y) != cell {
			cells += " misplaced "
		}
	}
	return cells
}

func TestInfiniteMapsInEveryEncoding(t *testing.T) {
	for name, content := range islands() {
		m := read(t, fstest.MapFS{name: file(content)}, name)
		l := &m.Layers[0]
		expect(t, name, l.Bounds, image.Rect(-2, -1, 60001, 60001))
		expect(t, name, walk(l, l.Bounds), "1234567")
		expect(t, name, walk(l, image.Rect(-1, -1, 1, 1)), "2345")
		expect(t, name, [3]tilemap.Cell{l.At(-2, -1), l.At(2, 0), l.At(60000, 60000)}, [3]tilemap.Cell{1, 0, 7})
		expect(t, name, len(m.Layers), 2)
	}
}

func TestCellsComeInRenderOrder(t *testing.T) {
	for order, want := range map[string]string{"left-down": "3216547", "right-up": "7456123", "left-up": "7654321"} {
		content := strings.Replace(islands()["XML csv"], "<map", `<map renderorder="`+order+`"`, 1)
		l := &read(t, fstest.MapFS{"m": file(content)}, "m").Layers[0]
		expect(t, order, walk(l, l.Bounds), want)
	}
}

func TestDrawingAndCollidingAllocateNothing(t *testing.T) {
	m := cave(t)
	ground := m.Layer("Ground")
	walls := m.Walls(ground, func(tile tilemap.Tile) tilemap.Sides { return tilemap.Sides(tile.Properties.Int("wood", 0)) })
	drawn := 0
	expect(t, "allocations", testing.AllocsPerRun(10, func() {
		for at, cell := range ground.Cells(m.CellsIn(ground, fixed.R(0, 0, 99, 99))) {
			drawn += m.Place(ground, at, m.Animate(cell, 0)).W.Floor()
		}
		for range m.Objects("Tree") {
			walls.Sweep(fixed.R(0, 0, 4, 4), fixed.V(90, 20))
		}
	}), 0)
	expect(t, "pixels drawn", drawn, 11*(3*16+30))
}

// BenchmarkRead reads a million cells.
func BenchmarkRead(b *testing.B) {
	cells := make([]uint32, 1000*1000)
	for i := range cells {
		cells[i] = uint32(i * i % 61)
	}
	for name, data := range map[string]string{
		"CSV":  `<data encoding="csv">` + strings.Repeat("12,", len(cells)),
		"zlib": `<data encoding="base64" compression="zlib">` + pack("zlib", cells...),
	} {
		files := fstest.MapFS{"m": file(mapWith(`<layer width="1000" height="1000">` + data + `</data></layer>`))}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, files, "m")
			}
		})
	}
}
