package input

import "math"

// FullLevel is the [Button.Level] of a key that is down, or of a stick or trigger that is pushed all the way.
const FullLevel = 128

// Button is the state of a control or an action over a span of time: a frame or a tick.
type Button struct {
	// Held says whether it is down at the end of the span.
	Held bool
	// Level is how far down, from 0 to FullLevel. A stick has a level before it counts as held.
	Level uint8
	// Presses and Releases count how often it went down and came up.
	Presses, Releases uint8
}

// Pressed reports whether it went down during the span.
func (b Button) Pressed() bool { return b.Presses > 0 }

// Released reports whether it came up during the span.
func (b Button) Released() bool { return b.Releases > 0 }

// moved returns b at a new level. The press and release thresholds differ, so that a trembling stick does not keep pressing.
func (b Button) moved(level uint8) Button {
	b.Level = level
	switch {
	case !b.Held && level >= FullLevel/2:
		b.Held, b.Presses = true, addCounts(b.Presses, 1)
	case b.Held && level < FullLevel*3/8:
		b.Held, b.Releases = false, addCounts(b.Releases, 1)
	}
	return b
}

func (b Button) withoutCounts() Button { return Button{Held: b.Held, Level: b.Level} }

func addCounts(a, b uint8) uint8 { return uint8(min(int(a)+int(b), math.MaxUint8)) }
