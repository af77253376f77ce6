package ui_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/raster"
	"github.com/escapement/escapement/ui"
)

func TestKeysAndPadsWorkEveryRow(t *testing.T) {
	for _, k := range [][6]input.Control{
		{input.Up, input.Down, input.Left, input.Right, input.Return, input.Escape},
		{input.PadUp, input.PadDown, input.PadLeft, input.PadRight, input.PadA, input.PadB},
	} {
		up, down, left, right, confirm, cancel := k[0], k[1], k[2], k[3], k[4], k[5]
		s := newSettings()
		p := newFakePlayer(t, s.Update)
		p.tap(confirm, down, right, down, left, up, up, up, confirm, cancel)
		p.want("Vsync", "Volume", "Mode", "back", ui.Cancelled)
		equal(t, "the toggle", s.on, true)
		equal(t, "the slider", s.volume, 0.3)
		equal(t, "the choice", s.mode, 2)
	}
}

func TestAltEnterIsLeftToTheWindow(t *testing.T) {
	p := newFakePlayer(t, newSettings().Update)
	p.chord(input.LeftAlt, input.Return)
	p.want()
}

func TestASliderStopsAtItsEndsAndThenSaysNothing(t *testing.T) {
	s := newSettings()
	s.Focus("Volume")
	p := newFakePlayer(t, s.Update)
	p.tap(input.Left, input.Left, input.Left, input.Return)
	p.want("Volume", "Volume")
	equal(t, "the slider", s.volume, 0)
}

func TestAHeldKeyRepeatsAndStopsAtTheEnd(t *testing.T) {
	m := ui.Menu{Rows: numbered(8)}
	p := newFakePlayer(t, m.Update)
	p.Theme.ReducedMotion = true // so that only the repeat asks for frames
	p.frame(input.Press(input.Down))
	p.wait(370 * time.Millisecond)
	equal(t, "the focus before the delay", m.Focused(), "1")
	equal(t, "frames for three repeats", p.wait(160*time.Millisecond), 3)
	equal(t, "the focus", m.Focused(), "4")
	p.wait(time.Second)
	equal(t, "the focus at the end", m.Focused(), "7")

	next := ui.Menu{Rows: numbered(8)}
	p.update = next.Update
	p.frame()
	p.frameAfter(time.Second)
	equal(t, "the focus of a menu opened under the key", next.Focused(), "0")
}

func TestTheMouseWorksEveryRowAtAnyScale(t *testing.T) {
	s := newSettings()
	p := newFakePlayer(t, s.Update)
	p.Size, p.Theme.Scale = geom.V(1920, 1080), 0.8
	p.frame()
	p.click(s.RowBounds("Vsync").Center())
	p.click(along(s.RowBounds("Mode"), 0.53))
	p.click(s.RowBounds("Locked").Center())
	p.click(along(s.RowBounds("Volume"), 0.1))
	p.drag(s.RowBounds("back").Center(), s.RowBounds("Slot").Center())
	p.want("Vsync", "Mode")
	equal(t, "the choice", s.mode, 2)
	p.drag(along(s.RowBounds("Volume"), 0.6), geom.V(5000, 0))
	equal(t, "the dragged slider", s.volume, 1)
}

func TestARestingPointerLeavesTheFocusAlone(t *testing.T) {
	m := ui.Menu{Rows: numbered(4)}
	p := newFakePlayer(t, m.Update)
	p.frame(moveTo(m.RowBounds("2").Center()))
	p.tap(input.Up)
	p.wait(time.Second)
	equal(t, "the focus", m.Focused(), "1")
}

func TestAFingerTapsRowsAndDragsTheList(t *testing.T) {
	m := ui.Menu{Rows: numbered(40)}
	p := newFakePlayer(t, m.Update)
	at := m.RowBounds("8").Center()
	p.frame(input.Event{Kind: input.FingerDown, Pos: at})
	p.frame(input.Event{Kind: input.FingerMoved, Pos: at.Sub(geom.V(0, 90))})
	p.frame(input.Event{Kind: input.FingerUp, Pos: at.Sub(geom.V(0, 90))})
	p.frame(input.Event{Kind: input.FingerDown, Pos: at}, input.Event{Kind: input.FingerUp, Pos: at})
	p.want("11") // rows are 30 apart
}

func TestLongMenusScroll(t *testing.T) {
	m := ui.Menu{Title: "Long", Rows: numbered(40)}
	p := newFakePlayer(t, m.Update)
	onScreen := func(id string) bool {
		p.wait(time.Second)
		return geom.R(0, 60, 640, 275).Contains(m.RowBounds(id).Center())
	}
	for _, key := range []input.Control{input.Up, input.PageUp, input.Home, input.PageDown, input.PageDown, input.End, input.Tab} {
		was := m.Focused()
		if p.tap(key); m.Focused() == was || !onScreen(m.Focused()) {
			t.Errorf("after %v the focus is on %s at %v", key, m.Focused(), m.RowBounds(m.Focused()))
		}
	}
	p.frame(input.Event{Kind: input.WheelTurned, Delta: geom.V(0, -99)})
	equal(t, "the end showing after the wheel", onScreen("39"), true)
	bar := along(m.RowBounds("39"), 1.03)
	p.drag(bar, geom.V(bar.X, 0))
	equal(t, "the start showing after the bar", onScreen("0"), true)
	m.Focus("20")
	p.frame()
	equal(t, "a row showing after Focus", onScreen("20"), true)
}

