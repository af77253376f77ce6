package code

import (
	"io/fs"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/tilemap"
)

// Garden is level data.
type Garden struct {
	Start fixed.Vec
	Moths int
	Walls tilemap.Walls
}

// ReadGarden is a [sim.Level].
func ReadGarden(files fs.FS) (*Garden, error) {
	level, err := tilemap.Read(files, "stage1/garden.tmx")
	if err != nil {
		return nil, err
	}
	garden := &Garden{Start: level.Object("Start").Position}
	for nest := range level.Objects("Nest") {
		garden.Moths += nest.Properties.Int("moths", 20)
	}

	garden.Walls = level.Walls(level.Layer("Ground"), func(tile tilemap.Tile) tilemap.Sides {
		if tile.Class == "Platform" {
			return tilemap.Top // can be jumped through
		}
		return tilemap.AllSides
	})
	return garden, nil
}

// Jumper collides with walls.
type Jumper struct {
	Player   fixed.Rect
	Velocity fixed.Vec
	OnGround bool
}

// Move sweeps the player.
func (w *Jumper) Move(garden *Garden, t *sim.Tick) {
	box, hit := garden.Walls.Sweep(w.Player, w.Velocity.Scale(t.DT))
	if hit.Has(tilemap.Top | tilemap.Bottom) {
		w.Velocity.Y = 0
	}
	w.Player, w.OnGround = box, hit.Has(tilemap.Bottom)
}
