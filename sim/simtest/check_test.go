package simtest_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

type world struct {
	At    fixed.Vec
	Marks []int64
	Cache int64 `sim:"-"`
}

const undo input.Action = "undo"

func walk(w *world, t *sim.Tick) {
	w.At = w.At.Add(t.Input(0).Stick(input.Move).Scale(t.DT))
	if t.Whole {
		w.Marks = append(w.Marks, int64(t.Rand.IntN(100)))
	}
	if t.Input(0).Pressed(undo) {
		t.Rewind(9)
		t.Signal("Undone")
	}
}

func TestSoundRulesPass(t *testing.T) {
	rules := sim.Rules[world]{Step: walk, History: time.Second}
	simtest.Check(t, rules, simtest.Options[world]{Actions: []input.Action{undo}})
}

func TestFaultsAreFoundWithTheirTickAndField(t *testing.T) {
	var global, previews, lastTick int64
	table := map[int64]bool{}
	for i := range int64(50) {
		table[i] = true
	}
	faults := map[string]struct {
		fault func(*world, *sim.Tick)
		want  string
	}{
		"a global variable": {func(w *world, t *sim.Tick) {
			if t.N >= 5 {
				global++
				w.Marks[0] = global
			}
		}, `played twice: tick 5 differs at world.Marks\[0\]: 1 and 2`},
		"the wall clock": {func(w *world, t *sim.Tick) {
			if t.N == 40 {
				w.At.Y = fixed.Int(time.Now().Hour())
			}
		}, `played twice: tick 40 differs at world.At.Y`},
		"the order of a map": {func(w *world, _ *sim.Tick) {
			for key := range table {
				w.Marks[0] = w.Marks[0]*31 + key
			}
		}, `played twice: tick \d+ differs at world.Marks\[0\]`},
		"state kept in scratch": {func(w *world, _ *sim.Tick) {
			w.Cache++
			w.At.X = fixed.Int(w.Cache)
		}, `saved and loaded: tick 8 differs at world.At.X: 8 and 1`},
		"a tick that cannot be run again": {func(w *world, t *sim.Tick) {
			if t.N > 1 && t.N < lastTick {
				w.At.X = fixed.One
			}
			lastTick = t.N
		}, `rolled back on every tick: tick 2 differs at world.At.X`},
		"a partial step that leaks": {func(w *world, t *sim.Tick) {
			if !t.Whole {
				previews++
			} else if previews > 0 {
				previews, w.At.X = 0, fixed.One
			}
		}, `in the partial loop at 25 fps: tick \d+ differs at world.At.X`},
	}
	for name, test := range faults {
		t.Run(name, func(t *testing.T) {
			rules := sim.Rules[world]{Step: func(w *world, t *sim.Tick) { walk(w, t); test.fault(w, t) }}
			err := simtest.Find(t, rules, simtest.Options[world]{})
			if err == nil || !regexp.MustCompile(test.want).MatchString(err.Error()) {
				t.Errorf("got %v, want %s", err, test.want)
			}
		})
	}
}
