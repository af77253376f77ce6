package sim_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

func TestAWaitingCommandIsSavedAndReachesOneTick(t *testing.T) {
	saved := start(t, ledgerRules(), sim.Options{})
	buy.Send(saved, "boots")
	var bag []string
	file, final := record(t, ledgerRules(), sim.Options{}, 5, func(run *sim.Run[ledger], in *sim.Input) {
		if bag = run.World().Bag; run.Tick() == 0 {
			if err := run.Load(saved.Save(nil)); err != nil {
				t.Fatal(err)
			}
			buy.Send(in, "hat")
		}
	})
	if bag[0] != "boots" || slices.Contains(bag[1:], "boots") || !slices.Contains(bag, "hat") {
		t.Errorf("bought %v", bag)
	}
	if replay, err := play(t, ledgerRules(), file, sim.Options{}); err != nil || replay.Run().Hash() != final {
		t.Errorf("the replay differs: %v", err)
	}
}

func TestAWaitingCommandWhoseTypeChangedIsNotMisread(t *testing.T) {
	type purse struct{ Paid []fixed.Num }
	rules := sim.Rules[purse]{Step: func(w *purse, t *sim.Tick) {
		w.Paid = slices.AppendSeq(w.Paid, sim.Command[fixed.Num]("pay").Received(t))
	}}
	before, after := start(t, rules, sim.Options{}), start(t, rules, sim.Options{})
	sim.Command[int64]("pay").Send(before, 20)
	for _, from := range []*sim.Run[purse]{before, after} { // the second time, it has been through a load
		if err := after.Load(from.Save(nil)); err != nil {
			t.Fatal(err)
		}
	}
	var reused sim.Input
	after.Step(&reused)
	after.Step(&reused)
	if fmt.Sprint(after.World().Paid) != "[20]" {
		t.Errorf("paid %v", after.World().Paid)
	}
}

func TestLargeWorldsAndCommandsLoadRewindAndReplay(t *testing.T) {
	type chunk struct {
		Seed  uint64
		Light [4096]byte `sim:"-"`
	}
	type land struct {
		Chunks  []chunk
		Painted int32
	}
	const paint sim.Command[[]byte] = "paint"
	rules := sim.Rules[land]{
		History: time.Second,
		Init:    func(w *land, _ *sim.Tick) { w.Chunks = make([]chunk, 10_000) },
		Step: func(w *land, t *sim.Tick) {
			for pixels := range paint.Received(t) {
				w.Painted += int32(len(pixels))
			}
			if t.N == 3 {
				t.Rewind(2)
			}
		},
	}
	file, _ := record(t, rules, sim.Options{}, 3, func(run *sim.Run[land], in *sim.Input) {
		if run.Tick() == 0 {
			if err := run.Load(run.Save(nil)); err != nil {
				t.Fatal(err)
			}
			paint.Send(in, make([]byte, 17<<20))
		}
	})
	replay, err := play(t, rules, file, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if w := replay.Run().World(); replay.Run().Tick() != 1 || w.Painted != 17<<20 || len(w.Chunks) != 10_000 {
		t.Errorf("tick %d, %d painted, %d chunks", replay.Run().Tick(), w.Painted, len(w.Chunks))
	}
}

func TestACommandPastALimitIsRefusedWhenItIsSent(t *testing.T) {
	type nest []nest
	var deep nest
	for range 20_001 {
		deep = nest{deep}
	}
	defer func() {
		wantError(t, fmt.Errorf("%v", recover()), `"dig" cannot be sent: it is nested deeper than the limit`)
	}()
	sim.Command[nest]("dig").Send(new(sim.Input), deep)
}

func TestARecordingPastALimitEndsThereAndSaysSo(t *testing.T) {
	var file bytes.Buffer
	recorder := sim.NewRecorder(&file)
	run := start(t, ledgerRules(), sim.Options{Recorder: recorder})
	idle(run, 5)
	var in sim.Input
	in.Players[0].Hold(input.Action(strings.Repeat("a", 1025)), true)
	run.Step(&in)
	idle(run, 5)
	wantError(t, recorder.Close(), "an action's name has a size of 1025, and the limit is 1024")
	if replay, err := play(t, ledgerRules(), file.Bytes(), sim.Options{}); err != nil || replay.Run().Tick() != 5 {
		t.Errorf("what was recorded does not play to tick 5: %v", err)
	}
}

func TestOnlyARewindThatTheBudgetCutsShortIsLogged(t *testing.T) {
	type big struct{ Cells [10_000]byte }
	for budget, want := range map[int]int{35_000: 1, 1 << 20: 0} {
		var log strings.Builder
		run := start(t, sim.Rules[big]{History: 2 * time.Second, HistoryBytes: budget, Step: func(_ *big, t *sim.Tick) {
			if t.N == 300 {
				t.Rewind(200)
			}
		}}, sim.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
		if idle(run, 300); strings.Count(log.String(), "HistoryBytes") != want {
			t.Errorf("with %d bytes the log is %q", budget, &log)
		}
	}
}

// The bubble fails if a goroutine is left in it.
func TestAPanicInInitLeavesNoWorkerBehind(t *testing.T) {
	rules := ledgerRules()
	file, _ := record(t, rules, sim.Options{}, 1, func(*sim.Run[ledger], *sim.Input) {})
	rules.Init = func(*ledger, *sim.Tick) { panic("no level") }
	for _, begin := range []func(){
		func() { _, _ = sim.Start(rules, sim.Options{Workers: 4}) },
		func() { _, _ = sim.OpenReplay(rules, bytes.NewReader(file), sim.Options{Workers: 4}) },
	} {
		synctest.Test(t, func(t *testing.T) {
			defer func() { wantError(t, fmt.Errorf("%v", recover()), "no level") }()
			begin()
		})
	}
}

// BenchmarkLargeWorld saves a world of 270 MiB, loads it, and plays the replay of that.
func BenchmarkLargeWorld(b *testing.B) {
	type land struct{ Cells []byte }
	rules := sim.Rules[land]{Step: func(w *land, _ *sim.Tick) { w.Cells[0]++ }}
	saved := start(b, rules, sim.Options{})
	saved.World().Cells = make([]byte, 270<<20)
	for b.Loop() {
		file, final := record(b, rules, sim.Options{}, 1, func(run *sim.Run[land], _ *sim.Input) {
			if err := run.Load(saved.Save(nil)); err != nil {
				b.Fatal(err)
			}
		})
		if replay, err := play(b, rules, file, sim.Options{}); err != nil || replay.Run().Hash() != final {
			b.Fatalf("the replay differs: %v", err)
		}
	}
}
