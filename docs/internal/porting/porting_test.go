package porting

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
)

func TestThePortMovesAndPauses(t *testing.T) {
	game := apptest.Start(t, config()).Await("Menu").Tap(input.Return).Await("Playing")
	game.Press(input.Right).Run(time.Second).Tap(input.Escape).Await("Paused").Run(time.Second)
	shot := game.Release(input.Right).Tap(input.Escape).Await("Playing").Run(time.Second).Screenshot()

	scale := shot.Rect.Dx() / 640
	if left, arrived := shot.NRGBAAt(320*scale, 180*scale), shot.NRGBAAt(520*scale, 180*scale); left.R != 0 || arrived.R != 255 {
		t.Errorf("the start is %v, and 200 units to its right is %v", left, arrived)
	}
}
