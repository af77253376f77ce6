package input_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
)

const dash input.Action = "dash"

func devices(players int) *input.Devices {
	return input.NewDevices(input.Config{Players: players, Bindings: input.Movement(input.Bind(dash, "Dash", input.Space, input.PadA))})
}

func frame(d *input.Devices, events ...input.Event) *input.Snapshot {
	for _, e := range events {
		d.Handle(e)
	}
	return d.Freeze()
}

func pad(id int64, c input.Control, value float64) input.Event {
	return input.Event{Kind: input.ControlMoved, ID: id, Control: c, Value: value}
}

func plug(id int64, identity string) input.Event {
	return input.Event{Kind: input.PadConnected, ID: id, Text: identity}
}

func unplug(id int64) input.Event { return input.Event{Kind: input.PadDisconnected, ID: id} }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func Example() {
	const jump input.Action = "jump"
	devices := input.NewDevices(input.Config{Bindings: input.Movement(input.Bind(jump, "Jump", input.Space, input.PadA))})

	devices.Handle(input.Press(input.Space))
	devices.Handle(input.Release(input.Space))
	devices.Handle(input.Press(input.Left))
	in := devices.Freeze()
	fmt.Println(in.Pressed(jump), in.Held(jump), in.Stick(input.Move).X, devices.Prompt(jump))
	// Output: true false -1 Space
}

func TestEdgesLastOneFrameAndHoldsLastUntilRelease(t *testing.T) {
	d := devices(1)
	want(t, "pressed", frame(d, input.Press(input.Space)).Button(dash), input.Button{Held: true, Level: input.FullLevel, Presses: 1})
	for range 3 {
		in := frame(d)
		want(t, "held", in.Button(dash), input.Button{Held: true, Level: input.FullLevel})
		want(t, "active", in.Active, false)
	}
	want(t, "released", frame(d, input.Release(input.Space)).Button(dash), input.Button{Releases: 1})
	want(t, "at rest", frame(d).Button(dash), input.Button{})
}

func TestAnActionIsHeldWhileAnyOfItsControlsIs(t *testing.T) {
	in := frame(devices(1), input.Press(input.D), input.Press(input.Right), input.Release(input.D), input.Press(input.S))
	want(t, "right", in.Button(input.Move.Right()), input.Button{Held: true, Level: input.FullLevel, Presses: 1})
	if length := in.Stick(input.Move).Len().Float(); math.Abs(length-1) > 1e-6 {
		t.Errorf("a diagonal has length %v", length)
	}
}

func TestLosingFocusReleasesEverythingOnce(t *testing.T) {
	d := devices(1)
	frame(d, input.Press(input.D), input.Press(input.LeftAlt))
	in := frame(d, input.Event{Kind: input.FocusLost}, input.Release(input.D))
	want(t, "D", in.Button(input.Move.Right()), input.Button{Releases: 1})
	want(t, "Alt", in.Control(input.LeftAlt), input.Button{Releases: 1})
}

func TestUnpluggingAPadReleasesIt(t *testing.T) {
	d := devices(1)
	want(t, "stick", frame(d, plug(4, "x"), pad(4, input.LeftStickRight, 1), pad(4, input.PadA, 1)).Stick(input.Move), fixed.V(1, 0))
	want(t, "an idle pad is missed", frame(d, plug(5, "y"), unplug(5)).PadLost, false)
	in := frame(d, unplug(4))
	want(t, "stick", in.Stick(input.Move), fixed.Vec{})
	want(t, "A", in.Button(dash), input.Button{Releases: 1})
	want(t, "the pad in use is missed", in.PadLost, true)
}

func TestAPadThatComesBackDrivesItsPlayerAgain(t *testing.T) {
	d := devices(3)
	frame(d, plug(1, "red"), plug(2, "blue"), unplug(1), plug(7, "green"), plug(3, "red"))
	for id, player := range map[int64]int{3: 0, 2: 1, 7: 2} {
		in := frame(d, pad(id, input.PadA, 1), pad(id, input.PadA, 0))
		for other := range 3 {
			want(t, fmt.Sprintf("pad %d drives player %d", id, other), in.Player(other).Pressed(dash), other == player)
		}
	}
}

func TestTheDeadZoneIsRound(t *testing.T) {
	d := devices(1)
	in := frame(d, pad(1, input.LeftStickRight, 0.13), pad(1, input.LeftStickDown, -0.13))
	want(t, "drift", in.Stick(input.Move), fixed.Vec{})
	want(t, "drift wakes the app", in.Active, false)
	push := frame(d, pad(1, input.LeftStickRight, 0.9)).Stick(input.Move).Float()
	if got, aimed := push.Angle(), math.Atan2(-0.13, 0.9); math.Abs(got-aimed) > 0.01 {
		t.Errorf("a stick just off the axis points at %v, want %v", got, aimed)
	}
}

func TestLabelsFollowTheLayoutAndTheLastDevice(t *testing.T) {
	layout := map[input.Control]string{}
	d := input.NewDevices(input.Config{KeyLabel: func(c input.Control) string { return layout[c] }})
	want(t, "US", d.Prompt(input.Move.Up()), "W")
	layout[input.W] = "Z"
	in := frame(d, input.Event{Kind: input.LayoutChanged}, input.Press(input.W))
	want(t, "the same key works", in.Held(input.Move.Up()), true)
	want(t, "AZERTY", d.Prompt(input.Move.Up()), "Z")
	frame(d, pad(1, input.PadB, 1))
	want(t, "pad", d.Prompt(input.Move.Up()), "Stick Up")
}

func TestRebindingAHeldActionLetsItGo(t *testing.T) {
	d := devices(1)
	frame(d, input.Press(input.Space))
	d.Rebind(input.Bindings{input.Bind(dash, "", input.J)})
	want(t, "held", frame(d).Held(dash), false)
	want(t, "presses", frame(d, input.Release(input.Space), input.Press(input.J)).Button(dash).Presses, 1)
	want(t, "menus still work", frame(d, input.Press(input.Down)).Pressed(input.MenuDown), true)
}

func TestTheFirstFingerIsTheMouse(t *testing.T) {
	d := devices(1)
	finger := func(kind input.EventKind, id int64, x float64) input.Event {
		return input.Event{Kind: kind, ID: id, Pos: geom.V(x, 0)}
	}
	in := frame(d, finger(input.FingerDown, 8, 10), finger(input.FingerDown, 9, 50), finger(input.FingerMoved, 8, 12))
	want(t, "cursor", in.Cursor, input.Cursor{Pos: geom.V(12, 0), Delta: geom.V(2, 0), Moved: true})
	want(t, "held", frame(d, finger(input.FingerUp, 9, 50)).Control(input.MouseLeft).Held, true)
	in = frame(d, finger(input.FingerUp, 8, 12))
	want(t, "released", in.Control(input.MouseLeft).Released(), true)
	want(t, "touch", fmt.Sprint(in.Touches), fmt.Sprint([]input.Touch{{ID: 8, Pos: geom.V(12, 0), Ended: true}}))
	want(t, "touches left", len(frame(d).Touches), 0)
}

func TestEveryControlsNameParsesBack(t *testing.T) {
	for c := input.Control(1); c <= input.RightStickDown; c++ {
		if got, err := input.ParseControl(c.String()); got != c {
			t.Errorf("%q parses as %d, want %d: %v", c, got, c, err)
		}
	}
	if got, _ := input.ParseControl("left SHIFT"); got != input.LeftShift {
		t.Errorf("got %v", got)
	}
	if _, err := input.ParseControl("Any"); err == nil {
		t.Error("found the Any key")
	}
}
