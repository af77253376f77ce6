package input

import (
	"iter"
	"strings"

	"github.com/escapement/escapement/geom/fixed"
)

// Action is something that the player means, such as "dash". A title declares
// its own as constants. The name is stored in settings and replays.
type Action string

// The actions of menus. Players cannot rebind them, so nobody is ever locked out.
const (
	MenuUp    Action = "menu_up"
	MenuDown  Action = "menu_down"
	MenuLeft  Action = "menu_left"
	MenuRight Action = "menu_right"
	Confirm   Action = "confirm"
	Cancel    Action = "cancel"
	Pause     Action = "pause"
)

// Stick is four actions, one for each direction, that are read as one vector.
type Stick string

// Move is the stick that every title has: arrows, WASD, the left stick and the D-pad.
const Move Stick = "move"

// Left returns the action that pushes s to the left.
func (s Stick) Left() Action { return Action(s) + "_left" }

// Right returns the action that pushes s to the right.
func (s Stick) Right() Action { return Action(s) + "_right" }

// Up returns the action that pushes s up.
func (s Stick) Up() Action { return Action(s) + "_up" }

// Down returns the action that pushes s down.
func (s Stick) Down() Action { return Action(s) + "_down" }

// maxActive is how many of a player's actions can be in use within one span.
const maxActive = 32

// Actions is what one player did during a span: a frame or a tick. The zero value is no input, and assignment copies it. Up to
// 32 actions can be in use at once.
type Actions struct {
	// Pointer is where the player points. In a tick it is in world units.
	Pointer fixed.Vec

	count  int
	active [maxActive]activeAction // sorted by name, so that equal states are equal values
}

type activeAction struct {
	action Action
	button Button
}

// Button returns the whole state of an action.
func (a *Actions) Button(action Action) Button {
	for i := range a.count {
		if a.active[i].action == action {
			return a.active[i].button
		}
	}
	return Button{}
}

// Held reports whether the action is down at the end of the span.
func (a *Actions) Held(action Action) bool { return a.Button(action).Held }

// Pressed reports whether the action went down during the span.
func (a *Actions) Pressed(action Action) bool { return a.Button(action).Pressed() }

// Released reports whether the action came up during the span.
func (a *Actions) Released(action Action) bool { return a.Button(action).Released() }

// Level returns how far the action is pushed, from 0 to 1. A tap that began and
// ended within the span counts as 1, so that it still moves something.
func (a *Actions) Level(action Action) fixed.Num { return level(a.Button(action)) }

func level(b Button) fixed.Num {
	if b.Pressed() && b.Level == 0 {
		return fixed.One
	}
	return fixed.Num(b.Level) * (fixed.One / FullLevel)
}

// Stick returns where s is pushed. Its length is at most 1, on a diagonal too.
func (a *Actions) Stick(s Stick) fixed.Vec {
	var push fixed.Vec
	for _, entry := range a.active[:a.count] {
		direction, ok := strings.CutPrefix(string(entry.action), string(s))
		if !ok {
			continue
		}
		switch direction {
		case "_left":
			push.X -= level(entry.button)
		case "_right":
			push.X += level(entry.button)
		case "_up":
			push.Y -= level(entry.button)
		case "_down":
			push.Y += level(entry.button)
		}
	}
	return push.Limit(fixed.One)
}

// All visits the actions that are pushed, or were pressed or released during the span, in order of name.
func (a *Actions) All() iter.Seq2[Action, Button] {
	return func(yield func(Action, Button) bool) {
		for _, entry := range a.active[:a.count] {
			if !yield(entry.action, entry.button) {
				return
			}
		}
	}
}

// Set replaces the state of an action.
func (a *Actions) Set(action Action, b Button) {
	i := 0
	for i < a.count && a.active[i].action < action {
		i++
	}
	present, resting := i < a.count && a.active[i].action == action, b == Button{}
	switch {
	case present && resting:
		copy(a.active[i:], a.active[i+1:a.count])
		a.count--
		a.active[a.count] = activeAction{}
	case present:
		a.active[i].button = b
	case !resting && a.count < maxActive:
		copy(a.active[i+1:], a.active[i:a.count])
		a.active[i] = activeAction{action, b}
		a.count++
	}
}

// Hold puts an action down or lets it up, as a key would. It is for tests and scripted players.
func (a *Actions) Hold(action Action, down bool) {
	if down {
		a.move(action, FullLevel)
	} else {
		a.move(action, 0)
	}
}

// Push tilts a stick, as a thumb would. It is for tests and scripted players.
func (a *Actions) Push(s Stick, to fixed.Vec) {
	tilt := func(n fixed.Num) uint8 { return uint8(min(max(n, 0), fixed.One) / (fixed.One / FullLevel)) }
	a.move(s.Left(), tilt(-to.X))
	a.move(s.Right(), tilt(to.X))
	a.move(s.Up(), tilt(-to.Y))
	a.move(s.Down(), tilt(to.Y))
}

func (a *Actions) move(action Action, level uint8) { a.Set(action, a.Button(action).moved(level)) }

// Settle begins a new span: it forgets presses and releases, and keeps what is held.
func (a *Actions) Settle() {
	for i := a.count - 1; i >= 0; i-- {
		a.Set(a.active[i].action, a.active[i].button.withoutCounts())
	}
}

// Extend merges the following span into a: presses and releases add up, and everything else is taken from next.
func (a *Actions) Extend(next *Actions) {
	for i := a.count - 1; i >= 0; i-- {
		b := a.active[i].button
		a.Set(a.active[i].action, Button{Presses: b.Presses, Releases: b.Releases})
	}
	for _, entry := range next.active[:next.count] {
		before, b := a.Button(entry.action), entry.button
		b.Presses, b.Releases = addCounts(b.Presses, before.Presses), addCounts(b.Releases, before.Releases)
		a.Set(entry.action, b)
	}
	a.Pointer = next.Pointer
}
