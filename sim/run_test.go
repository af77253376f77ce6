package sim_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// A ledger is a world that all of a tick's input leaves a mark on.
type ledger struct {
	At            fixed.Vec
	Jumps, Spent  int32
	Luck, Rewinds uint64
	Bag           []string
}

const (
	jump input.Action        = "jump"
	undo input.Action        = "undo"
	buy  sim.Command[string] = "buy"
)

type jumped struct{ Count int32 }

func ledgerRules() sim.Rules[ledger] {
	return sim.Rules[ledger]{
		Name: "ledger", Version: 2, History: 2 * time.Second,
		Init: func(w *ledger, t *sim.Tick) { w.Luck = t.Rand.Uint64() },
		Step: func(w *ledger, t *sim.Tick) {
			for player := range 2 {
				in := t.Input(player)
				w.At = w.At.Add(in.Stick(input.Move).Scale(t.DT)).Add(in.Pointer)
				w.Jumps += int32(in.Button(jump).Presses)
				w.Spent += int32(in.Button(jump).Releases)
			}
			if t.Input(0).Pressed(jump) {
				sim.Emit(t, jumped{w.Jumps})
			}
			w.Luck ^= t.Rand.Uint64()
			w.Bag = slices.AppendSeq(w.Bag, buy.Received(t))
			if t.Input(0).Pressed(undo) {
				t.Rewind(40)
			}
		},
		Rewound: func(past, present *ledger) { past.Rewinds = present.Rewinds + 1 },
	}
}

