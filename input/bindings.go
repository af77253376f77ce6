package input

import (
	"errors"
	"fmt"
	"slices"
)

// MaxPlayers is how many players can play at once.
const MaxPlayers = 4

// Binding connects an action to the controls that cause it.
type Binding struct {
	Action Action
	// Label names the action on the Controls screen. It defaults to the action's name.
	Label    string
	Controls []Control
	// Player is the player, counted from 0, that the keys and mouse buttons among Controls belong to. A pad's controls ignore
	// it, and act for whoever holds that pad. With [Config.Seats] it numbers a set of keys, which belongs to whoever uses it.
	Player int
}

// Bindings is a title's controls, in the order in which the player sees them.
type Bindings []Binding

// Bind returns the binding of an action to controls.
func Bind(action Action, label string, controls ...Control) Binding {
	return Binding{Action: action, Label: label, Controls: controls}
}

// Movement returns the usual bindings of [Move], followed by more.
func Movement(more ...Binding) Bindings {
	return append(Bindings{
		Bind(Move.Up(), "Up", W, Up, LeftStickUp, PadUp),
		Bind(Move.Down(), "Down", S, Down, LeftStickDown, PadDown),
		Bind(Move.Left(), "Left", A, Left, LeftStickLeft, PadLeft),
		Bind(Move.Right(), "Right", D, Right, LeftStickRight, PadRight),
	}, more...)
}

func menuBindings() Bindings {
	return Bindings{
		Bind(MenuUp, "", Up, W, PadUp, LeftStickUp),
		Bind(MenuDown, "", Down, S, PadDown, LeftStickDown),
		Bind(MenuLeft, "", Left, A, PadLeft, LeftStickLeft),
		Bind(MenuRight, "", Right, D, PadRight, LeftStickRight),
		Bind(Confirm, "", Return, KeypadEnter, Space, PadA),
		Bind(Cancel, "", Escape, PadB),
		Bind(Pause, "", Escape, PadStart),
	}
}

// clone returns a copy that shares nothing with b.
func (b Bindings) clone() Bindings {
	clone := slices.Clone(b)
	for i := range clone {
		clone[i].Controls = slices.Clone(clone[i].Controls)
	}
	return clone
}

// Check reports the first binding that cannot work.
func (b Bindings) Check() error {
	for _, binding := range b {
		if binding.Action == "" {
			return errors.New("input: a binding has no action")
		}
		if binding.Player < 0 || binding.Player >= MaxPlayers {
			return fmt.Errorf("input: %s is bound for player %d, but players go from 0 to %d",
				binding.Action, binding.Player, MaxPlayers-1)
		}
		for _, c := range binding.Controls {
			if c == 0 || c >= controlCount {
				return fmt.Errorf("input: %s is bound to control %d, which does not exist", binding.Action, c)
			}
		}
	}
	return nil
}
