package tilemap_test

import (
	"encoding/json"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/testkit/samples"
	"github.com/escapement/escapement/tilemap"
)

// project returns the LDtk fixture, with the given pairs of strings replaced.
func project(t testing.TB, changes ...string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range []string{"game.ldtk", "game/Hall.ldtkl"} {
		content, err := os.ReadFile("testdata/ldtk/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files["levels/"+name] = file(strings.NewReplacer(changes...).Replace(string(content)))
	}
	return files
}

func names(levels []tilemap.Level) (names []string) {
	for _, level := range levels {
		names = append(names, level.Name)
	}
	return names
}

func TestAnIntGridIsWallsWithItsOwnGrid(t *testing.T) {
	m := read(t, project(t), "levels/game.ldtk")
	expect(t, "size", m.Size(), fixed.V(40, 16))
	expect(t, "background", m.Background, color.NRGBA{0x40, 0x50, 0x60, 255})
	ground := m.Layer("Ground")
	stone := m.Tile(ground.At(4, 1))
	expect(t, "classes", []string{stone.Class, m.Tile(ground.At(2, 0)).Class, stone.Properties.Text("group", "")}, []string{"stone", "ladder", "solid"})
	expect(t, "value", stone.Properties.Int("value", 0), 3)
	expect(t, "empty", ground.At(3, 1), 0)
	expect(t, "cell at a point", m.CellAt(ground, fixed.V(17, 5)), image.Pt(2, 1))
	box, _ := m.Walls(ground, nil).Sweep(fixed.R(9, -20, 4, 4), fixed.V(0, 99))
	expect(t, "landing", box, fixed.R(9, 1, 4, 4))
}

func TestLDtkTilesKeepTheirStackAndTags(t *testing.T) {
	m := read(t, project(t), "levels/game.ldtk")
	moss := &m.Layers[0]
	expect(t, "the back layer", []any{moss.Name, moss.Visible, moss.Opacity, moss.Parallax}, []any{"Moss", false, fixed.Half, vec(0.75, 1)})
	top := moss.At(1, 0)
	expect(t, "flips", top&^top.ID(), tilemap.FlipX|tilemap.FlipY)
	tile := m.Tile(top)
	expect(t, "source", tile.Source, image.Rect(11, 1, 19, 9))
	expect(t, "tags", []any{tile.Class, tile.Properties.Bool("Cold", false), tile.Properties.Text("data", "")}, []any{"Wet", true, "drip"})
	expect(t, "under it", m.Tile(moss.Tiles[0].Cell).Source, image.Rect(1, 11, 9, 19))
	expect(t, "cut short by the edge", m.Tile(moss.At(2, 0)).Source, image.Rect(21, 1, 28, 9))
	expect(t, "on its pivot", m.Place(moss, image.Pt(1, 0), top), fixed.R(20, 8, 8, 8))
	expect(t, "images", m.Images(), []tilemap.Image{{Path: "levels/art/rock é.png", Width: 28, Height: 22}})
}

func TestEntitiesAreObjectsAndFieldsAreProperties(t *testing.T) {
	files := project(t)
	m := read(t, files, "levels/game.ldtk#Land/Cave")
	bat := slices.Collect(m.Objects("Bat"))[0]
	p := bat.Properties
	expect(t, "place", []any{bat.Position, bat.Box, bat.Shape}, []any{fixed.V(18, 16), fixed.R(14, 12, 8, 4), tilemap.Ellipse})
	expect(t, "values", []any{p.Num("speed", 0), p.Int("health", 7), p.Bool("asleep", false), p.Members("__tags").Bool("foe", false)},
		[]any{fixed.One + fixed.Half, 7, true, true})
	mood, _ := p.Find("mood")
	expect(t, "enum", mood, tilemap.Property{Name: "mood", Type: "string", Class: "Mood", Value: "Cross"})
	expect(t, "points", p.Points("patrol"), []fixed.Vec{fixed.V(10, 8), fixed.V(42, 24)})
	expect(t, "tile", m.Tile(tilemap.Cell(p.Int("icon", 0))).Source, image.Rect(1, 1, 19, 9))
	expect(t, "the level's file", m.Properties.Text("music", ""), "levels/sound/drip.ogg")

	door := m.ObjectByID(p.Int("guards", 0))
	expect(t, "covered", []any{door.Picture(), m.Tile(door.Cell).Source, door.Opacity}, []any{fixed.R(2, 0, 8, 16), image.Rect(1, 1, 5, 9), fixed.Half})
	to := door.Properties.Members("to")
	hall := read(t, files, "levels/game.ldtk#"+to.Text("level", ""))
	gate := hall.Object(to.Text("name", ""))
	expect(t, "in a file of its own", []any{gate.Position, hall.Tile(gate.Cell).Source}, []any{fixed.V(4, 5), image.Rect(11, 1, 19, 9)})
}

func TestLevelsKnowTheirPlacesAndNeighbours(t *testing.T) {
	files := project(t)
	world, err := tilemap.ReadWorld(files, "levels/game.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{
		"Land/Cave": {"Land/Hall", "Land/Attic"}, "Land/Hall": {"Land/Cave"}, "Land/Attic": {"Land/Cave"}, "Land/Island": nil,
		"Sky/Cave": {"Sky/Cloud"}, "Sky/Cloud": {"Sky/Cave"},
	}
	got := map[string][]string{}
	for _, level := range world.Levels {
		m, err := world.Read(files, level.Name)
		if err != nil {
			t.Fatal(err)
		}
		got[m.Level.Name] = names(m.Neighbors)
	}
	expect(t, "neighbours", got, want)
	expect(t, "in a row", world.Levels[5].Box, fixed.R(32, 0, 16, 16))
	delete(files, "levels/game/Hall.ldtkl")
	expect(t, "a level without the files of the others", read(t, files, "levels/game.ldtk").Level.Box, fixed.R(-40, 8, 40, 16))
}

func TestNeighboursAreThoseThatLDtkFound(t *testing.T) {
	const name = "Typical_2D_platformer_example.ldtk"
	files := os.DirFS(filepath.Join(samples.Dir(t), "../samples/ldtk"))
	var stored struct {
		Levels []struct {
			Identifier, IID string
			Neighbours      []struct{ LevelIID string } `json:"__neighbours"`
		}
	}
	if content, _ := fs.ReadFile(files, name); json.Unmarshal(content, &stored) != nil {
		t.Fatal("cannot read", name)
	}
	for _, level := range stored.Levels {
		var want []string
		for _, other := range stored.Levels {
			if slices.Contains(level.Neighbours, struct{ LevelIID string }{other.IID}) {
				want = append(want, other.Identifier)
			}
		}
		expect(t, level.Identifier, names(read(t, files, name+"#"+level.Identifier).Neighbors), want)
	}
}

func TestAProjectReadsTheSameAsWindowsSavesIt(t *testing.T) {
	files := project(t, "\n", "\r\n", "art/", `art\\`)
	for _, f := range files {
		f.Data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(f.Data)
	}
	files["levels/game.json"] = files["levels/game.ldtk"]
	expect(t, "first level", read(t, files, "levels/game.json"), read(t, project(t), "levels/game.ldtk"))
	expect(t, "own file", read(t, files, "levels/game.json#Land/Hall"), read(t, project(t), "levels/game.ldtk#Land/Hall"))
}

func TestLDtk0Point10IsLaterThan0Point8(t *testing.T) {
	if _, err := tilemap.Read(project(t, "1.5.3", "0.10.0"), "levels/game.ldtk"); err != nil {
		t.Error(err)
	}
}

func TestBadProjectsAreNamedWithTheirCause(t *testing.T) {
	for _, c := range []struct{ level, old, new, want string }{
		{"Cave", "", "", `it has no level named "Cave": the first of its 6 is "Land/Cave"`},
		{"", `"jsonVersion"`, `"version"`, "it is not an LDtk project"},
		{"", "1.5.3", "0.6.2", "it is from LDtk 0.6.2"},
		{"", `"defs":`, `"defs"`, "near line 4"},
		{"", `"visible": false`, `"visible" false`, "level Land/Cave: near line 41"},
		{"", `"identifier": "Island"`, `"identifier" "Island"`, "near line 47"},
		{"", `"pxWid": 40`, `"pxWid": "40"`, `"Worlds.Levels.PxWid" cannot be the JSON string`},
		{"", `"__gridSize": 8`, `"__gridSize": 0`, "level Land/Cave: __gridSize is 0, and must be from 1 to 16384"},
		{"", `"__cWid": 5, "__cHei": 2`, `"__cWid": 60000, "__cHei": 60000`, `layer "Ground" has 10 values for its 3600000000 cells`},
		{"", "[0,0,1,", "[0,0,-1,", "an IntGrid value is -1"},
		{"", `"Tiles"`, `"Voxels"`, `unknown type "Voxels"`},
		{"", `"__tilesetDefUid": 7`, `"__tilesetDefUid": null`, `layer "Moss" has tiles but no tileset`},
		{"", `"__value": 1.5`, `"__value": "1,5"`, `field "speed" holds "1,5", which is no Float`},
		{"", "art/rock", "../../rock", "lies outside the game's files"},
		{"", `"levels": []`, `"levels": [` + strings.Repeat("0,", 1<<21) + "0]", "limit of 2097152 tiles, entities and other items"},
		{"", `"levels": []`, `"levels": ` + strings.Repeat("[", 99), "limit of 64 levels"},
		{"Land/Hall", "game/Hall", "game/Gone", "level levels/game/Gone.ldtkl: file does not exist"},
		{"Land/Hall", "]}]\n}", "", "level levels/game/Hall.ldtkl: the file is cut short"},
	} {
		files := project(t, c.old, c.new)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := tilemap.Read(files, strings.TrimSuffix("levels/game.ldtk#"+c.level, "#"))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), "levels/game.ldtk: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf(" got %v\nwant %s", err, c.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20+8*uint64(len(c.new)) {
			t.Errorf("%s: it took %d bytes", c.want, used)
		}
	}
}

func FuzzReadWorld(f *testing.F) {
	seeds := project(f)
	for name, content := range tiledWorld() {
		seeds[name] = content
	}
	for name, content := range seeds {
		f.Add(name, content.Data)
	}
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		files := fstest.MapFS{}
		for seed, f := range seeds {
			if files[seed] = f; seed == name {
				files[seed] = &fstest.MapFile{Data: content}
			}
		}
		for _, level := range []string{"levels/game.ldtk", "levels/game.ldtk#Land/Hall", "maps/all.world"} {
			if m, err := tilemap.Read(files, level); err == nil {
				exercise(t, m)
			}
		}
	})
}
