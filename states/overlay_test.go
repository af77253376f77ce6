package states_test

import (
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

func TestASignalThatIsRaisedAgainLeavesItsOverlayOpen(t *testing.T) {
	var log []string
	game := testtitle.Game(new(testtitle.Scene))
	game.Rules.Step = func(_ *world, t *sim.Tick) { t.Signal("Won") }
	won := spy{name: "Won", log: &log, policy: loop.Policy{Below: loop.Running}, keys: keys{input.H: states.Home}}
	config := testtitle.Config(game)
	config.States.Overlay("Won", won.factory(), states.On("Playing", "Won"))

	apptest.Start(t, config).Await("Menu").Tap(input.Return).Await("Won").Run(time.Second).Tap(input.H).Await("Menu")
	equal(t, "the hooks", strings.Join(log, " "), "Won.Enter Won.Exit")
}

func TestThePointerStaysPutUnderAnOverlay(t *testing.T) {
	config := testtitle.Standard()
	config.States.Overlay("Map", spy{policy: loop.Policy{Below: loop.Running}}.factory(), states.On("Playing", "Map"))
	game := play(t, config).Point(geom.V(200, 100)).Signal("Map").Await("Map").Run(time.Second)
	equal(t, "the pointer", apptest.World[world](game).Pointer.Float(), geom.V(200, 100))
}

func TestACommandDoesNotReachAWorldThatIsLoadedAfterIt(t *testing.T) {
	shop := spy{enter: func(f *states.Frame) {
		testtitle.Pay.Send(f, 5)
		f.Signal(states.Back)
	}}
	config := testtitle.Standard()
	config.States.Overlay("Shop", shop.factory(), states.On("Paused", "Shop"))
	game := play(t, config).Tap(input.F5, input.Escape).Signal("Shop").Tap(input.F9, input.Escape).Run(time.Second)
	equal(t, "the coins", apptest.World[world](game).Coins, 0)
}

type metronome struct{}

func (metronome) Policy() loop.Policy                     { return loop.Policy{Mode: loop.Simple} }
func (metronome) Tick(*states.Frame, time.Duration) error { return nil }
func (metronome) Update(*states.Frame) error              { return nil }
func (metronome) Draw(*gfx.Canvas, *states.Frame)         {}

func TestTheLastTickOfATickerOutlastsIt(t *testing.T) {
	game := play(t, testtitle.Config(states.Factory(func() states.State { return metronome{} }))).AwaitTick(30).Tap(input.Escape)
	equal(t, "the error", game.Close(), nil)
	equal(t, "the tick", game.Status().Tick, 30)
}

func TestTheWorldStaysInViewWhileAnOverlayLoads(t *testing.T) {
	shop := spy{policy: loop.Policy{Below: loop.Frozen}, prepare: func(f *states.Frame) { f.Assets.Add("icon.png") }}
	config := testtitle.Standard()
	config.Preload = []string{}
	config.States.Overlay("Shop", shop.factory(), states.On("Playing", "Shop"))
	game := play(t, config).Run(time.Second)
	sky, release := count(game.Screenshot(), testtitle.Sky()), game.HoldBack("icon.png")
	equal(t, "the sky under Loading", count(game.Signal("Shop").Await("Loading").Screenshot(), testtitle.Sky()), sky)
	release()
	game.Await("Shop")
}
