package art

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/escapement/escapement/geom"
)

// A mapWriter writes a garden as a Tiled map, in the TMX format.
type mapWriter struct {
	garden
	bytes.Buffer
	w, h    int
	tiles   []groundTile
	objects int
	// firstID is the ID of the first tile of each set of props.
	firstID map[string]int
}

func (g garden) export(out files, folder string) error {
	m := &mapWriter{garden: g, w: len(g.plan[0]), h: len(g.plan), firstID: map[string]int{}}
	for y, row := range g.plan {
		if len(row) != m.w {
			return fmt.Errorf("%s: row %d of the plan has %d cells, not %d", folder, y+1, len(row), m.w)
		}
	}
	ground := m.csv(m.w+1, m.h+1, m.groundTileID)
	tiles := newGroundPainter(newRandom(uint64(m.w))).tileset(m.tiles, g.hues)
	out.png(folder+"/ground.png", tiles)

	m.line(`<?xml version="1.0" encoding="UTF-8"?>`)
	m.line(`<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%[3]d">`, m.w, m.h, tileSize)
	next := m.tileset(1, "ground", tileSize, tileSize, tilesAcross, tiles.Rect.Dy()/tileSize)
	for _, set := range []propSet{hedges, trees, plants} {
		out.png(folder+"/"+set.name+".png", set.image(g.plantColours))
		m.firstID[set.name], next = next, m.tileset(next, set.name, set.w, set.h, len(set.props), 2)
	}
	// The ground is half a cell off the grid, so that its tiles' corners are the cells' middles.
	m.layer(`id="1" name="ground" offsetx="-32" offsety="-32"`, m.w+1, m.h+1, ground)
	m.layer(`id="2" name="walls" visible="0"`, m.w, m.h, m.csv(m.w, m.h, m.maskOf("#TY~")))
	m.layer(`id="3" name="shade" visible="0"`, m.w, m.h, m.csv(m.w, m.h, m.maskOf("#TY")))
	m.group(`id="4" name="plants"`, m.addPlant)
	m.group(`id="5" name="standing"`, m.addHedgeOrTree)
	m.group(`id="6" name="places"`, m.addMarker)
	m.line(`</map>`)
	out[folder+"/garden.tmx"] = m.Bytes()
	return nil
}

func (m *mapWriter) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

func (m *mapWriter) cell(x, y int) byte { return m.plan[min(max(y, 0), m.h-1)][min(max(x, 0), m.w-1)] }

func (m *mapWriter) terrain(x, y int) terrain {
	return map[byte]terrain{'=': paving, 'L': paving, 'S': paving, '~': water}[m.cell(x, y)]
}

// groundTileID returns the ID of the tile centred on a cell's top left corner, and adds it to the tileset if it is new.
func (m *mapWriter) groundTileID(x, y int) int {
	t := groundTile{[4]terrain{m.terrain(x-1, y-1), m.terrain(x, y-1), m.terrain(x-1, y), m.terrain(x, y)}, x % period, y % period}
	if !slices.Contains(m.tiles, t) {
		m.tiles = append(m.tiles, t)
	}
	return slices.Index(m.tiles, t) + 1
}

func (m *mapWriter) maskOf(letters string) func(x, y int) int {
	return func(x, y int) int { return strings.Count(letters, string(m.cell(x, y))) }
}

func (m *mapWriter) csv(w, h int, id func(x, y int) int) string {
	var text strings.Builder
	for y := range h {
		for x := range w {
			fmt.Fprint(&text, id(x, y), ",")
		}
		text.WriteByte('\n')
	}
	return strings.TrimSuffix(text.String(), ",\n")
}

func (m *mapWriter) tileset(first int, name string, w, h, columns, rows int) (next int) {
	m.line(` <tileset firstgid="%d" name="%s" tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">`, first, name, w, h, columns*rows, columns)
	m.line(`  <image source="%s.png" width="%d" height="%d"/>`, name, w*columns, h*rows)
	m.line(` </tileset>`)
	return first + columns*rows
}

func (m *mapWriter) layer(attributes string, w, h int, csv string) {
	m.line(" <layer %s width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>", attributes, w, h, csv)
}

// group writes an object layer, calling add for each cell.
func (m *mapWriter) group(attributes string, add func(letter byte, middle geom.Vec, rng random)) {
	m.line(` <objectgroup %s>`, attributes)
	rng := newRandom(uint64(m.objects))
	for y := range m.h {
		for x := range m.w {
			add(m.cell(x, y), v(float64(x)+0.5, float64(y)+0.5).Scale(tileSize), rng)
		}
	}
	m.line(` </objectgroup>`)
}

func (m *mapWriter) prop(set propSet, index int, at geom.Vec) {
	m.objects++
	m.line(`  <object id="%d" gid="%d" x="%.0f" y="%.0f" width="%d" height="%d"/>`,
		m.objects, m.firstID[set.name]+index, at.X-float64(set.w)/2, at.Y+set.foot, set.w, set.h)
}

func (m *mapWriter) addPlant(letter byte, middle geom.Vec, rng random) {
	const landPlants = 4 // the rest of the set floats
	switch {
	case letter == '.' && rng.Float64() < 0.27:
		m.prop(plants, rng.IntN(landPlants), middle.Add(rng.inDisc(22)))
	case letter == '~' && rng.Float64() < 0.3:
		m.prop(plants, landPlants+rng.IntN(2), middle.Add(v(0, 10)).Add(rng.inDisc(20)))
	}
}

func (m *mapWriter) addHedgeOrTree(letter byte, middle geom.Vec, rng random) {
	switch letter {
	case '#':
		m.prop(hedges, rng.IntN(len(hedges.props)), middle.Add(rng.inDisc(5)))
	case 'T':
		m.prop(trees, 0, middle.Add(v(0, 12)))
	case 'Y':
		m.prop(trees, 1, middle.Add(v(0, 12)))
	}
}

func (m *mapWriter) addMarker(letter byte, middle geom.Vec, _ random) {
	if what, ok := map[byte]string{'S': `name="start"`, 'L': `type="lamp"`, '*': `type="bloom"`}[letter]; ok {
		m.objects++
		m.line(`  <object id="%d" %s x="%.0f" y="%.0f"><point/></object>`, m.objects, what, middle.X, middle.Y)
	}
}
