//go:build !race

// These tests play minutes of game, which the race detector makes ten times as long.

package rules_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/testkit/allocs"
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

// playLate lets the pilots play to the end, with their input arriving so many ticks late. It counts the revivals.
func (g *fixture) playLate(delay int) (revivals int) {
	pilots := g.newPilots()
	queue := make([][rules.MaxPlayers]pilot.Intent, delay+1)
	for step := 0; g.World().Phase < rules.Won && step < 15*60*second; step++ {
		w := g.World()
		if w.Phase == rules.Choosing {
			rules.Take.Send(&g.in, w.Choices[0])
		}
		for player, p := range pilots {
			queue[(step+delay)%len(queue)][player] = p.Decide(w)
			queue[step%len(queue)][player].Hold(&g.in.Players[player])
		}
		revivals += count[rules.Revived](g.step())
	}
	return revivals
}

var (
	teamSeeds = flag.Uint64("team-seeds", 1, "how many nights each team of pilots plays")
	delay     = flag.Int("delay", 2, "how many ticks late the teams' input arrives")
)

func TestTeamsOfPilotsMostlyWin(t *testing.T) {
	for players := 2; players <= rules.MaxPlayers; players++ {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			t.Parallel()
			wins := uint64(0)
			for seed := range *teamSeeds {
				g := newFixture(t, sim.Options{Seed: seed, Workers: 1}).seat(players)
				revivals := g.playLate(*delay)
				w := g.World()
				t.Logf("seed %d: stage %d, won %t, %v, %d revivals", seed, w.Stage+1, w.Phase == rules.Won, g.Time().Round(time.Second), revivals)
				if w.Phase == rules.Won {
					wins++
					if g.Time() < 4*time.Minute || g.Time() > 11*time.Minute {
						t.Errorf("seed %d: a night of %v is too short or too long", seed, g.Time())
					}
				}
			}
			if 2*wins <= *teamSeeds {
				t.Errorf("won %d of %d", wins, *teamSeeds)
			}
		})
	}
}

func TestIdleTeamsLastTwentySecondsAndThenLose(t *testing.T) {
	for players := 2; players <= rules.MaxPlayers; players++ {
		for seed := range uint64(3) {
			g := newFixture(t, sim.Options{Seed: seed, Workers: 1}).seat(players)
			if g.wait(20 * second); g.World().Phase != rules.Lighting {
				t.Errorf("%d players, seed %d: every light is out within 20 s", players, seed)
			}
			for g.World().Phase.Live() && g.Time() < 90*time.Second {
				g.step()
			}
			if g.World().Phase != rules.Lost {
				t.Errorf("%d players, seed %d: still in phase %d after %v", players, seed, g.World().Phase, g.Time())
			}
		}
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
	p := pilot.New(g.Level(), 0)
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

func TestTicksOfFourPlayersAllocateNothing(t *testing.T) {
	var w *rules.World
	n := allocs.Count(func() func() {
		g := busiest(t)
		// The first event of each type allocates its queue, and no hawk moth has struck yet.
		w = g.World()
		w.Moths.Set(w.Entities.Spawn(), rules.Moth{Kind: rules.Hawk, Mood: rules.Darting, Timer: one, Pos: w.Lantern.Pos.Value})
		g.in.Settle()
		if count[rules.Struck](g.step()) == 0 {
			t.Fatal("the hawk moth missed")
		}
		return func() {
			g.tapAs(3, rules.Flare)
			g.wait(2 * second)
		}
	})
	if n > 0 || w.Phase != rules.Surge {
		t.Errorf("two seconds make %v allocations, and end in phase %d", n, w.Phase)
	}
}
