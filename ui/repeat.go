package ui

import (
	"time"

	"github.com/escapement/escapement/input"
)

const (
	repeatDelay    = 380 * time.Millisecond
	repeatInterval = 70 * time.Millisecond
)

// repeater turns a held button into a series of presses. A button that was
// already down when the widget appeared never repeats.
type repeater struct{ next time.Duration } // zero when it is not repeating

// count returns how often b acts in this frame.
func (r *repeater) count(ctx *Context, b input.Button) int {
	n := int(b.Presses)
	switch {
	case !b.Held:
		r.next = 0
	case n > 0:
		r.next = ctx.Now + repeatDelay
	case r.next != 0 && ctx.Now >= r.next:
		n, r.next = 1, ctx.Now+repeatInterval // one repeat, however long the frame took
	}
	if r.next != 0 {
		ctx.RedrawAt(r.next)
	}
	return n
}

// repeatAxis is a repeater for each of two opposite directions.
type repeatAxis struct{ back, forward repeater }

// steps returns how far the two buttons move something in this frame.
func (a *repeatAxis) steps(ctx *Context, back, forward input.Button) int {
	return a.forward.count(ctx, forward) - a.back.count(ctx, back)
}
