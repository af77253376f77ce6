package apptest_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

func TestTheBallRollsRight(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard(), "--loop", "simple")
	game.Await("Menu").Tap(input.Return).Await("Playing")
	game.Press(input.Right).AwaitTick(60).Tap(input.Escape).Run(10 * time.Second)

	if x := apptest.World[testtitle.World](game).Ball.Value.X.Round(); x != 220 {
		t.Errorf("after a second at 120 a second, the ball is at %d", x)
	}
}

// t stands for the test that the example is the body of.
var t *testing.T

func TestExample(test *testing.T) {
	t = test
	Example()
}

// This is the body of a test, whose *testing.T is t.
func Example() {
	game := apptest.Start(t, testtitle.Standard())
	release := game.HoldBack("music.wav")
	if state := game.Run(time.Minute).Status().State; state != "Loading" {
		t.Errorf("with the music still to come, %s is on top", state)
	}
	release()
	game.Await("Menu").Tap(input.Return).Await("Playing")
}