func start[W any](t testing.TB, rules sim.Rules[W], options sim.Options) *sim.Run[W] {
	t.Helper()
	run, err := sim.Start(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run
}

func idle[W any](run *sim.Run[W], ticks int) {
	for range ticks {
		run.Step(new(sim.Input))
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func Example() {
	type World struct{ X fixed.Num }
	rules := sim.Rules[World]{Hz: 64, Step: func(w *World, t *sim.Tick) {
		w.X += t.Input(0).Stick(input.Move).X.Mul(t.DT.Times(200))
	}}
	run, err := sim.Start(rules, sim.Options{})
	if err != nil {
		panic(err)
	}
	defer run.Close()

	var in sim.Input
	in.Players[0].Hold(input.Move.Right(), true)
	for range 32 {
		run.Step(&in)
		in.Settle()
	}
	fmt.Println(run.World().X, "after", run.Time())
	// Output: 100 after 500ms
}

// The seed is that of the published test vector of SplitMix64, whose fourth and
// fifth values are 0.249 and 0.889 of 2^64.
func TestRandNeverChanges(t *testing.T) {
	r := sim.NewRand(1234567)
	got := fmt.Sprint(r.Uint64(), r.Uint64(), r.Uint64(), r.IntN(1000), r.Between(0, 1000*fixed.One).Floor(), r.IntN(0))
	if want := "6457827717110365317 3203168211198807973 9817491932198370423 249 889 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNothingIsDrawnInBetweenAJump(t *testing.T) {
	at := fixed.Int[int]
	walker := sim.At(at(10))
	walker.Set(at(11))
	for name, test := range map[string]struct {
		prev   sim.Smooth[fixed.Num]
		change func(*sim.Smooth[fixed.Num])
		want   int
	}{
		"a move":              {walker, func(s *sim.Smooth[fixed.Num]) { s.Set(at(13)) }, 12},
		"a spawn":             {sim.Smooth[fixed.Num]{}, func(s *sim.Smooth[fixed.Num]) { s.Set(at(500)) }, 500},
		"a teleport":          {sim.At(at(500)), func(s *sim.Smooth[fixed.Num]) { s.Teleport(at(900)) }, 900},
		"a teleport home":     {walker, func(s *sim.Smooth[fixed.Num]) { s.Teleport(at(10)); s.Set(at(30)) }, 30},
		"a reused slot":       {walker, func(s *sim.Smooth[fixed.Num]) { *s = sim.At(at(70)); s.Set(at(71)) }, 71},
		"a reuse at one spot": {walker, func(s *sim.Smooth[fixed.Num]) { *s = sim.At(at(10)) }, 10},
	} {
		cur := test.prev
		test.change(&cur)
		if got := sim.Blend(test.prev, cur, 0.5); got != at(test.want) {
			t.Errorf("%s is drawn at %v, want %d", name, got, test.want)
		}
	}
}

func TestACommandReachesOneTickAndNoPartialStep(t *testing.T) {
	run := start(t, ledgerRules(), sim.Options{})
	var in sim.Input
	buy.Send(&in, "boots")
	sim.Command[int32]("sell").Send(&in, 4)
	buy.Send(&in, "hat")

	var before sim.Snapshot[ledger]
	run.Snapshot(&before)
	if bag := run.Preview().Step(&before, &in, 0.5).Bag; len(bag) != 0 {
		t.Errorf("a partial step bought %v", bag)
	}
	run.Step(&in)
	in.Settle()
	run.Step(&in)
	if bag := run.World().Bag; !slices.Equal(bag, []string{"boots", "hat"}) {
		t.Errorf("bought %v", bag)
	}
}

func TestEventsAndCommandsAllocateNothing(t *testing.T) {
	const aim sim.Command[fixed.Vec] = "aim"
	run := start(t, sim.Rules[ledger]{History: time.Second, Step: func(w *ledger, t *sim.Tick) {
		for at := range aim.Received(t) {
			w.At = at
			sim.Emit(t, jumped{1})
		}
	}}, sim.Options{Recorder: sim.NewRecorder(nil)})
	in, heard := new(sim.Input), 0
	step := func() {
		aim.Send(in, fixed.V(1, 2))
		in.Players[0].Hold(jump, heard%2 == 0)
		heard += len(run.Step(in).Events.All())
		in.Settle()
	}
	for range 200 {
		step()
	}
	if allocs := testing.AllocsPerRun(100, step); allocs != 0 || heard != 301 || run.World().At != fixed.V(1, 2) {
		t.Errorf("%v allocations a tick, %d events, at %v", allocs, heard, run.World().At)
	}
}

func TestRewindReturnsToAnyRecentTick(t *testing.T) {
	rules := ledgerRules()
	rules.Rewound = nil
	run, player := start(t, rules, sim.Options{}), newMasher(1)
	hashes := []uint64{run.Hash()}
	for range 300 {
		run.Step(player.next())
		hashes = append(hashes, run.Hash())
	}
	if oldest := run.Oldest(); oldest > 180 || oldest < 165 {
		t.Errorf("two seconds of history reach back to tick %d of 300", oldest)
	}
	wantError(t, run.RewindTo(100), "the history holds ticks")
	for tick := int64(299); tick >= 180; tick -= 7 {
		if err := run.RewindTo(tick); err != nil || run.Tick() != tick || run.Hash() != hashes[tick] {
			t.Fatalf("rewinding to %d: %v, at tick %d", tick, err, run.Tick())
		}
	}
}

func TestRewoundKeepsWhatMustNotBeRefunded(t *testing.T) {
	run := start(t, ledgerRules(), sim.Options{})
	idle(run, 99)
	var in sim.Input
	in.Players[0].Hold(undo, true)
	first, second := run.Step(&in), run.Step(&in)
	if !first.Jumped || !second.Jumped || run.Tick() != 21 || run.World().Rewinds != 2 {
		t.Errorf("at tick %d with %d rewinds, want 21 and 2", run.Tick(), run.World().Rewinds)
	}
}

func TestHistoryStaysWithinItsBudget(t *testing.T) {
	type big struct{ Cells [10_000]byte }
	run := start(t, sim.Rules[big]{Step: func(*big, *sim.Tick) {}, History: time.Hour, HistoryBytes: 35_000}, sim.Options{})
	idle(run, 150)
	if run.Oldest() != 120 {
		t.Errorf("three keyframes, 15 ticks apart, reach back to tick %d", run.Oldest())
	}
}

func TestALoadedGameGoesOnAsTheSavedOneDoes(t *testing.T) {
	saved, loaded := start(t, ledgerRules(), sim.Options{Seed: 1}), start(t, ledgerRules(), sim.Options{Seed: 2})
	idle(saved, 50)
	if err := loaded.Load(saved.Save(nil)); err != nil {
		t.Fatal(err)
	}
	idle(saved, 10)
	idle(loaded, 10)
	if loaded.Tick() != 60 || loaded.Time() != time.Second || loaded.Hash() != saved.Hash() {
		t.Errorf("tick %d, time %v, world %v; want %v", loaded.Tick(), loaded.Time(), loaded.World(), saved.World())
	}
}

func TestMigrateReadsWhatChangedItsMeaning(t *testing.T) {
	type first struct {
		Spent string
		Jumps int8
	}
	old := start(t, sim.Rules[first]{Name: "ledger", Version: 1, Step: func(w *first, _ *sim.Tick) { *w = first{"three", 4} }}, sim.Options{})
	idle(old, 1)

	rules := ledgerRules()
	wantError(t, start(t, rules, sim.Options{}).Load(old.Save(nil)), "ledger.Spent was saved as something")
	rules.Migrate = func(w *ledger, save sim.OldSave) error {
		was, err := sim.Old[first](save)
		if err == nil {
			w.Spent = int32(len(was.Spent))
		}
		return err
	}
	run := start(t, rules, sim.Options{})
	if err := run.Load(old.Save(nil)); err != nil || run.World().Spent != 5 || run.World().Jumps != 4 {
		t.Errorf("got %+v, %v", run.World(), err)
	}
}

func TestABadSaveIsRefusedAndChangesNothing(t *testing.T) {
	saveOf := func(change func(*sim.Rules[ledger])) []byte {
		rules := ledgerRules()
		change(&rules)
		return start(t, rules, sim.Options{}).Save(nil)
	}
	run := start(t, ledgerRules(), sim.Options{Seed: 9})
	before, good := run.Hash(), run.Save(nil)
	wantError(t, run.Load(saveOf(func(r *sim.Rules[ledger]) { r.Name = "chess" })), `of "chess", not of "ledger"`)
	wantError(t, run.Load(saveOf(func(r *sim.Rules[ledger]) { r.Version = 3 })), "newer version")
	wantError(t, run.Load([]byte("hello")), "not a saved game")
	for cut := range good {
		wantError(t, run.Load(good[:cut]), "save")
	}
	if run.Hash() != before {
		t.Error("the world changed")
	}
}

func TestLevelDataIsReadOnceAndGuardsReplays(t *testing.T) {
	level := sim.Level[[]byte](func(files fs.FS) (*[]byte, error) {
		data, err := fs.ReadFile(files, "level.txt")
		return &data, err
	})
	rules := sim.Rules[ledger]{Level: level, Step: func(w *ledger, t *sim.Tick) { w.Jumps = int32((*level.Of(t))[0]) }}
	files := func(text string) fs.FS { return fstest.MapFS{"level.txt": {Data: []byte(text)}} }

	file, final := record(t, rules, sim.Options{Files: files("a\nb")}, 5, func(*sim.Run[ledger], *sim.Input) {})
	replay, err := play(t, rules, file, sim.Options{Files: files("a\r\nb")})
	if err != nil || replay.Run().Hash() != final || replay.Run().World().Jumps != 'a' {
		t.Errorf("with other line ends: %v", err)
	}
	_, err = play(t, rules, file, sim.Options{Files: files("a\nc")})
	wantError(t, err, "other level data")
	_, err = sim.Start(rules, sim.Options{})
	wantError(t, err, "level.txt")
}
