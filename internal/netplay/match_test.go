package netplay_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/netplay"
	"github.com/escapement/escapement/internal/testkit/allocs"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/sim"
)

func TestOwnPressShowsInTheThirdStepAndIsHeardOnceByEveryone(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	machines := table.start(4)
	for round := range int32(100) {
		for _, m := range machines {
			m.tap(jump)
		}
		table.run(3)
		for _, m := range machines {
			if seat := m.Status().You.Seats[0]; m.shown.World().Players[seat].Jumps != round+1 {
				if table.run(1); m.shown.World().Players[seat].Jumps != round+1 { // the clock's correction may put a step in the next frame
					t.Fatalf("player %d's jump %d is not shown", seat, round+1)
				}
			}
		}
		table.run(7)
	}
	table.agree()
	for _, m := range machines {
		equal(t, "the jumps heard", m.heard, [4]int32{100, 100, 100, 100})
	}
}

func TestLockstepShowsOnlyConfirmedWorlds(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	table.config.Lockstep = true
	guest := table.start(2)[1]
	guest.tap(jump)
	before := guest.shown.Tick()
	for range 600 {
		table.run(1)
		equal(t, "the shown world", guest.shown.Hash(), guest.match.Run().Hash())
	}
	equal(t, "the jumps", guest.confirmed().Players[1].Jumps, 1)
	if ticks := guest.shown.Tick() - before; ticks < 594 || ticks > 606 {
		t.Errorf("%d ticks ran in 600 frames", ticks)
	}
}

func TestTheFirstTickHasEveryoneFromTheLobby(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	present := -1
	table.rules.Step = func(_ *world, tick *sim.Tick) {
		if tick.N == 1 && present < 0 {
			present = 0
			for player := 0; player < input.MaxPlayers && tick.Present(player); player++ {
				present++
			}
		}
	}
	table.start(3)
	equal(t, "the players in tick 1", present, 3)
}

func TestANewGameWaitsTenSecondsForAGuestWhoIsLoading(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	host, guest := table.add(), table.add()
	table.run(60)
	guest.loading = true
	host.begin()
	table.run(9 * 60)
	equal(t, "the tick after 9 s", host.match.Run().Tick(), 0)
	table.run(2 * 60)
	equal(t, "who plays after 11 s", [2]bool{host.confirmed().Players[0].Present, host.confirmed().Players[1].Present}, [2]bool{true, false})
	guest.loading = false
	table.run(2 * 60)
	equal(t, "the guest plays once it has loaded", host.confirmed().Players[1].Present, true)
	table.agree()
}

func TestTheRulesSpeedIsKept(t *testing.T) {
	for action, want := range map[input.Action]int64{slow: 60, fast: 600} {
		table := newTable(t, 1, badNetwork())
		machines := table.start(2)
		machines[1].in.Players[0].Hold(action, true)
		table.run(30)
		before := machines[0].match.Run().Tick()
		table.run(240)
		equal(t, "the ticks in 4 s", machines[0].match.Run().Tick()-before, want)
	}
}

func TestASignalStopsEveryoneUntilTheFirstAnswer(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	machines := table.start(3)
	machines[1].tap(shop)
	table.run(60)
	stopped := machines[0].shown.Tick()
	for _, m := range machines {
		equal(t, "the signals", m.signals, 1)
		equal(t, "the tick", m.shown.Tick(), stopped)
	}
	buy.Send(&machines[2].in, 5)
	table.run(30)
	equal(t, "what is bought while time stands still", machines[1].shown.World().Players[2].Bought, 5)
	equal(t, "the tick", machines[1].shown.Tick(), stopped)

	for _, m := range machines[1:] {
		buy.Send(&m.in, 100)
		m.answers = m.waiting
	}
	table.run(30)
	w := machines[0].confirmed()
	equal(t, "what both answers bought", w.Players[1].Bought+w.Players[2].Bought, 105)
	equal(t, "going on", machines[0].shown.Tick() > stopped, true)
}

func TestAChangeOfScreenIsShownOnlyOnceConfirmed(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	guest := table.start(2)[1]
	guest.tap(fight)
	for range 30 {
		table.run(1)
		equal(t, "the shown battle", guest.shown.World().Battle, guest.confirmed().Battle)
	}
	equal(t, "the battle", guest.shown.World().Battle, true)
}

