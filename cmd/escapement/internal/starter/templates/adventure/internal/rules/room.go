package rules

import (
	"errors"
	"image"
	"io/fs"
	"iter"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/tilemap"
)

// Room is one map. An object of the class Door leads to the room that it is named for. One of the class Thing is talked to.
type Room struct {
	*tilemap.Map
	walls tilemap.Walls
}

// Rooms are read one by one, when they are needed. The room "cave" is rooms/cave.tmx.
var Rooms = sim.Parts[Room]{Files: "rooms/*.tmx", Read: readRoom}

func readRoom(files fs.FS, path string) (*Room, error) {
	m, err := tilemap.Read(files, path)
	if err != nil {
		return nil, err
	}
	if m.Layer("Walls") == nil || m.Object("start") == nil {
		return nil, errors.New("a room needs a layer named Walls, and an object named start")
	}
	return &Room{m, m.Walls(m.Layer("Walls"), nil)}, nil
}

// Things yields the things that are still in a room. One is gone once the flag of its name is set.
func (w *World) Things(room *Room) iter.Seq[*tilemap.Object] {
	return func(yield func(*tilemap.Object) bool) {
		for thing := range room.Objects("Thing") {
			if !w.Flags.Has(thing.Name) && !yield(thing) {
				return
			}
		}
	}
}

// InReach returns the thing that the mouse is close enough to talk to, or nil.
func (w *World) InReach(room *Room) *tilemap.Object {
	for thing := range w.Things(room) {
		if thing.Box.Center().Within(fixed.Int(22), w.Mouse.Value) {
			return thing
		}
	}
	return nil
}

// enter puts the mouse on a named spot of a room, or on its start if it has no such spot.
func (w *World) enter(t *sim.Tick, name, spotName string) {
	room := Rooms.Of(t, name)
	spot := room.Object(spotName)
	if spot == nil {
		spot = room.Object("start")
	}
	w.Room = name
	w.Mouse.Teleport(spot.Box.Center())
}

func (w *World) walk(t *sim.Tick) {
	room := Rooms.Of(t, w.Room)
	walls := room.walls
	walls.Solid = func(x, y int) tilemap.Sides {
		for thing := range w.Things(room) {
			if room.CellAt(room.Layer("Walls"), thing.Box.Center()) == image.Pt(x, y) {
				return tilemap.AllSides
			}
		}
		return room.walls.Solid(x, y)
	}
	move := t.Input(0).Stick(input.Move).Scale(t.DT.Times(75))
	body, _ := walls.Sweep(fixed.Around(w.Mouse.Value, fixed.V(6, 6)), move)
	w.Mouse.Set(body.Center())
	w.Walking = move != fixed.Vec{}
	if move.X != 0 {
		w.Left = move.X < 0
	}

	if !t.Whole { // a partial step is only for drawing, so it moves things but triggers nothing
		return
	}
	if thing := w.InReach(room); thing != nil && t.Input(0).Pressed(Talk) {
		w.talkTo(t, thing.Name)
	}
	for door := range room.Objects("Door") {
		if door.Box.Contains(body.Center()) {
			w.enter(t, door.Name, "from "+w.Room)
		}
	}
}
