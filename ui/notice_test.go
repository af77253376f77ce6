package ui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/ui"
)

func TestADialogClosesOnItsAnswer(t *testing.T) {
	var d ui.Dialog
	var remember bool
	p := newFakePlayer(t, d.Update)
	p.tap(input.Return)
	d.Open("Quit?", "", ui.Toggle("Remember", &remember), ui.Button("Yes"))
	p.tap(input.Return, input.Down, input.Return, input.Return)
	d.Open("Quit?", "", ui.Button("Yes"))
	p.tap(input.Escape)
	p.want("Remember", "Yes", ui.Cancelled)
	equal(t, "being open", d.IsOpen(), false)
}

func TestToastsQueueLeaveAndNeedFramesOnlyToFade(t *testing.T) {
	var toasts ui.Toasts
	p := newFakePlayer(t, func(ctx *ui.Context) string { toasts.Update(ctx); return "" })
	left := func() string { return strings.Join(toasts.Texts(), "") }
	draw := func(c *gfx.Canvas) { toasts.Draw(c, &p.Context) }
	shows := func() bool { return photograph(t, geom.V(640, 360), draw).NRGBAAt(320, 344) != gfx.Hex(0) }
	toasts.Warn("a")
	for _, text := range []string{"b", "c", "b", "d"} {
		toasts.Show(text)
	}
	p.frame()
	p.wait(300 * time.Millisecond)
	equal(t, "showing", shows(), true)
	equal(t, "frames while they are read", p.wait(1500*time.Millisecond), 0)
	equal(t, "the queue", left(), "abcd")
	p.wait(time.Second)
	equal(t, "the queue after 2.8 s", left(), "ad")
	p.wait(2 * time.Second)
	equal(t, "the queue at the end", left(), "")
	equal(t, "showing at the end", shows(), false)
	equal(t, "frames afterwards", p.wait(time.Minute), 0)
}
