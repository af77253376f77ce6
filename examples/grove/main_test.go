package main

import (
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/input"
)

func play(t *testing.T, flags ...string) *apptest.Game {
	return apptest.Start(t, config(), flags...).Await("Menu").Tap(input.Return).Await("Playing")
}

func TestTicksAndFramesInASecond(t *testing.T) {
	for flag, ticks := range map[string]int64{"--naive=false": 10, "--naive": 60} {
		game := play(t, flag).Run(50 * time.Millisecond)
		before, after := game.Status(), game.Run(time.Second).Status()
		if after.Tick-before.Tick != ticks || after.Frames-before.Frames != 60 {
			t.Errorf("%s: %d ticks and %d frames", flag, after.Tick-before.Tick, after.Frames-before.Frames)
		}
	}
}

func TestAPausedForestDoesNoWork(t *testing.T) {
	game := play(t).AwaitTick(3).Tap(input.Escape).Await("Paused")
	game.Run(5 * time.Second) // until the menu has come to rest
	before, after := game.Status(), game.Run(time.Minute).Status()
	if after.Tick != before.Tick || after.Frames != before.Frames {
		t.Errorf("a minute's pause had %d ticks and %d frames", after.Tick-before.Tick, after.Frames-before.Frames)
	}
	game.Tap(input.Escape).AwaitTick(after.Tick + 1)
}

func TestTheEntitiesFlag(t *testing.T) {
	if n := apptest.World[forest.World](play(t, "--entities", "5000")).Entities.Len(); n != 5000 {
		t.Errorf("there are %d entities", n)
	}
	for _, bad := range []string{"many", "-1", "999", "1000001"} {
		err := apptest.Start(t, config(), "--entities", bad).AwaitEnd()
		if app.ExitCode(err) != 2 || !strings.Contains(err.Error(), "from 1000 to 1000000") {
			t.Errorf("--entities %s: %v", bad, err)
		}
	}
}
