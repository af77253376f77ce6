package netplay_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/memnet"
	"github.com/escapement/escapement/internal/netplay"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/sim"
)

const (
	jump   input.Action = "jump"
	slow   input.Action = "slow"
	fast   input.Action = "fast"
	rewind input.Action = "rewind"
	shop   input.Action = "shop"
	fight  input.Action = "fight"

	buy sim.Command[int32] = "buy"
)

func actions() []input.Action {
	return []input.Action{jump, slow, fast, rewind, shop, fight, input.Move.Left(), input.Move.Right(), input.Move.Up(), input.Move.Down()}
}

type world struct {
	Players [input.MaxPlayers]struct {
		Present       bool
		Pos           fixed.Vec
		Jumps, Bought int32
	}
	Battle  bool
	Luck    int32
	Rewinds int32
}

type jumped struct{ Player int }

func rules() sim.Rules[world] {
	return sim.Rules[world]{
		Name: "test", Version: 1, History: 2 * time.Second, Step: step,
		Rewound: func(past, present *world) { past.Rewinds = present.Rewinds + 1 },
		Apply: func(w *world, t *sim.Tick) {
			for player, n := range buy.ReceivedFrom(t) {
				w.Players[player].Bought += n
			}
		},
	}
}

func step(w *world, t *sim.Tick) {
	w.Luck += int32(t.Rand.IntN(10))
	for i := range w.Players {
		p, in := &w.Players[i], t.Input(i)
		p.Present, p.Pos = t.Present(i), p.Pos.Add(in.Stick(input.Move))
		if in.Pressed(jump) {
			p.Jumps++
			sim.Emit(t, jumped{i})
		}
		if in.Held(slow) {
			t.SetSpeed(fixed.One / 4)
		} else if in.Held(fast) {
			t.SetSpeed(fixed.One * 5 / 2)
		}
		if in.Pressed(rewind) {
			t.Rewind(40)
		}
		if in.Pressed(shop) {
			t.Signal("Shop")
		}
		w.Battle = w.Battle != in.Pressed(fight)
	}
}

// A table is some machines on one network, whose clock turns by a step in each frame.
type table struct {
	tb         testing.TB
	now        time.Duration
	net        *memnet.Network
	config     online.Config
	rules      sim.Rules[world]
	machines   []*machine
	unrecorded bool
}

type machine struct {
	*table
	*netplay.Session
	wire     *memnet.Machine
	hosting  bool
	match    *netplay.Match[world]
	recorder *sim.Recorder
	due      float64

	in               sim.Input
	answers, waiting int64
	shown            sim.Snapshot[world]
	result           netplay.Result
	notices          []netplay.Notice
	heard            [input.MaxPlayers]int32
	signals          int
	gone, returned   bool
	loading          bool // it keeps its session alive, but begins no game
}

func newTable(tb testing.TB, seed uint64, c online.Conditions) *table {
	t := &table{tb: tb, config: online.Config{Players: 4}, rules: rules()}
	t.net = memnet.New(t.clock, seed)
	t.net.Set(c)
	tb.Cleanup(t.close)
	return t
}

func (t *table) clock() time.Duration { return t.now }

func (t *table) close() {
	for _, m := range t.machines {
		m.leave()
	}
}

// add opens a session. The first is the host's.
func (t *table) add(change ...func(*netplay.Options)) *machine {
	m := &machine{table: t, wire: t.net.Machine(), hosting: len(t.machines) == 0}
	identity, err := t.rules.Identity(nil)
	must(t.tb, err)
	options := netplay.Options{
		Host: m.hosting, Place: online.Place{Address: "here"}, Identity: identity, Token: uint64(len(t.machines)), Actions: actions(), Now: t.clock,
	}
	for _, apply := range change {
		apply(&options)
	}
	config := t.config
	config.Transport = m.wire
	m.Session = netplay.Open(config, options)
	if !t.unrecorded {
		m.recorder = sim.NewRecorder(nil)
	}
	t.machines = append(t.machines, m)
	return m
}

