package rules_test

import (
	"testing"

	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const (
	one    = fixed.One
	second = 60 // ticks
)

// A fixture is a run, and the input of its next tick.
type fixture struct {
	*sim.Run[rules.World]
	in sim.Input
	// players is how many pilots play.
	players int
}

func newFixture(tb testing.TB, options sim.Options) *fixture {
	tb.Helper()
	return fixtureOf(tb, rules.New(), options)
}

func fixtureOf(tb testing.TB, game sim.Rules[rules.World], options sim.Options) *fixture {
	tb.Helper()
	options.Files = assets.FS()
	run, err := sim.Start(game, options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(run.Close)
	return &fixture{Run: run, players: 1}
}

// alone returns a fixture with only the given moths, each placed from the lantern.
// Others spawn outside the garden, and take seconds to arrive.
func alone(tb testing.TB, moths ...rules.Moth) *fixture {
	g := newFixture(tb, sim.Options{})
	w := g.World()
	for _, e := range w.Moths.Entities() {
		w.Entities.Despawn(e)
	}
	w.Entities.Sweep(&w.Moths)
	for _, m := range moths {
		m.Pos = m.Pos.Add(w.Lantern.Pos.Value)
		w.Moths.Set(w.Entities.Spawn(), m)
	}
	return g
}

// seat gives seats to the first so many players and takes away the others', and runs a tick.
func (g *fixture) seat(players int) *fixture {
	g.players = players
	for player := range rules.MaxPlayers {
		g.in.Players[player].Hold(input.Seated, player < players)
	}
	g.step()
	return g
}

func (g *fixture) flareReach() fixed.Num { return g.World().FlareReach(&g.World().Lantern) }

func (g *fixture) step() sim.Outcome {
	defer g.in.Settle()
	return g.Step(&g.in)
}

func (g *fixture) wait(ticks int) {
	for range ticks {
		g.step()
	}
}

func (g *fixture) tap(action input.Action) sim.Outcome { return g.tapAs(0, action) }

func (g *fixture) tapAs(player int, action input.Action) sim.Outcome {
	g.in.Players[player].Hold(action, true)
	g.in.Players[player].Hold(action, false)
	return g.step()
}

// play lets the pilots play until done says so, the night is over, or a quarter
// of an hour has passed.
func (g *fixture) play(done func(*rules.World) bool) {
	pilots := g.newPilots()
	for w := g.World(); w.Phase < rules.Won && g.Tick() < 15*60*second && !done(w); w = g.World() {
		for _, p := range pilots {
			p.Play(w, &g.in)
		}
		g.step()
	}
}

func (g *fixture) newPilots() (pilots []*pilot.Pilot) {
	for player := range g.players {
		pilots = append(pilots, pilot.New(g.Level(), player))
	}
	return pilots
}

// lastStage returns a fixture that has played so many seconds of the last stage.
func lastStage(tb testing.TB, seconds int) *fixture {
	g := newFixture(tb, sim.Options{Seed: 1})
	rules.Practise.Send(&g.in, rules.Stages-1)
	g.step()
	g.play(func(w *rules.World) bool { return w.Age >= fixed.Int(seconds) })
	if w := g.World(); !w.Phase.Live() || w.Moths.Len() <= 2000 {
		tb.Fatalf("the last stage is in phase %d with %d moths", w.Phase, w.Moths.Len())
	}
	return g
}

// busiest returns the fixture whose next ticks are the most work: four players with fireflies in the last surge, all about to
// flare. It keeps no history for rewinding.
func busiest(tb testing.TB) *fixture {
	game := rules.New()
	game.History = 0
	g := fixtureOf(tb, game, sim.Options{Seed: 1, Workers: 1}).seat(rules.MaxPlayers)
	rules.Practise.Send(&g.in, rules.Stages-1)
	g.step()
	w := g.World()
	for i := range w.Lamps {
		w.Lamps[i].Flame = one
	}
	w.Upgrades = 1<<rules.Fireflies | 1<<rules.Comet
	g.play(func(w *rules.World) bool { return w.Since > 8*one })
	if w.Phase != rules.Surge || w.Standing().Count() != rules.MaxPlayers {
		tb.Fatalf("it is phase %d, with the players %04b standing", w.Phase, w.Standing())
	}
	for player, l := range w.Lanterns(w.Present) {
		l.Charge = one
		g.in.Players[player].Hold(rules.Flare, true)
	}
	return g
}

// count returns how many events of a type a tick emitted.
func count[E any](outcome sim.Outcome) (n int) {
	for _, e := range outcome.Events.All() {
		if _, ok := sim.As[E](e); ok {
			n++
		}
	}
	return n
}
