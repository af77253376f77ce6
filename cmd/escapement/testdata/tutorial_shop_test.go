package game

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"

	"example.com/crabs/internal/rules"
)

// The tutorial's own tests never have the pearls to buy anything.
func TestPearlsBuyALife(t *testing.T) {
	game := play(t)
	world := func() rules.World { return *apptest.World[rules.World](game) }
	for world().Pearls < rules.Price {
		way := world().Pearl.Sub(world().Crab.Value)
		keys, along := [2]input.Control{input.Left, input.Right}, way.X
		if way.Y.Abs() > way.X.Abs() {
			keys, along = [2]input.Control{input.Up, input.Down}, way.Y
		}
		key := keys[min(max(along, 0), 1)]
		game.Press(key).Run(time.Second / 20).Release(key)
	}

	before := world()
	game.Tap(input.Escape).Await("Paused").Tap(input.Up, input.Up, input.Return).Await("Shop")
	game.Tap(input.Return).Await("Paused").Tap(input.Escape).Run(time.Second / 10)
	if after := world(); after.Pearls != 0 || after.Lives != before.Lives+1 {
		t.Errorf("from %d lives to %d, with %d pearls left", before.Lives, after.Lives, after.Pearls)
	}
}