// start has so many machines meet, and play for a second.
func (t *table) start(machines int) []*machine {
	for range machines {
		t.add()
	}
	t.run(60)
	t.machines[0].begin()
	t.run(90)
	return t.machines
}

func (m *machine) begin() {
	run, err := sim.Start(m.rules, sim.Options{Seed: 7, Recorder: m.recorder, Workers: 1})
	must(m.tb, err)
	m.use(netplay.Start(m.Session, run))
}

func (m *machine) use(match *netplay.Match[world]) {
	m.match = match
	match.Screen = func(w *world) string {
		if w.Battle {
			return "Battle"
		}
		return ""
	}
}

func (m *machine) endMatch() {
	if m.match != nil {
		m.match.Close()
		m.match.Run().Close()
		m.match = nil
	}
}

func (m *machine) leave() {
	if !m.gone {
		m.endMatch()
		m.Close()
	}
	m.gone = true
}

func (t *table) run(frames int) {
	for range frames {
		for _, m := range t.machines {
			t.now += time.Second / 60 / time.Duration(len(t.machines)) // so that the machines are out of phase
			m.frame()
		}
	}
}

func (m *machine) frame() {
	if m.gone {
		return
	}
	if m.Status().NewGame && !m.loading {
		m.endMatch()
		match, err := netplay.Join(m.Session, m.rules, sim.Options{Recorder: m.recorder, Workers: 1})
		must(m.tb, err)
		m.use(match)
	}
	if m.match == nil {
		m.Pump()
	}
	for m.due++; m.match != nil && m.due >= 1; m.due -= 1 / m.result.Rate {
		m.result = *m.match.Step(&m.in, &m.answers, false)
		if m.result.Changed {
			m.match.Snapshot(&m.shown)
		}
		for _, e := range m.result.Events.All() {
			event, _ := sim.As[jumped](e)
			m.heard[event.Player]++
		}
		if m.result.Signal.Signal != "" {
			m.waiting = m.result.Unanswered
			m.signals++
		}
	}
	m.due = min(m.due, 1)
	m.notices = m.Notices(m.notices)
}

func (m *machine) tap(action input.Action) {
	m.in.Players[0].Hold(action, true)
	m.in.Players[0].Hold(action, false)
}

func (m *machine) confirmed() *world { return m.match.Run().World() }

func (m *machine) noticesOf(kind netplay.NoticeKind) (found []netplay.Notice) {
	for _, n := range m.notices {
		if n.Kind == kind {
			found = append(found, n)
		}
	}
	return found
}

// agree pauses the game, and fails unless every machine then has the host's world.
func (t *table) agree() {
	t.tb.Helper()
	host := t.machines[0]
	host.SetPaused(true)
	t.run(60)
	for i, m := range t.machines {
		if !m.gone && (m.match == nil || m.match.Run().Hash() != host.match.Run().Hash() || m.shown.Hash() != host.match.Run().Hash()) {
			t.tb.Fatalf("machine %d has %+v, and the host %+v", i, m.Status(), host.Status())
		}
	}
	host.SetPaused(false)
}

func badNetwork() online.Conditions {
	return online.Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func endedBy(tb testing.TB, m *machine, want netplay.Reason) {
	tb.Helper()
	if err := m.Status().Err; !errors.Is(err, want) {
		tb.Errorf("the session's error is %v, want %v", err, want)
	}
}

// verify plays a machine's replay, which must end in its confirmed world.
func verify(t *testing.T, m *machine) {
	t.Helper()
	var file bytes.Buffer
	must(t, m.recorder.WriteSegment(&file))
	replay, err := sim.OpenReplay(m.rules, &file, sim.Options{Workers: 1})
	must(t, err)
	defer replay.Run().Close()
	for !replay.Done() {
		_, err := replay.Step()
		must(t, err)
	}
	equal(t, "the replay's hash", replay.Run().Hash(), m.match.Run().Hash())
}
