package apptest

import (
	"image"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
)

// Send hands events to the game all at once, and runs until a frame has taken them.
func (g *Game) Send(events ...app.Event) *Game {
	g.do(func() {
		g.platform.Send(events...)
		g.advanceUntil(time.Minute, func() bool { return !g.platform.Pending() })
	})
	return g
}

// Input is Send for what devices do. Positions are in pixels of the window.
func (g *Game) Input(events ...input.Event) *Game { return g.Send(wrap(events)...) }

func wrap(events []input.Event) []app.Event {
	wrapped := make([]app.Event, len(events))
	for i, e := range events {
		wrapped[i] = app.Event{Kind: app.InputReceived, Input: e}
	}
	return wrapped
}

// Tap presses and releases each control in turn, each within a frame of its own.
func (g *Game) Tap(controls ...input.Control) *Game {
	for _, c := range controls {
		g.Input(input.Press(c), input.Release(c))
	}
	return g
}

// Press holds a control down.
func (g *Game) Press(c input.Control) *Game { return g.Input(input.Press(c)) }

// Release lets a control up.
func (g *Game) Release(c input.Control) *Game { return g.Input(input.Release(c)) }

// Type enters text, as into a field.
func (g *Game) Type(text string) *Game {
	return g.Input(input.Event{Kind: input.TextTyped, Text: text})
}

// Point moves the mouse to a point of the logical screen.
func (g *Game) Point(at geom.Vec) *Game {
	var pixel geom.Vec
	g.inspect(func() {
		graphics := g.platform.probed.Graphics
		view := graphics.Viewport()
		pixel = at.Scale(float64(view.Dx()) / graphics.Size().X).Add(geom.V(float64(view.Min.X), float64(view.Min.Y)))
	})
	return g.Input(input.Event{Kind: input.PointerMoved, Pos: pixel})
}

// Click points, and then taps the left button.
func (g *Game) Click(at geom.Vec) *Game { return g.Point(at).Tap(input.MouseLeft) }

// Resize gives the window a new size in pixels.
func (g *Game) Resize(width, height int) *Game {
	return g.Send(app.Event{Kind: app.Resized, Size: image.Pt(width, height)})
}
