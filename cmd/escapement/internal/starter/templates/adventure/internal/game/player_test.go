package game

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/adventure/internal/rules"
)

// A player presses keys in a game with no window, on a clock that the test turns.
type player struct {
	*apptest.Game
	t *testing.T
}

// play starts a new game.
func play(t *testing.T, flags ...string) player {
	return player{apptest.Start(t, Config(), flags...).Await("Menu").Tap(input.Return).Await("Playing"), t}
}

func (p player) world() *rules.World { return apptest.World[rules.World](p.Game) }

// repeatWhile does something until a condition is false, and fails if that takes a minute.
func (p player) repeatWhile(condition func() bool, do func()) {
	p.t.Helper()
	for start := p.Status().Real; condition(); do() {
		if p.Status().Real-start > time.Minute {
			p.t.Fatalf("stuck in %s, with the world %+v", p.Status().State, p.world())
		}
	}
}

// walk goes to each cell in turn, first across and then up or down. It stops at a door.
func (p player) walk(cells ...image.Point) {
	p.t.Helper()
	room := p.world().Room
	move := func(less, more input.Control, distance func() float64) {
		key := more
		if distance() < 0 {
			key = less
		}
		p.repeatWhile(func() bool { return p.world().Room == room && math.Abs(distance()) > 2 }, func() { p.Press(key) })
		p.Release(key)
	}
	for _, cell := range cells {
		move(input.Left, input.Right, func() float64 { return float64(16*cell.X+8) - p.world().Mouse.Value.X.Float() })
		move(input.Up, input.Down, func() float64 { return float64(16*cell.Y+8) - p.world().Mouse.Value.Y.Float() })
	}
}

// talk starts a dialogue, and reads it to the end.
func (p player) talk() {
	p.Tap(input.Space).Await("Dialogue")
	p.read()
}

func (p player) read() {
	p.repeatWhile(func() bool { return p.Status().State == "Dialogue" }, func() { p.Tap(input.Space).Run(time.Second / 10) })
}

// takeTurn guards if the foe is rearing, eats if it must, and otherwise strikes. Then it waits for the foe.
func (p player) takeTurn() {
	if w := p.world(); w.Battle.Rearing {
		p.Tap(input.Down)
	} else if w.Battle.Mouse.Health <= 6 && w.CanFight(rules.Eat) {
		p.Tap(input.Down, input.Down)
	}
	p.Tap(input.Return).Run(time.Second / 2)
	p.repeatWhile(func() bool { return p.world().Battle.Pause > 0 }, func() { p.Run(time.Second / 10) })
}

func (p player) finishBattle() {
	p.repeatWhile(func() bool { return p.Status().State == "Battle" }, p.takeTurn)
	p.read()
}
