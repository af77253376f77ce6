package rules

import (
	"fmt"
	"io/fs"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/tilemap"
)

// Gardens is the level data: a map for each stage.
var Gardens = sim.Level[[Stages]Garden](readGardens)

// Garden is what the rules need of a stage's map.
type Garden struct {
	Size  fixed.Vec
	Start fixed.Vec
	Lamps []fixed.Vec
	// Blooms are the flowers that grow embers.
	Blooms []fixed.Vec
	// Walls stop the player. Moths fly over them, and a dash jumps them.
	Walls tilemap.Walls
}

// Folder returns the folder that holds a stage's assets.
func Folder(stage uint8) string { return fmt.Sprintf("stage%d", stage+1) }

// MapPath returns the path of a stage's map.
func MapPath(stage uint8) string { return Folder(stage) + "/garden.tmx" }

func readGardens(files fs.FS) (*[Stages]Garden, error) {
	var gardens [Stages]Garden
	for stage := range uint8(Stages) {
		m, err := tilemap.Read(files, MapPath(stage))
		if err != nil {
			return nil, err
		}
		g := Garden{Size: m.Size(), Lamps: places(m, "lamp"), Blooms: places(m, "bloom")}
		walls, start := m.Layer("walls"), m.Object("start")
		if walls == nil || start == nil || len(g.Lamps) == 0 {
			return nil, fmt.Errorf(`%s: a garden needs a layer named "walls", an object named "start" and one of class "lamp"`, MapPath(stage))
		}
		g.Walls = m.Walls(walls, nil)
		g.Start = start.Position
		gardens[stage] = g
	}
	return &gardens, nil
}

func places(m *tilemap.Map, class string) (at []fixed.Vec) {
	for o := range m.Objects(class) {
		at = append(at, o.Position)
	}
	return at
}

// Open reports whether the player can stand at p.
func (g *Garden) Open(p fixed.Vec) bool {
	feet, cell := FeetAt(p), g.Walls.CellSize
	if feet.X < 0 || feet.Y < 0 || feet.Max().X > g.Size.X || feet.Max().Y > g.Size.Y {
		return false
	}
	for _, x := range [...]fixed.Num{feet.X, feet.Max().X - 1} {
		for _, y := range [...]fixed.Num{feet.Y, feet.Max().Y - 1} {
			if g.Walls.Solid(int(x/cell.X), int(y/cell.Y)) != 0 {
				return false
			}
		}
	}
	return true
}

// FeetAt returns the player's collision box at p.
func FeetAt(p fixed.Vec) fixed.Rect { return fixed.Around(p, fixed.V(16, 16)) }

func (w *World) garden(t *sim.Tick) *Garden { return &Gardens.Of(t)[w.Stage] }
