package apptest_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testtitle"
)

func TestTheBallRollsRight(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard(), "--loop", "simple")
	game.Await("Menu").Tap(input.Return).Await("Playing")
	game.Press(input.Right).AwaitTick(60).Tap(input.Escape).Run(10 * time.Second)

	if x := apptest.World[testtitle.World](game).Ball.Value.X.Round(); x != 220 {
		t.Errorf("after a second at 120 a second, the ball is at %d", x)
	}
}

func Example() {
	_ = func(t *testing.T) {
		game := apptest.Start(t, testtitle.Standard())
		release := game.Hold("music.wav")
		game.Await("Loading").Run(time.Second)
		release()
		game.Await("Menu").Tap(input.Return).Await("Playing")
	}
}
