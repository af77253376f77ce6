package rules_test

import (
	"os"
	"testing"

	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

func TestFourPlayersWhoJoinAndLeaveAreDeterministic(t *testing.T) {
	seated := [...]rules.Players{0b1111, 0b0110, 0b1000, 0b1011, 0, 0b1111}
	simtest.Check(t, rules.New(), simtest.Options[rules.World]{
		Files: assets.FS(), Ticks: 180,
		Play: func(w *rules.World, in *sim.Input) {
			if w.Stage == 0 {
				rules.Practise.Send(in, 1)
			}
			for player := range rules.MaxPlayers {
				controls, n := &in.Players[player], int(w.Ticks)+7*player
				controls.Hold(input.Seated, seated[int(w.Ticks)/30%len(seated)].Has(player))
				controls.Push(input.Move, fixed.Polar(one, fixed.Int(player+n/40)))
				controls.Hold(rules.Dash, n%50 == 0)
				controls.Hold(rules.Flare, n%60 == 25)
				controls.Hold(rules.Focus, n%90 > 80)
			}
		},
	})
}

// pair returns two players with no moths, the second at a distance to the left of the first.
func pair(t *testing.T, distance int) (g *fixture, first, second *rules.Lantern) {
	g = alone(t).seat(2)
	first, second = g.World().LanternOf(0), g.World().LanternOf(1)
	second.Pos.Teleport(first.Pos.Value.Sub(fixed.V(distance, 0)))
	return g, first, second
}

func near(got fixed.Num, want float64) bool {
	return (got - fixed.Ratio(int(want*100), 100)).Abs() < one/5
}

func TestLightFlowsToADimmerFriendNearby(t *testing.T) {
	for distance, flow := range map[int]float64{100: 6, 300: 0} {
		g, bright, dim := pair(t, distance)
		dim.Light = 30 * one
		// Each also burns 0.75 in a second.
		if g.wait(second); !near(bright.Light, 99.25-flow) || !near(dim.Light, 29.25+flow) {
			t.Errorf("%d apart, they have %v and %v", distance, bright.Light, dim.Light)
		}
	}
}

func TestAFriendRevivesWithHalfOfTheirLight(t *testing.T) {
	g, helper, down := pair(t, 200)
	down.Light = 0
	if count[rules.Downed](g.step()) != 1 || !down.Down || g.World().Phase != rules.Lighting {
		t.Fatalf("down is %t, in phase %d", down.Down, g.World().Phase)
	}
	if count[rules.Flared](g.tapAs(1, rules.Flare))+count[rules.Dashed](g.tapAs(1, rules.Dash)) != 0 || down.Revival != 0 {
		t.Errorf("they flared or dashed, or are %v revived from afar", down.Revival)
	}
	g.in.Players[1].Hold(input.Move.Right(), true)
	if g.wait(2 * second); !down.Down || !down.Pos.Value.Within(50*one, helper.Pos.Value) {
		t.Fatalf("after two seconds' crawl, down is %t at %v", down.Down, down.Pos.Value)
	}
	if g.wait(second); down.Down || !near(down.Light, 48.85) || !near(helper.Light, 48.85) {
		t.Errorf("down is %t, and they have %v and %v", down.Down, down.Light, helper.Light)
	}
}

func TestAPilotWalksOverToReviveAFriend(t *testing.T) {
	g, _, down := pair(t, 400)
	down.Light = 0
	g.step()
	g.players = 1
	if g.play(func(w *rules.World) bool { return !down.Down || w.Age > 4*one }); down.Down {
		t.Error("the friend is still down after 4 s")
	}
}

func TestTheGameIsLostOnlyWhenAllAreDown(t *testing.T) {
	g, first, other := pair(t, 300)
	first.Light = 0
	if g.wait(4 * second); g.World().Phase != rules.Lighting {
		t.Fatalf("with one down the phase is %d", g.World().Phase)
	}
	other.Light = 0
	g.step()
	if g.seat(3).wait(4 * second); g.World().Phase != rules.Lost {
		t.Errorf("with both down, and a third too late, the phase is %d", g.World().Phase)
	}
}

func TestLeavingRevivesNobodyAndEndsNoGame(t *testing.T) {
	g, first, other := pair(t, 300)
	other.Light = 0
	g.step()
	if g.seat(1).seat(2); !other.Down {
		t.Error("leaving and joining revived a player")
	}
	first.Light, first.Down, other.Light, other.Down = 0, true, 40*one, false
	if g.seat(1); first.Down || !near(first.Light, 40) || other.Light != 0 || g.World().Phase != rules.Lighting {
		t.Errorf("the one who stays has %v, and the one who left %v", first.Light, other.Light)
	}
}

func TestAnyoneFocusesAndRewindsForAll(t *testing.T) {
	g, first, other := pair(t, 300)
	g.in.Players[1].Hold(rules.Focus, true)
	g.wait(second - 1)
	if speed := g.step().Speed; speed != one*2/5 || !near(first.Light, 99.25) || !near(other.Light, 95.25) {
		t.Errorf("the speed is %v, and they have %v and %v", speed, first.Light, other.Light)
	}
	g.in.Players[0].Hold(rules.Rewind, true)
	if !g.tapAs(1, rules.Rewind).Jumped || g.World().Rewinds() != 1 {
		t.Errorf("two presses at once leave %d rewinds", g.World().Rewinds())
	}
	if g.step(); !g.tapAs(1, rules.Rewind).Jumped || g.World().Rewinds() != 0 {
		t.Errorf("the second player's press leaves %d", g.World().Rewinds())
	}
}

func TestMothsHuntTheNearestPlayerWhoIsNotDown(t *testing.T) {
	for _, down := range []bool{false, true} {
		g := alone(t, rules.Moth{Kind: rules.Emperor, Pos: fixed.V(-250, 0)}).seat(2)
		w := g.World()
		w.LanternOf(1).Pos.Teleport(w.Lantern.Pos.Value.Sub(fixed.V(400, 0)))
		if down {
			w.LanternOf(1).Light = 0
		}
		if g.wait(second); (w.Moths.Values()[0].Vel.X > 0) != down {
			t.Errorf("with the nearer player down %t, it flies at %v", down, w.Moths.Values()[0].Vel)
		}
	}
}

func TestTheSwarmGrowsWithThePlayers(t *testing.T) {
	for players, want := range map[int]int{1: 110, 2: 165, 4: 275} {
		g := newFixture(t, sim.Options{}).seat(players)
		if g.wait(2 * second); g.World().Moths.Len() != want {
			t.Errorf("%d players have %d moths, want %d", players, g.World().Moths.Len(), want)
		}
	}
}

// The first release made testdata/v1.save from the winning replay, when the second stage's first lamp was lit. The figures
// below are what that release computed from it.
func TestAFirstReleaseSaveGoesOnAsItDidAndTakesAFriend(t *testing.T) {
	save, err := os.ReadFile("testdata/v1.save")
	if err != nil {
		t.Fatal(err)
	}
	g := newFixture(t, sim.Options{})
	if err := g.Load(save); err != nil || g.World().Standing() != 1 {
		t.Fatalf("it loads with the players %b: %v", g.World().Standing(), err)
	}
	g.in.Players[0].Hold(input.Move.Down(), true)
	g.wait(200)
	g.tap(rules.Flare)
	g.wait(99)
	w := g.World()
	if w.Tally.Score != 26437 || w.Tally.Burned != 1432 || w.Moths.Len() != 479 || w.Lantern.Light != 391050367143 {
		t.Errorf("the tally is %+v, with %d moths and %v light", w.Tally, w.Moths.Len(), w.Lantern.Light)
	}
	if friend := g.seat(2).World().LanternOf(1); friend.Light < 99*one || !friend.Pos.Value.Within(61*one, w.Lantern.Pos.Value) {
		t.Errorf("a friend joins with %v light at %v", friend.Light, friend.Pos.Value)
	}
}
