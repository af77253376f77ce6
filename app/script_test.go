package app_test

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

func TestTheReportFollowsTheStates(t *testing.T) {
	o := script(t, testtitle.Standard(), begin+"await-tick 120; mark a; tap Escape; await Paused; wait 2s; mark b; quit", "--loop", "simple")
	var events []string
	for _, l := range o.lines {
		events = append(events, l.Event+" "+l.State)
	}
	equal(t, "the events", strings.Join(events, ", "),
		"state Boot, state Loading, state Menu, state Playing, mark Playing, state Paused, mark Paused, exit Paused")

	a, b, exit := o.mark(t, "a"), o.mark(t, "b"), o.mark(t, "exit")
	equal(t, "the hash in Menu", o.lines[2].Hash, "")
	equal(t, "the frames before Loading", o.lines[1].Frame, 1)
	for _, l := range []line{a, b, exit} {
		equal(t, "the world", line{Tick: l.Tick, Game: l.Game, Hash: l.Hash}, line{Tick: 120, Game: 2, Hash: a.Hash})
	}
	within(t, "the real time paused", b.Real-a.Real, 2, 2.05)
	within(t, "the sound while paused", b.Audio-a.Audio, 1.98, 2.07)
}

func TestInTheSimpleLoopAKeyReachesTheNextTick(t *testing.T) {
	o := script(t, testtitle.Standard(), begin+"await-tick 40; tap X; await Menu; mark menu; quit", "--loop", "simple")
	equal(t, "the tick in Menu", o.mark(t, "menu").Tick, 0)
	equal(t, "the last world's tick", o.mark(t, "exit").Tick, 41)
}

func TestAStallDropsTimeUnlessTheLoopIsThreaded(t *testing.T) {
	for mode, ticks := range map[string][2]int64{"interpolate": {10, 12}, "threaded-interpolate": {120, 122}} {
		o := script(t, testtitle.Standard(), begin+"await-tick 10; mark a; stall 2s; tap Q; mark b; quit", "--loop", mode)
		a, b := o.mark(t, "a"), o.mark(t, "b")
		within(t, "the ticks in "+mode, b.Tick-a.Tick, ticks[0], ticks[1])
		within(t, "the sound", b.Audio-a.Audio, 1.98, 2.05)
		equal(t, "a warning in "+mode, strings.Contains(o.output, "dropped time"), mode == "interpolate")
	}
}

func TestAScriptIsReadAsPeopleSaveIt(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "new folder", "été.png")
	text := "\ufeff# hello\r\n\r\nAWAIT menu  # why\r\n\ttap\tleft shift\r\nscreenshot " + shot + "\r\nmark no#1\r\nquit"
	o := run(t, testtitle.Standard(), "--script", write(t, "s.txt", text))
	equal(t, "the state", o.mark(t, "no#1").State, "Menu")
	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	equal(t, "the screenshot", [2]int{size.Width, size.Height}, [2]int{640, 360})
	equal(t, "the error", err, nil)
}

func TestAWrongStepNamesItsLine(t *testing.T) {
	for _, step := range []string{"jump", "tap Warp", "wait 5", "wait -1s", "await-tick soon", "await", "quit now"} {
		o := script(t, testtitle.Standard(), "await Menu;;"+step)
		o.fails(t, 2, "script.txt line 3", step)
		equal(t, "the lines of the report", len(o.lines), 0)
	}
}

func TestAwaitGivesUpAfter30s(t *testing.T) {
	for _, step := range []string{"await Paused", "await-tick 1"} {
		o := script(t, testtitle.Standard(), "await Menu;"+step)
		o.fails(t, 1, "line 2", step, "Menu on top")
		within(t, "the time", o.mark(t, "exit").Real, 30, 30.2)
	}
}

func TestTheAppRunsOnAfterItsScript(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard(), "--script", write(t, "s", "wait 20s\ntap Return"))
	equal(t, "the state before", game.Run(19*time.Second).Status().State, "Menu")
	equal(t, "the state after", game.Run(2*time.Second).Status().State, "Playing")
}

func TestHeadlessScreenshotsIgnoreWhereTheWindowLastWas(t *testing.T) {
	dir := filepath.Dir(write(t, "settings.toml", "[window]\nwidth = 900\nheight = 700\n"))
	shot := apptest.Start(t, testtitle.Standard(), "--headless", "--data-dir", dir).Await("Menu").Screenshot()
	equal(t, "the size", shot.Rect.Size().String(), "(640,360)")
}

func TestAReportEndsInExitWhenAReplayIsRefused(t *testing.T) {
	o := run(t, testtitle.Standard(), "--verify", write(t, "junk.replay", "junk"))
	o.fails(t, 1, "junk.replay")
	equal(t, "the hash", o.mark(t, "exit").Hash, "")
}

func TestReportedTimesAreWholeNanoseconds(t *testing.T) {
	o := script(t, testtitle.Standard(), begin+"await-tick 80; quit", "--loop", "simple")
	equal(t, "the game time", o.mark(t, "exit").Game, 1.333333333)
}