func TestAJoinerRewindsToBeforeItJoined(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	host := table.start(1)[0]
	host.tap(rewind)
	table.run(20)
	joiner := table.add()
	for joiner.match == nil {
		table.run(1)
	}
	joinedAt := joiner.match.Run().Tick()
	for range 3 {
		host.tap(rewind)
		table.run(2)
	}
	equal(t, "the host is before the join", host.match.Run().Tick() < joinedAt, true)
	table.agree()
	equal(t, "the desyncs", len(joiner.noticesOf(netplay.Desynced)), 0)
	verify(t, joiner)
}

func TestPlayIsLevelSoonAfterAnOutage(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	machines := table.start(3)
	host, guest := machines[0], machines[1]
	guest.in.Players[0].Hold(input.Move.Right(), true)
	table.run(30)
	guest.wire.Cut(true)
	table.run(120)
	stood := host.confirmed().Players[1].Pos
	guest.tap(jump)
	table.run(60)
	equal(t, "a lagging player's place", host.confirmed().Players[1].Pos, stood)
	equal(t, "the notices of lag", len(machines[2].noticesOf(netplay.Lagging)), 1)
	guest.wire.Cut(false)
	table.run(120)
	if lead := guest.shown.Tick() - host.shown.Tick(); lead < 0 || lead > 8 {
		t.Errorf("2 s later the guest is %d ticks ahead", lead)
	}
	equal(t, "the jump made in the outage", host.confirmed().Players[1].Jumps, 1)
	equal(t, "walking again", host.confirmed().Players[1].Pos.X > stood.X, true)
	table.agree()
}

func TestADesyncNamesItsStepAndFieldAndHeals(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	machines := table.start(3)
	guest := machines[2]
	guest.confirmed().Players[3].Jumps = 41
	tick := guest.match.Run().Tick() + 1
	table.run(60)
	notices := guest.noticesOf(netplay.Desynced)
	if len(notices) != 1 {
		t.Fatalf("the notices are %+v", notices)
	}
	desync := notices[0].Desync
	equal(t, "the tick", notices[0].Tick, tick)
	equal(t, "the field", desync.Field, "world.Players[3].Jumps: 41 and 0")
	equal(t, "both worlds and a replay", min(len(desync.Guest), len(desync.Host), len(desync.Replay)) > 0, true)
	equal(t, "the host's notice", machines[0].noticesOf(netplay.Desynced)[0].Step, notices[0].Step)
	table.agree()
	verify(t, guest)
}

func TestANewGameReachesGuestsWhoAreStillInTheOld(t *testing.T) {
	table := newTable(t, 1, badNetwork())
	machines := table.start(2)
	machines[1].tap(jump)
	machines[0].endMatch()
	table.run(30)
	machines[0].begin()
	table.run(60)
	equal(t, "the jumps of the old game", machines[1].confirmed().Players[1].Jumps, 0)
	table.agree()
}

func TestOnlyTheTitlesActionsAndSmallCommandsGetThrough(t *testing.T) {
	table := newTable(t, 1, online.Conditions{RoundTrip: time.Millisecond})
	var saw input.Actions
	table.rules.Step = func(_ *world, tick *sim.Tick) { saw = *tick.Input(1) }
	guest := table.start(2)[1]
	guest.in.Players[0].Set("cheat", input.Button{Held: true})
	guest.in.Players[0].Set(jump, input.Button{Held: true, Level: 255})
	sim.Command[string]("chat").Send(&guest.in, strings.Repeat("a", 9000))
	table.run(30)
	table.agree()
	equal(t, "the unknown action", saw.Held("cheat"), false)
	equal(t, "the level", saw.Button(jump).Level, input.FullLevel)
	equal(t, "the notices", len(guest.noticesOf(netplay.Unsent)), 1)
}

func TestAStepAllocatesNothing(t *testing.T) {
	equal(t, "the allocations in ten seconds", allocs.Count(func() func() { return warmPlay(t) }), 0)
}

// warmPlay returns a function that plays for ten seconds, on machines whose buffers have grown.
func warmPlay(t *testing.T) func() {
	table := newTable(t, 1, badNetwork())
	table.unrecorded = true // a replay in memory has to grow
	machines := table.start(4)
	frames := func() {
		for range 60 {
			for _, m := range machines {
				m.tap(jump)
				m.notices = m.notices[:0]
			}
			table.run(1)
		}
	}
	// Buffers grow at each longest run of lost packets so far, so outages come first.
	for _, m := range slices.Repeat(machines[1:], 3) {
		m.wire.Cut(true)
		frames()
		m.wire.Cut(false)
		for range 6 {
			frames()
		}
	}
	return func() {
		for range 10 {
			frames()
		}
	}
}