func TestLongTextIsReadByKeyboard(t *testing.T) {
	rows := append(slices.Repeat([]ui.Row{ui.Label("and another name")}, 50), ui.Button("Back"))
	m := ui.Menu{Rows: rows}
	p := newFakePlayer(t, m.Update)
	for m.RowBounds("Back").Y > 330 {
		before := m.RowBounds("Back").Y
		p.tap(input.Down)
		p.wait(time.Second)
		if moved := before - m.RowBounds("Back").Y; moved <= 0 || moved > 300 {
			t.Fatalf("Down scrolled by %v", moved)
		}
	}
}

func TestAMenuAnimatesAndThenRestsForGood(t *testing.T) {
	s := newSettings()
	p := newFakePlayer(t, s.Update)
	look := func() []byte {
		return photograph(t, geom.V(640, 360), func(c *gfx.Canvas) { s.Draw(c, &p.Context) }).Pix
	}
	p.tap(input.Down)
	p.wait(time.Second)
	first := look()
	if p.wait(700 * time.Millisecond); bytes.Equal(first, look()) {
		t.Error("the highlight does not breathe")
	}
	p.wait(3300 * time.Millisecond)
	rested := look()
	equal(t, "frames at rest", p.wait(time.Minute), 0)
	if p.frame(); !bytes.Equal(rested, look()) || p.Needs != (ui.Needs{}) {
		t.Error("a frame at rest changed the picture or woke the menu")
	}
	p.Theme.ReducedMotion = true
	p.tap(input.Up, input.Return)
	equal(t, "frames with reduced motion", p.wait(time.Minute), 0)
}

func TestAMenuFitsAnyScreenAndTakesTheTheme(t *testing.T) {
	for _, size := range []geom.Vec{{X: 320, Y: 180}, {X: 270, Y: 480}, {X: 400, Y: 300}, {X: 900, Y: 200}} {
		s, panel := newSettings(), gfx.Hex(0x123456)
		s.Rows[1].Label = "A label that is far too long for any of these screens to hold on one line"
		ctx := &ui.Context{Size: size, Theme: ui.Theme{Panel: panel, Scale: 1.5}}
		shot, panels := photograph(t, size, func(c *gfx.Canvas) { s.Draw(c, ctx) }), 0
		for y := range shot.Rect.Dy() {
			for x := range shot.Rect.Dx() {
				c := shot.NRGBAAt(x, y)
				if c == panel {
					panels++
				}
				if edge := min(x, y, shot.Rect.Dx()-1-x, shot.Rect.Dy()-1-y) < 4; edge && c != gfx.Hex(0) {
					t.Fatalf("on %v the menu reaches (%d, %d)", size, x, y)
				}
			}
		}
		if panels < 10000 {
			t.Errorf("on %v only %d pixels have the theme's panel colour", size, panels)
		}
	}
}

func TestRowsMayChangeUnderARandomPlayer(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), newSettings()
	all, p, d := slices.Concat(s.Rows, numbered(6)), newFakePlayer(t, s.Update), gfx.NewDevice(raster.New(), gfx.Config{})
	keys := []input.Control{
		input.Up, input.Down, input.Left, input.Right, input.Return, input.Escape, input.MouseLeft, input.MouseLeft,
		input.Backspace, input.LeftShift, input.LeftCtrl, input.X, input.V, input.End, input.PageDown, input.PadUp,
	}
	for range 2500 {
		key := keys[random.IntN(len(keys))]
		p.frame([]input.Event{
			input.Press(key), input.Release(key), {Kind: input.TextTyped, Text: "é"},
			moveTo(geom.V(120+400*random.Float64(), 360*random.Float64())),
		}[random.IntN(4)])
		if n := len(p.results); n > 0 && p.results[n-1] == "Locked" {
			t.Fatal("a disabled row was pressed")
		}
		if random.IntN(40) == 0 {
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			s.Rows, s.name = all[:random.IntN(len(all))], "ñ"
		}
		s.Draw(d.Begin(), &p.Context)
		if err := d.End(); err != nil {
			t.Fatal(err)
		}
	}
}

func livelyFrame(t testing.TB) func() {
	s, d := newSettings(), gfx.NewDevice(raster.New(), gfx.Config{})
	var toasts ui.Toasts
	var dialog ui.Dialog
	dialog.Open("Sure?", "Really.", ui.Button("No"))
	ctx := &ui.Context{Input: &input.Snapshot{Active: true}, DT: time.Millisecond}
	return func() {
		ctx.Now += ctx.DT
		toasts.Show("Saved")
		s.Update(ctx)
		dialog.Update(ctx)
		toasts.Update(ctx)
		c := d.Begin()
		s.Draw(c, ctx)
		dialog.Draw(c, ctx)
		toasts.Draw(c, ctx)
		if err := d.End(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	equal(t, "allocations", testing.AllocsPerRun(200, livelyFrame(t)), 0)
}

func BenchmarkMenuFrame(b *testing.B) {
	frame := livelyFrame(b)
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}
