package app_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
)

func TestTimeAwayFromTheWindowIsNotPlayed(t *testing.T) {
	for _, mode := range loop.Modes() {
		for away, back := range map[app.EventKind]app.EventKind{app.Minimized: app.Restored, app.FocusLost: app.FocusGained} {
			game := play(t, testtitle.Standard(), "--loop", mode.String()).Run(time.Second)
			before := game.Send(app.Event{Kind: away}).Status()
			during := game.Run(10 * time.Second).Status()
			equal(t, "the tick", during.Tick, before.Tick)
			equal(t, "nothing being drawn", during.Frames == before.Frames, away == app.Minimized)
			after := game.Send(app.Event{Kind: back}).Run(100 * time.Millisecond).Status()
			within(t, "the ticks after coming back in "+mode.String(), after.Tick-before.Tick, 5, 7)
		}
	}
}

func TestRegainingFocusDoesNotResumeAPausedGame(t *testing.T) {
	game := play(t, testtitle.Standard()).Run(time.Second).Tap(input.Escape)
	tick := game.Status().Tick
	game.Send(app.Event{Kind: app.FocusLost}).Send(app.Event{Kind: app.FocusGained}).Run(time.Second)
	equal(t, "the tick", game.Status().Tick, tick)
}

func TestAShrunkenWindowKeepsItsCornersAndMapsClicks(t *testing.T) {
	config := testtitle.Standard()
	config.Size, config.Window = geom.V(400, 300), image.Pt(1600, 1200)
	game := play(t, config).Resize(800, 600).Input(input.Event{Kind: input.PointerMoved, Pos: geom.V(400, 300)}).Run(time.Second)
	equal(t, "the pointer", apptest.World[testtitle.World](game).Pointer, fixed.V(200, 150))
	shot := game.Screenshot()
	for _, corner := range []image.Point{{0, 0}, {799, 0}, {0, 599}, {799, 599}} {
		equal(t, "the corner "+corner.String(), shot.NRGBAAt(corner.X, corner.Y), testtitle.Sky())
	}
	equal(t, "the bar of a wide window", game.Resize(1000, 600).Screenshot().NRGBAAt(99, 300), color.NRGBA{A: 255})
}

func TestAltEnterIsTheWindowsAlone(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard()).Await("Menu").Press(input.LeftAlt)
	status := game.Tap(input.Return).Status()
	equal(t, "full screen", status.Window.Fullscreen, true)
	equal(t, "the state", status.State, "Menu")
	equal(t, "full screen the second time", game.Tap(input.Return).Status().Window.Fullscreen, false)
}

func TestTheWindowsSizeIsRemembered(t *testing.T) {
	first := apptest.Start(t, testtitle.Standard()).Send(app.Event{Kind: app.Placed, Bounds: image.Rect(30, 40, 830, 540)})
	equal(t, "the error", first.Close(), nil)
	second := apptest.Start(t, testtitle.Standard(), "--data-dir", first.Dir()).Await("Menu")
	equal(t, "the size", second.Screenshot().Rect.Size(), image.Pt(800, 500))
	equal(t, "the icon", second.Status().Window.Icon.Rect.Dx(), 16)
}

func TestAWindowThatWasShrunkToNothingOpensAtItsUsualSize(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {900, 20}, {20, 500}} {
		first := apptest.Start(t, testtitle.Standard()).Send(app.Event{Kind: app.Placed, Bounds: image.Rectangle{Max: size}})
		equal(t, "the error", first.Close(), nil)
		second := apptest.Start(t, testtitle.Standard(), "--data-dir", first.Dir()).Await("Menu")
		equal(t, "the size after "+size.String(), second.Screenshot().Rect.Size(), image.Pt(640, 360))
	}
}

func TestF12SavesAScreenshot(t *testing.T) {
	game := play(t, testtitle.Standard()).Tap(input.F12)
	paths, _ := filepath.Glob(filepath.Join(game.Dir(), "screenshots", "*.png"))
	if len(paths) != 1 {
		t.Fatalf("the screenshots are %v", paths)
	}
	file, _ := os.ReadFile(paths[0])
	equal(t, "a PNG", bytes.HasPrefix(file, []byte("\x89PNG")), true)
	contains(t, game.Status().Toasts[0], paths[0])
}

func TestTheOverlaysKeysWorkOnlyWhileItShows(t *testing.T) {
	game := play(t, testtitle.Standard())
	ticksInASecond := func(keys ...input.Control) int64 {
		before := game.Tap(keys...).Status().Tick
		return game.Run(time.Second).Status().Tick - before
	}
	within(t, "the ticks with it hidden", ticksInASecond(input.F7, input.F8), 59, 61)
	within(t, "the ticks, faster", ticksInASecond(input.F3, input.F7), 119, 121)
	equal(t, "the sky behind it", game.Screenshot().NRGBAAt(6, 30) == testtitle.Sky(), false)
	for range loop.Modes() {
		within(t, "the ticks, slower, in the next loop", ticksInASecond(input.F6, input.F6, input.F4), 29, 61)
		game.Tap(input.F7, input.F7)
		equal(t, "the ticks, held", ticksInASecond(input.F8), 0)
		before := game.Status().Tick
		equal(t, "three single steps", game.Tap(input.F10, input.F10, input.F10).Status().Tick-before, 3)
		game.Tap(input.F8)
	}
}
