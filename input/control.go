package input

import (
	"fmt"
	"strconv"
	"strings"
)

// Control is one physical thing that a player can press: a key, a mouse button,
// a pad's button or trigger, or one direction of a pad's stick. The zero value
// is no control.
type Control uint16

// The mouse's buttons. The first finger on a touch screen is MouseLeft too.
const (
	MouseLeft Control = 512 + iota
	MouseMiddle
	MouseRight
	MouseBack
	MouseForward

	// Each notch of the wheel is a press and a release of one of these.
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
)

// A pad's controls, by where they sit on an Xbox controller.
const (
	PadA Control = 528 + iota
	PadB
	PadX
	PadY
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
	PadLeftShoulder
	PadRightShoulder
	PadUp
	PadDown
	PadLeft
	PadRight
	PadLeftTrigger
	PadRightTrigger
	LeftStickLeft
	LeftStickRight
	LeftStickUp
	LeftStickDown
	RightStickLeft
	RightStickRight
	RightStickUp
	RightStickDown

	controlCount
)

var mouseNames = [...]string{
	"Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward", "Wheel Up", "Wheel Down", "Wheel Left", "Wheel Right",
}

var padNames = [...]string{
	"Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start",
	"Pad LS", "Pad RS", "Pad LB", "Pad RB", "Pad Up", "Pad Down", "Pad Left", "Pad Right",
	"Pad LT", "Pad RT",
	"Stick Left", "Stick Right", "Stick Up", "Stick Down",
	"Right Stick Left", "Right Stick Right", "Right Stick Up", "Right Stick Down",
}

// Device is a kind of hardware.
type Device uint8

// The kinds of hardware.
const (
	Keyboard Device = iota
	Mouse
	Pad
	Touchscreen
)

// Device returns the kind of hardware that c is part of.
func (c Control) Device() Device {
	switch {
	case c < MouseLeft:
		return Keyboard
	case c < PadA:
		return Mouse
	default:
		return Pad
	}
}

// String returns the name that scripts and settings use for c. It does not
// depend on the keyboard's layout; to show a control, use [Devices.Label].
func (c Control) String() string {
	switch {
	case int(c) < len(keyNames) && keyNames[c] != "":
		return keyNames[c]
	case c >= MouseLeft && c <= WheelRight:
		return mouseNames[c-MouseLeft]
	case c >= PadA && c < controlCount:
		return padNames[c-PadA]
	default:
		return "Key " + strconv.Itoa(int(c))
	}
}

// ParseControl is the inverse of [Control.String]. It ignores letter case and spaces.
func ParseControl(name string) (Control, error) {
	want := strings.ReplaceAll(name, " ", "")
	for c := Control(1); c < controlCount; c++ {
		if strings.EqualFold(strings.ReplaceAll(c.String(), " ", ""), want) {
			return c, nil
		}
	}
	return 0, fmt.Errorf("no key or button is named %q", name)
}
