package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/sim"
)

// A masher makes every kind of input.
type masher struct {
	rand sim.Rand
	in   sim.Input
}

func newMasher(seed uint64) *masher { return &masher{rand: sim.NewRand(seed)} }

func (m *masher) next() *sim.Input {
	m.in.Settle()
	player := &m.in.Players[m.rand.IntN(2)]
	switch m.rand.IntN(8) {
	case 0:
		player.Push(input.Move, fixed.Polar(m.rand.Between(0, fixed.One), m.rand.Angle()))
	case 1:
		for range m.rand.IntN(5) {
			player.Hold(jump, !player.Held(jump))
		}
	case 2:
		player.Pointer = fixed.Polar(300*fixed.One, m.rand.Angle())
	case 3:
		buy.Send(&m.in, fmt.Sprint(m.rand.IntN(9)))
	case 4:
		m.in.DT = time.Duration(m.rand.IntN(3)) * 7 * time.Millisecond
	case 5:
		player.Hold(input.Action(fmt.Sprint("spare", m.rand.IntN(100))), m.rand.IntN(4) == 0)
	}
	return &m.in
}

func record[W any](t testing.TB, rules sim.Rules[W], options sim.Options, ticks int, meddle func(*sim.Run[W], *sim.Input)) (file []byte, final uint64) {
	var out bytes.Buffer
	options.Recorder = sim.NewRecorder(&out)
	run, player := start(t, rules, options), newMasher(options.Seed)
	for range ticks {
		in := player.next()
		meddle(run, in)
		run.Step(in)
	}
	if err := options.Recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), run.Hash()
}

func plainRecording(t testing.TB) []byte {
	file, _ := record(t, ledgerRules(), sim.Options{Seed: 5}, 200, func(*sim.Run[ledger], *sim.Input) {})
	return file
}

func play[W any](t testing.TB, rules sim.Rules[W], file []byte, options sim.Options) (*sim.Replay[W], error) {
	replay, err := sim.OpenReplay(rules, bytes.NewReader(file), options)
	if err != nil {
		return nil, err
	}
	defer replay.Run().Close()
	for steps := 0; err == nil && !replay.Done() && steps < 10_000; steps++ {
		_, err = replay.Step()
	}
	t.Helper()
	return replay, err
}

func TestAReplayReproducesInputLoadsAndRewinds(t *testing.T) {
	for seed := range uint64(20) {
		var save []byte
		chance := sim.NewRand(seed + 100)
		file, final := record(t, ledgerRules(), sim.Options{Seed: seed}, 600, func(run *sim.Run[ledger], in *sim.Input) {
			var err error
			switch roll := chance.IntN(100); {
			case roll == 0:
				save = run.Save(nil)
			case roll == 1 && save != nil:
				err = run.Load(save)
			case roll == 2:
				err = run.RewindTo(max(run.Oldest(), run.Tick()-25))
			default:
				in.Players[0].Hold(undo, roll == 3)
			}
			if err != nil {
				t.Fatal(err)
			}
		})
		replay, err := play(t, ledgerRules(), file, sim.Options{})
		if err != nil || replay.CutShort() || replay.Run().Hash() != final {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestChangedRulesAreCaughtAtTheirTick(t *testing.T) {
	rules := ledgerRules()
	step := rules.Step
	rules.Step = func(w *ledger, t *sim.Tick) {
		if step(w, t); t.N == 77 {
			w.Spent++
		}
	}
	var divergence *sim.Divergence
	if _, err := play(t, rules, plainRecording(t), sim.Options{}); !errors.As(err, &divergence) || divergence.Tick != 77 {
		t.Errorf("got %v", err)
	}
}

func TestAReplayOfOtherRulesSaysWhich(t *testing.T) {
	file := plainRecording(t)
	for want, change := range map[string]func(*sim.Rules[ledger]){
		`another title: "ledger", not "chess"`:                      func(r *sim.Rules[ledger]) { r.Name = "chess" },
		`version 2 of the rules of "ledger", and this is version 3`: func(r *sim.Rules[ledger]) { r.Version = 3 },
		"and this is version 1":                                     func(r *sim.Rules[ledger]) { r.Version = 1 },
		"ticks at 60 Hz":                                            func(r *sim.Rules[ledger]) { r.Hz = 30 },
	} {
		rules := ledgerRules()
		change(&rules)
		_, err := play(t, rules, file, sim.Options{})
		wantError(t, err, want)
	}
}

func TestRulesCanKeepTheBehaviourOfAnOldReplay(t *testing.T) {
	rules := ledgerRules()
	step := rules.Step
	rules.Version, rules.OldestReplay = 3, 2
	rules.Step = func(w *ledger, t *sim.Tick) {
		if step(w, t); t.Version >= 3 {
			w.Spent++
		}
	}
	if replay, err := play(t, rules, plainRecording(t), sim.Options{}); err != nil || replay.Run().Tick() != 200 {
		t.Error(err)
	}
}

func TestAReplayCutAnywherePlaysUpToTheCut(t *testing.T) {
	file, reached := plainRecording(t), int64(0)
	for cut := 80; cut < len(file)-12; cut++ {
		replay, err := play(t, ledgerRules(), file[:cut], sim.Options{})
		if err != nil || !replay.CutShort() || replay.Run().Tick() < reached {
			t.Fatalf("cut at %d of %d bytes: %v", cut, len(file), err)
		}
		reached = replay.Run().Tick()
	}
	if reached != 200 {
		t.Errorf("without its last few bytes the replay reaches tick %d", reached)
	}
}

func TestDamageToAnyByteIsReportedAsDamage(t *testing.T) {
	file := plainRecording(t)
	for i := len("ESCREPLAY"); i < len(file); i++ {
		damaged := slices.Clone(file)
		damaged[i] ^= 0x10
		_, err := play(t, ledgerRules(), damaged, sim.Options{})
		wantError(t, err, "damaged")
	}
	_, err := play(t, ledgerRules(), []byte("not a replay at all"), sim.Options{})
	wantError(t, err, "not a replay")
}

func TestTheSegmentInMemoryReproducesAPanic(t *testing.T) {
	rules := sim.Rules[ledger]{Step: func(w *ledger, t *sim.Tick) {
		if w.Jumps += int32(t.Input(0).Button(jump).Presses); w.Jumps > 5 {
			panic(fmt.Sprint("tick ", t.N))
		}
	}}
	recorder := sim.NewRecorder(nil)
	var first, again *crash.Panic
	func() {
		defer crash.Catch(&first)
		for run, player := start(t, rules, sim.Options{Recorder: recorder}), newMasher(1); ; {
			run.Step(player.next())
		}
	}()
	var file bytes.Buffer
	if err := recorder.WriteSegment(&file); err != nil {
		t.Fatal(err)
	}
	func() {
		defer crash.Catch(&again)
		_, err := play(t, rules, file.Bytes(), sim.Options{})
		t.Errorf("the replay ended with %v", err)
	}()
	if again == nil || again.Message != first.Message {
		t.Errorf("got %v, want %s", again, first.Message)
	}
}
