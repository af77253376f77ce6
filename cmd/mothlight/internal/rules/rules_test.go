package rules_test

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

func TestTheRulesAreDeterministic(t *testing.T) {
	t.Run("at random", func(t *testing.T) {
		simtest.Check(t, rules.New(), simtest.Options[rules.World]{
			Files: assets.FS(), Actions: []input.Action{rules.Flare, rules.Dash, rules.Focus},
		})
	})
	t.Run("in the last stage, whose swarm is shared between workers", func(t *testing.T) {
		simtest.Check(t, rules.New(), simtest.Options[rules.World]{
			Files: assets.FS(), Ticks: 60,
			Play: func(w *rules.World, in *sim.Input) {
				if w.Stage == 0 {
					rules.Practise.Send(in, rules.Stages-1)
				}
				in.Players[0].Push(input.Move, fixed.V(0, 1))
				in.Players[0].Hold(rules.Dash, w.Ticks == 10)
				in.Players[0].Hold(rules.Flare, w.Ticks == 30)
			},
		})
	})
}

func TestAFlareBurnsWhatIsInReachAndDropsEmbers(t *testing.T) {
	g := alone(t, append(slices.Repeat([]rules.Moth{{Pos: fixed.V(100, 0)}}, 10), rules.Moth{Pos: fixed.V(400, 0)})...)
	g.step()
	before := g.World().Embers.Len()
	g.tap(rules.Flare)
	g.wait(second / 3)
	w := g.World()
	// The 1st, 3rd, 6th and 10th moths each leave an ember.
	if w.Tally.Burned != 10 || w.Tally.Chain != 10 || w.Embers.Len()-before+int(w.Tally.Score-21)/25 != 4 {
		t.Errorf("the tally is %+v, with %d more embers", w.Tally, w.Embers.Len()-before)
	}
}

func TestAFlareReachesFartherForWaiting(t *testing.T) {
	g := alone(t)
	full := g.flareReach()
	g.tap(rules.Flare)
	light := g.World().Lantern.Light
	if g.tap(rules.Flare); light-g.World().Lantern.Light > one {
		t.Error("a second flare went off at once")
	}
	if g.wait(second); g.flareReach() > full/2 {
		t.Errorf("after a second the reach is %v of %v", g.flareReach(), full)
	}
	if g.wait(2 * second); g.flareReach() != full {
		t.Errorf("after three the reach is %v of %v", g.flareReach(), full)
	}
}

func TestAnEmperorTakesThreeFlares(t *testing.T) {
	g := alone(t, rules.Moth{Kind: rules.Emperor})
	w := g.World()
	emperor := w.Moths.Entities()[0]
	for flare := 1; flare <= 3; flare++ {
		w.Moths.Get(emperor).Pos, w.Lantern.Charge = w.Lantern.Pos.Value.Add(fixed.V(60, 0)), one
		g.tap(rules.Flare)
		if g.wait(2 * second); w.Entities.Alive(emperor) != (flare < 3) {
			t.Fatalf("after flare %d, alive is %t", flare, w.Entities.Alive(emperor))
		}
	}
}

func TestAHawkHitsOnlyThoseWhoStayInItsLine(t *testing.T) {
	for _, dodge := range []bool{false, true} {
		g := alone(t, rules.Moth{Kind: rules.Hawk, Pos: fixed.V(200, 0)})
		g.wait(second / 2)
		g.in.Players[0].Hold(input.Move.Down(), dodge)
		struck := false
		for range second {
			struck = struck || slices.ContainsFunc(g.step().Events.All(), func(e sim.Event) bool {
				_, ok := sim.As[rules.Struck](e)
				return ok
			})
		}
		if struck == dodge {
			t.Errorf("dodging %t, struck %t", dodge, struck)
		}
	}
}

func TestADashJumpsAndIsNeverDrawnInBetween(t *testing.T) {
	g := alone(t)
	before := g.World().Lantern.Pos
	g.tap(rules.Dash)
	after := g.World().Lantern.Pos
	if leap := after.Value.Sub(before.Value); leap != fixed.V(220, 0) {
		t.Errorf("it went %v", leap)
	}
	if drawn := sim.Blend(before, after, 0.5); drawn != after.Value {
		t.Errorf("it is drawn at %v, not %v", drawn, after.Value)
	}
}

func TestNoWalkOrDashEndsInAWall(t *testing.T) {
	for stage := range uint8(rules.Stages) {
		g, luck := newFixture(t, sim.Options{Workers: 1}), sim.NewRand(uint64(stage))
		rules.Practise.Send(&g.in, stage)
		for tick := range 10 * second {
			if tick%60 == 0 {
				g.in.Players[0].Push(input.Move, fixed.Polar(one, luck.Angle()))
			}
			g.World().Lantern.DashIn = 0
			g.in.Players[0].Hold(rules.Dash, tick%6 == 0)
			g.step()
			if at := g.World().Lantern.Pos.Value; !rules.Gardens.In(g.Level())[stage].Open(at) {
				t.Fatalf("stage %d, tick %d: stuck at %v", stage+1, tick, at)
			}
		}
	}
}

