package tilemap_test

import (
	"image"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/tilemap"
)

func TestAFrameOfNoDurationEndsItsAnimation(t *testing.T) {
	m := read(t, fstest.MapFS{"m": file(mapWith(`<tileset firstgid="100"><tile id="0"><animation>
		<frame tileid="1" duration="50"/><frame tileid="2" duration="0"/><frame tileid="3" duration="50"/>
		</animation></tile></tileset>`))}, "m")
	for ms, want := range map[int]tilemap.Cell{0: 101, 49: 101, 50: 102, 120: 102} {
		expect(t, "frame", m.Animate(100, time.Duration(ms)*time.Millisecond), want)
	}
}

// scaled returns a map of 16×8 cells with a tile of 32×32, and an object that shows it at 64×16.
func scaled(t *testing.T, attributes string) *tilemap.Map {
	t.Helper()
	return read(t, fstest.MapFS{"m": file(`<map tilewidth="16" tileheight="8">
		<tileset tilewidth="32" tileheight="32" ` + attributes + `>
		 <tileoffset x="4" y="8"/><image source="a.png" width="32" height="32"/>
		</tileset>
		<objectgroup><object name="O" gid="1" y="16" width="64" height="16"/></objectgroup></map>`)}, "m")
}

func TestATileFittedToTheGridScalesItsOffsetToo(t *testing.T) {
	place := func(m *tilemap.Map, c tilemap.Cell) fixed.Rect { return m.Place(&m.Layers[0], image.Point{}, c) }
	stretched := scaled(t, `tilerendersize="grid"`)
	expect(t, "stretched", place(stretched, 1), fixed.R(2, 2, 16, 8))
	expect(t, "stretched, then turned", place(stretched, 1|tilemap.FlipDiagonal), fixed.R(2, -6, 8, 16))
	expect(t, "in proportion", place(scaled(t, `tilerendersize="grid" fillmode="preserve-aspect-fit"`), 1), fixed.R(5, 2, 8, 8))
}

func TestATileObjectKeepsItsProportionsIfItsTilesetSaysSo(t *testing.T) {
	expect(t, "stretched", scaled(t, "").Object("O").Box, fixed.R(8, 4, 64, 16))
	expect(t, "in proportion", scaled(t, `fillmode="preserve-aspect-fit"`).Object("O").Box, fixed.R(26, 4, 16, 16))
}
