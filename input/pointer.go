package input

import (
	"slices"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
)

func (d *Devices) movePointer(pos, delta geom.Vec) {
	s := &d.next
	s.Cursor.Pos, s.Cursor.Delta, s.Cursor.Moved = pos, s.Cursor.Delta.Add(delta), true
	s.Pointer = fixed.Vec{X: fixed.FromFloat(pos.X), Y: fixed.FromFloat(pos.Y)}
	if player := d.actsFor(d.keyOwners[0]); player != noPlayer {
		s.players[player].Pointer = s.Pointer
	}
}

// touch tracks a finger. The first to touch the screen acts as the mouse until it lifts, so anything clickable can be tapped.
func (d *Devices) touch(e Event) {
	d.markUsed(Touchscreen)
	s := &d.next
	i := slices.IndexFunc(s.Touches, func(t Touch) bool { return t.ID == e.ID && !t.Ended })
	if i < 0 {
		if e.Kind != FingerDown {
			return
		}
		if !slices.ContainsFunc(s.Touches, func(t Touch) bool { return !t.Ended }) {
			d.mouseFinger = e.ID
		}
		i = len(s.Touches)
		s.Touches = append(s.Touches, Touch{ID: e.ID, Pos: e.Pos, Began: true})
	}
	finger := &s.Touches[i]
	delta := e.Pos.Sub(finger.Pos)
	finger.Pos, finger.Ended = e.Pos, e.Kind == FingerUp
	if e.ID != d.mouseFinger {
		return
	}
	d.movePointer(e.Pos, delta)
	if finger.Ended {
		d.setControl(MouseLeft, 0)
	} else {
		d.setControl(MouseLeft, FullLevel)
	}
}