func TestFocusSlowsTheGameWhileItIsHeld(t *testing.T) {
	g := alone(t)
	g.in.Players[0].Hold(rules.Focus, true)
	if speed := g.step().Speed; speed != one*2/5 {
		t.Errorf("held, the speed is %v", speed)
	}
	g.in.Players[0].Hold(rules.Focus, false)
	if speed := g.step().Speed; speed != one {
		t.Errorf("let go, the speed is %v", speed)
	}
}

func TestRewindsSaveAGutteringLanternAndAreNotRefunded(t *testing.T) {
	g := newFixture(t, sim.Options{Seed: 2})
	for left := rules.RewindsPerStage; left >= 0; left-- {
		for g.World().Phase == rules.Lighting {
			g.step()
		}
		g.wait(2 * second)
		jumped := g.tap(rules.Rewind).Jumped
		w := g.World()
		if saved := w.Phase == rules.Lighting && w.Lantern.Light > 0; jumped != (left > 0) || saved != jumped || int(w.Lantern.Rewinds) != max(left-1, 0) {
			t.Fatalf("with %d left: jumped %t, saved %t, and %d remain", left, jumped, saved, w.Lantern.Rewinds)
		}
	}
}

func TestARewindAtTheLastMomentDoesNotEndTheGameToo(t *testing.T) {
	g := newFixture(t, sim.Options{Seed: 2})
	for w := g.World(); w.Phase != rules.Guttering || w.Since+fixed.Ratio(1, second) < rules.GutteringTime; w = g.World() {
		g.step()
	}
	if outcome := g.tap(rules.Rewind); !outcome.Jumped || outcome.Signal.Signal != "" {
		t.Errorf("jumped %t, with the signal %q", outcome.Jumped, outcome.Signal.Signal)
	}
}

func TestAnOfferStandsUntilOneOfItsChoicesIsTaken(t *testing.T) {
	g := newFixture(t, sim.Options{Seed: 1})
	g.play(func(w *rules.World) bool { return w.Phase == rules.Choosing })
	loaded := newFixture(t, sim.Options{})
	if err := loaded.Load(g.Save(nil)); err != nil {
		t.Fatal(err)
	}
	rules.Take.Send(&loaded.in, rules.UpgradeCount)
	offer, ok := rules.Offered.Open(loaded.step().Signal)
	if !ok || offer.Next != 1 {
		t.Fatalf("a loaded world offers %+v, %t", offer, ok)
	}

	rules.Take.Send(&loaded.in, offer.Choices[2])
	if signal, w := loaded.step().Signal.Signal, loaded.World(); signal != "" || w.Stage != 1 || w.Upgrades != 1<<offer.Choices[2] {
		t.Fatalf("after the choice: signal %q, stage %d, upgrades %b", signal, w.Stage+1, w.Upgrades)
	}
	loaded.wait(second)
	if loaded.tap(rules.Rewind); loaded.World().Stage != 1 || loaded.World().Ticks != 0 {
		t.Errorf("a rewind went to tick %d of stage %d", loaded.World().Ticks, loaded.World().Stage+1)
	}
}

func TestAnEndedNightKeepsSayingSo(t *testing.T) {
	g := newFixture(t, sim.Options{})
	for g.World().Phase.Live() {
		g.step()
	}
	for range 3 {
		if result, ok := rules.Ended.Open(g.step().Signal); !ok || result.Won {
			t.Fatalf("the signal is %+v, %t", result, ok)
		}
	}
}

func TestAPartialStepSteersOnlyTheMothsNearTheLantern(t *testing.T) {
	vel := fixed.V(120, 0)
	g := alone(t, rules.Moth{Pos: fixed.V(50, 0), Vel: vel}, rules.Moth{Pos: fixed.V(500, 0), Vel: vel})
	var from sim.Snapshot[rules.World]
	g.Snapshot(&from)
	moths := g.Preview().Step(&from, &g.in, 0.5).Moths.Values()
	moved := moths[1].Pos.Sub(g.World().Moths.Values()[1].Pos)
	if moths[0].Vel == vel || moths[1].Vel != vel || !moved.Within(one/100, fixed.V(1, 0)) {
		t.Errorf("near flies at %v; far flies at %v, and moved %v", moths[0].Vel, moths[1].Vel, moved)
	}
}

func TestAMapWithoutLampsIsRefusedByName(t *testing.T) {
	path := rules.MapPath(1)
	data, err := fs.ReadFile(assets.FS(), path)
	if err != nil {
		t.Fatal(err)
	}
	mod := fstest.MapFS{path: {Data: bytes.ReplaceAll(data, []byte(`"lamp"`), []byte(`"post"`))}}
	_, err = sim.Start(rules.New(), sim.Options{Files: loader.Layer(mod, assets.FS())})
	if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "lamp") {
		t.Errorf("the error is %v", err)
	}
}
