package rules

import (
	"errors"
	"io/fs"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/tilemap"
)

// level is read before a game starts, and never changes.
type level struct {
	*tilemap.Map
	walls tilemap.Walls
	start fixed.Vec
	goal  fixed.Rect
}

var course = sim.Level[level](func(files fs.FS) (*level, error) {
	m, err := tilemap.Read(files, "level.tmx")
	if err != nil {
		return nil, err
	}
	ground, start, goal := m.Layer("Ground"), m.Object("Start"), m.Object("Goal")
	if ground == nil || start == nil || goal == nil {
		return nil, errors.New("level.tmx needs a layer named Ground, and objects named Start and Goal")
	}
	return &level{m, m.Walls(ground, nil), start.Position, goal.Box}, nil
})
