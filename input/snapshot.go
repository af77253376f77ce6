package input

import "github.com/escapement/escapement/geom"

// Snapshot is everything that the devices did since the frame before. It stays
// the same for a whole frame, and is valid only during it. The zero value is a
// frame in which nothing happened.
type Snapshot struct {
	// Actions is what all the players did together, which is what menus want.
	Actions

	// Cursor is the mouse, or the first finger.
	Cursor Cursor
	// Touches are the fingers on the screen, and those lifted during this frame.
	Touches []Touch
	// Text is what was typed, after the layout and any input method.
	Text string
	// First is the first control that went down, or zero. Rebinding listens to it.
	First Control
	// Device is the kind of hardware that was used last, in this frame or before.
	Device Device
	// Active says whether the player did anything.
	Active bool
	// PadLost says whether a pad that was being played with was unplugged.
	PadLost bool

	players  [MaxPlayers]Actions
	controls [controlCount]Button
}

// Cursor is where the player points, in logical units.
type Cursor struct {
	Pos geom.Vec
	// Delta is how far it moved. It keeps counting when the pointer is relative.
	Delta geom.Vec
	// Wheel is in notches; positive Y is away from the player.
	Wheel geom.Vec
	// Moved says whether it moved.
	Moved bool
}

// Touch is one finger.
type Touch struct {
	ID           int64
	Pos          geom.Vec
	Began, Ended bool
}

// Player returns what one player did. Players count from 0 and end before [MaxPlayers].
func (s *Snapshot) Player(n int) *Actions { return &s.players[n] }

// Control returns the state of a key or button, whatever it is bound to. For a
// pad's control it is that of all pads together.
func (s *Snapshot) Control(c Control) Button {
	if c >= controlCount {
		return Button{}
	}
	return s.controls[c]
}
