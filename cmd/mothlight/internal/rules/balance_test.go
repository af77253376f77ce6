//go:build !race

// These tests play minutes of game, which the race detector makes ten times as long.

package rules_test

import (
	"flag"
	"testing"
	"time"

	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

var seeds = flag.Uint64("seeds", 3, "how many nights the careful player plays")

func never(*rules.World) bool { return false }

func TestACarefulPlayerMostlyWins(t *testing.T) {
	wins := uint64(0)
	for seed := range *seeds {
		g := newFixture(t, sim.Options{Seed: seed, Workers: 1})
		g.play(never)
		w := g.World()
		t.Logf("seed %d: stage %d, won %t, %v, %d points", seed, w.Stage+1, w.Phase == rules.Won, g.Time().Round(time.Second), w.Tally.Score)
		if w.Phase == rules.Won {
			wins++
			if g.Time() < 5*time.Minute || g.Time() > 11*time.Minute {
				t.Errorf("seed %d: a night of %v is too short or too long", seed, g.Time())
			}
		}
	}
	if 2*wins <= *seeds {
		t.Errorf("won %d of %d", wins, *seeds)
	}
}

func TestAnIdlePlayerLastsTwentySecondsAndThenLoses(t *testing.T) {
	for seed := range uint64(20) {
		g := newFixture(t, sim.Options{Seed: seed, Workers: 1})
		if g.wait(20 * second); g.World().Phase != rules.Lighting {
			t.Errorf("seed %d: the light is out within 20 s", seed)
		}
		for g.World().Phase.Live() && g.Time() < 90*time.Second {
			g.step()
		}
		if g.World().Phase != rules.Lost {
			t.Errorf("seed %d: still in phase %d after %v", seed, g.World().Phase, g.Time())
		}
	}
}

func TestFlaringAtEveryChanceGetsNowhere(t *testing.T) {
	g := newFixture(t, sim.Options{Seed: 1, Workers: 1})
	p := pilot.New(g.Level())
	for range 180 * second {
		p.Play(g.World(), &g.in)
		g.tap(rules.Flare)
	}
	if w := g.World(); w.Stage > 0 {
		t.Errorf("mashing reached stage %d", w.Stage+1)
	}
}

func TestTheWholeLastMinuteCanBeRewound(t *testing.T) {
	if g := lastStage(t, 70); g.Tick()-g.Oldest() < 60*second {
		t.Errorf("the history holds %d ticks", g.Tick()-g.Oldest())
	}
}
