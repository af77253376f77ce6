package ui

import (
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
)

// Context gives widgets a frame's input and time, and collects their requests. The app fills it in. Any field may be zero.
type Context struct {
	Input     *input.Snapshot
	Now, DT   time.Duration // real time, and how much of it the last frame took
	Size      geom.Vec      // of the logical screen; zero means 640 by 360
	Theme     Theme
	Audio     *audio.Player
	Clipboard Clipboard
	// Language is the player's, as a tag such as "ja". RightToLeft mirrors every widget.
	Language    string
	RightToLeft bool
	// Keys gives the name of the control that the player has bound to an action, for the tag [key=…].
	Keys interface{ KeyName(input.Action) string }

	// Needs gathers what widgets ask for. The context's owner reads it after a frame, and zeroes it before the next.
	Needs Needs

	tags *tagNames
}

// Needs is what widgets have asked for during a frame.
type Needs struct {
	Frame bool          // another frame, at once
	At    time.Duration // a frame when Now reaches this; zero for none
	Text  bool          // typed text, because a field is being edited
	Caret geom.Rect     // where that text goes on the logical screen, for an input method to open beside
}

// Clipboard is the system's clipboard. One that fails reads as empty.
type Clipboard interface {
	Clipboard() string
	SetClipboard(string)
}

// Redraw asks for another frame at once.
func (c *Context) Redraw() { c.Needs.Frame = true }

// RedrawAt asks for a frame no later than when Now reaches t.
func (c *Context) RedrawAt(t time.Duration) {
	if t <= c.Now {
		c.Redraw()
	} else if c.Needs.At == 0 || t < c.Needs.At {
		c.Needs.At = t
	}
}

func (c *Context) screen() geom.Vec {
	if c.Size.X > 0 && c.Size.Y > 0 {
		return c.Size
	}
	return geom.V(designLong, designShort)
}

func (c *Context) painter() painter {
	return painter{Theme: c.Theme.WithDefaults(), language: c.Language, rightToLeft: c.RightToLeft}
}

func (c *Context) play(clip audio.Clip) { c.Audio.Play(clip, audio.Options{Bus: audio.UI}) }

// held reports whether either key of a modifier, such as the two Shifts, applies to this frame's keys.
func (c *Context) held(left, right input.Control) bool {
	l, r := c.Input.Control(left), c.Input.Control(right)
	// A quick chord, or any in a slow frame, is over by the frame's end. But a key that typed text was no part of one.
	return l.Held || r.Held || (l.Released() || r.Released()) && c.Input.Text == ""
}

// confirmed reports a press of Confirm, except for Alt+Enter, which toggles full screen.
func (c *Context) confirmed() bool {
	return c.Input.Pressed(input.Confirm) && !c.held(input.LeftAlt, input.RightAlt)
}

func (c *Context) cancelled() bool {
	return c.Input.Pressed(input.Cancel) || c.Input.Control(input.MouseBack).Pressed()
}
