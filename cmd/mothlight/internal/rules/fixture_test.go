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
}

func newFixture(tb testing.TB, options sim.Options) *fixture {
	tb.Helper()
	options.Files = assets.FS()
	run, err := sim.Start(rules.New(), options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(run.Close)
	return &fixture{Run: run}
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

func (g *fixture) step() sim.Outcome {
	defer g.in.Settle()
	return g.Step(&g.in)
}

func (g *fixture) wait(ticks int) {
	for range ticks {
		g.step()
	}
}

func (g *fixture) tap(action input.Action) sim.Outcome {
	g.in.Players[0].Hold(action, true)
	g.in.Players[0].Hold(action, false)
	return g.step()
}

// play lets the pilot play until done says so, the night is over, or a quarter
// of an hour has passed.
func (g *fixture) play(done func(*rules.World) bool) {
	p := pilot.New(g.Level())
	for w := g.World(); w.Phase < rules.Won && g.Tick() < 15*60*second && !done(w); w = g.World() {
		p.Play(w, &g.in)
		g.step()
	}
}

// lastStage returns a table that has played so many seconds of the last stage.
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
