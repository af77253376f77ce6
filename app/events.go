package app

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
)

func (a *app) handle(e Event) {
	switch e.Kind {
	case InputReceived:
		a.handleInput(e.Input)
		return
	case Placed:
		a.window.bounds = e.Bounds
		return
	case CloseRequested:
		a.quitting = true
	case Resized:
		a.Graphics.Resize(e.Size)
	case DisplayChanged:
		a.hardware.Refresh = e.Refresh
		a.measureDisplay()
	case FocusGained:
		if a.window.unfocused {
			a.measureDisplay() // a covered window is often not held to the display's rate
		}
		a.window.unfocused = false
	case FocusLost:
		a.window.unfocused, a.chord = true, chord{}
		a.Devices.Handle(input.Event{Kind: input.FocusLost})
	case Minimized, Restored:
		a.window.minimized = e.Kind == Minimized
	case GraphicsReset:
		a.Graphics.Reset()
		a.Loader.Restore()
	case TargetsReset:
		a.Graphics.ResetTargets()
	}
	a.window.exposed = true
}

// handleInput is where real and scripted input both come in.
func (a *app) handleInput(e input.Event) {
	switch e.Kind {
	case input.PointerMoved, input.FingerDown, input.FingerMoved, input.FingerUp:
		e.Pos = a.Graphics.ToLogical(e.Pos)
		e.Delta = a.Graphics.ToLogical(e.Delta).Sub(a.Graphics.ToLogical(geom.Vec{}))
	case input.ControlMoved:
		if a.chord.altEnter(e) {
			a.machine.ToggleFullscreen()
			return
		}
	}
	a.Devices.Handle(e)
}

// chord spots Alt+Enter, which is the window's and must not reach a state.
type chord struct{ left, right bool }

func (c *chord) altEnter(e input.Event) bool {
	down := e.Value > 0
	switch e.Control {
	case input.LeftAlt:
		c.left = down
	case input.RightAlt:
		c.right = down
	case input.Return, input.KeypadEnter:
		return down && (c.left || c.right)
	}
	return false
}
