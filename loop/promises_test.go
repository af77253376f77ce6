package loop_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

// portalRules run the body to the right, and now and then teleport it 1,000
// further or raise a signal. It is never anywhere in the upper half of a thousand.
func portalRules() sim.Rules[track] {
	rules := trackRules(60)
	step := rules.Step
	rules.Step = func(w *track, t *sim.Tick) {
		step(w, t)
		if t.N%50 == 0 {
			w.X.Teleport(fixed.Int(t.N * 20))
		}
		if t.N%97 == 0 {
			t.Signal("Door")
		}
	}
	return rules
}

func TestThePromisesHoldWhateverTheFramesDo(t *testing.T) {
	fixedModes := slices.DeleteFunc(loop.Modes(), func(m loop.Mode) bool { return m == loop.Variable })
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				modes := fixedModes
				if seed%4 == 0 {
					modes = loop.Modes()
				}
				playAtRandom(t, sim.NewRand(seed), modes)
			})
		})
	}
}

func playAtRandom(t *testing.T, rand sim.Rand, modes []loop.Mode) {
	r := newRig(t, portalRules(), loop.Interpolate, nil)
	var seen []input.Button // by tick
	taps, signals := 0, 0
	frame := func(length time.Duration) {
		progress := r.frame(length)
		for _, e := range progress.Events {
			tick, _ := sim.As[ticked](e)
			if seen = append(seen, tick.Button); e.Tick != int64(len(seen)) {
				t.Fatalf("promise 3: event %d is of tick %d", len(seen), e.Tick)
			}
		}
		if progress.Signal.Signal != "" {
			signals++
			time.Sleep(100 * time.Millisecond)
			if tick := r.Stop().Tick(); tick != int64(97*signals) {
				t.Fatalf("promise 7: signal %d stopped the ticks at %d", signals, tick)
			}
		}
		if x := r.x(); int(x)%1000 > 400 {
			t.Fatalf("promise 4: drawn at %v in %v", x, r.policy.Mode)
		}
		v := r.View()
		v.Prev.Luck, v.Cur.Luck = 1, 2 // promise 3: drawing that writes must do no harm
	}

	for range 400 {
		length := time.Duration(1+rand.IntN(40_000)) * time.Microsecond
		switch rand.IntN(30) {
		case 0:
			length = time.Duration(rand.IntN(1500)) * time.Millisecond
		case 1:
			r.policy.Mode = modes[rand.IntN(len(modes))]
		case 2:
			r.game.SetSpeed([]float64{0.25, 1, 4}[rand.IntN(3)])
		case 3: // a pause, during which taps go to another state
			r.Stop()
			release := r.game.Hold()
			r.tap()
			r.devices.Freeze()
			r.wait(time.Second)
			release()
		case 4, 5, 6, 7, 8:
			for range 1 + rand.IntN(3) {
				r.tap()
				taps++
			}
		}
		frame(length)
	}
	for range 10 {
		frame(100 * time.Millisecond)
	}
	r.game.Hold()
	frame(time.Millisecond)

	run := r.Stop()
	if w := run.World(); int(w.Presses) != taps || int(w.Releases) != taps || signals != len(seen)/97 {
		t.Errorf("promises 2 and 7: of %d taps the ticks saw %+v; %d signals in %d ticks", taps, w, signals, len(seen))
	}
	if !slices.Contains(modes, loop.Variable) && run.Hash() != hashAfter(t, seen) {
		t.Error("promise 1: the same input, stepped plainly, gives another world")
	}
}

func hashAfter(t *testing.T, buttons []input.Button) uint64 {
	run, err := sim.Start(portalRules(), sim.Options{Seed: 7, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range buttons {
		var in sim.Input
		in.Players[0].Set(jump, b)
		run.Step(&in)
	}
	return run.Hash()
}

func TestAPressIsSeenByOneTickHoweverManyAFrameRuns(t *testing.T) {
	inModes(t, inlineModes, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(1), mode, nil)
		var presses []uint8
		for _, length := range []int{5, 15, 50} {
			if length != 15 {
				r.tap()
			}
			for _, e := range r.frame(time.Duration(length) * time.Millisecond).Events {
				tick, _ := sim.As[ticked](e)
				presses = append(presses, tick.Button.Presses)
			}
		}
		if !slices.Equal(presses, []uint8{1, 1, 0, 0}) {
			t.Errorf("the ticks saw %v presses", presses)
		}
	})
}

func TestTwoTapsInOneTickAreBothSeen(t *testing.T) {
	inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
		rules := trackRules(1)
		rules.Hz = 10
		r := newRig(t, rules, mode, nil)
		for range 2 {
			r.tap()
			r.frame(30 * time.Millisecond)
		}
		tick, _ := sim.As[ticked](r.frame(50 * time.Millisecond).Events[0])
		if want := (input.Button{Presses: 2, Releases: 2}); tick.Button != want {
			t.Errorf("got %+v", tick.Button)
		}
	})
}

func TestAPartialStepShowsAPressBeforeAnyTickHasUsedIt(t *testing.T) {
	inModes(t, []loop.Mode{loop.Partial, loop.ThreadedPartial}, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(1), mode, nil)
		r.tap()
		for range 10 {
			if r.frame(4 * time.Millisecond); r.View().Cur.Presses != 1 {
				t.Fatalf("after %d ticks %d presses are drawn", r.ticks, r.View().Cur.Presses)
			}
		}
	})
}

func TestAHeldGameCanBeSteppedByHand(t *testing.T) {
	inModes(t, loop.Modes(), func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(60), mode, nil)
		r.game.Hold()
		for range 3 {
			r.Step()
			r.frame(time.Second)
		}
		r.near("the tick count", float64(r.ticks), 3, 0)
		r.near("the body", r.x(), 2.5, 0.501)
	})
}

func TestAPanicInATickSurfacesInAdvance(t *testing.T) {
	inModes(t, loop.Modes(), func(t *testing.T, mode loop.Mode) {
		r := newRig(t, sim.Rules[track]{Step: func(*track, *sim.Tick) { panic("moth in the relay") }}, mode, nil)
		var caught *crash.Panic
		func() {
			defer crash.Catch(&caught)
			r.frame(period(30))
			r.frame(period(30))
		}()
		if caught == nil || caught.Message != "moth in the relay" || !strings.Contains(string(caught.Stack), "promises_test.go") {
			t.Errorf("caught %v", caught)
		}
	})
}

func TestAFrameAllocatesNothing(t *testing.T) {
	inModes(t, loop.Modes(), func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(60), mode, nil)
		frame := func() { r.tap(); r.frame(20 * time.Millisecond); r.View() }
		for range 20 {
			frame()
		}
		if allocs := testing.AllocsPerRun(100, frame); allocs != 0 {
			t.Errorf("%v allocations a frame", allocs)
		}
	})
}
