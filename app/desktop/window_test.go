package desktop

import (
	"image"
	"testing"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
)

func TestTheWindowIsKeptOnAScreen(t *testing.T) {
	screens := []image.Rectangle{image.Rect(0, 30, 1920, 1080), image.Rect(1920, 0, 2720, 600)}
	at := func(x, y int) *image.Point { return &image.Point{x, y} }
	for name, c := range map[string]struct {
		setup app.Setup
		want  image.Rectangle
	}{
		"the first time":           {app.Setup{}, image.Rect(320, 195, 1600, 915)},
		"where it was":             {app.Setup{Size: image.Pt(700, 400), Position: at(2000, 50)}, image.Rect(2000, 50, 2700, 450)},
		"over an edge":             {app.Setup{Size: image.Pt(700, 400), Position: at(-300, 0)}, image.Rect(0, 30, 700, 430)},
		"on a screen that is gone": {app.Setup{Size: image.Pt(700, 400), Position: at(5000, 0)}, image.Rect(610, 355, 1310, 755)},
		"larger than its screen":   {app.Setup{Size: image.Pt(1000, 900), Position: at(1920, 0)}, screens[1]},
		"at a chosen scale":        {app.Setup{Size: image.Pt(700, 400), Window: app.Window{Scale: 1}}, image.Rect(640, 375, 1280, 735)},
	} {
		c.setup.Logical = geom.V(640, 360)
		if got := place(c.setup, screens); got != c.want {
			t.Errorf("%s, it opens at %v, want %v", name, got, c.want)
		}
	}
}

func TestTheFirstFrameAtANewSizeIsDrawnAgain(t *testing.T) {
	d := newDesk(t, 1, "")
	d.window.SetSize(200, 100)
	d.frame()
	for _, want := range []app.EventKind{app.Exposed, 0} {
		_ = d.Present()
		if e, _ := d.Poll(); e.Kind != want {
			t.Errorf("the event after a frame is of kind %d, want %d", e.Kind, want)
		}
	}
}
