package forest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
	"github.com/escapement/escapement/sim/simtest"
)

func start(t *testing.T, o Options, seed uint64) (*sim.Run[World], *World) {
	run, err := sim.Start(Rules(&o), sim.Options{Seed: seed, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run, run.World()
}

func TestTheForestIsDeterministic(t *testing.T) {
	simtest.Check(t, Rules(&Options{Entities: 1000}), simtest.Options[World]{Ticks: 100})
}

// The jobs split only a forest of this size into chunks.
func TestABigForestIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	var hashes []uint64
	for _, workers := range []int{1, 4} {
		run, err := sim.Start(Rules(&Options{Entities: 20_000}), sim.Options{Seed: 1, Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		defer run.Close()
		for range 10 {
			run.Step(new(sim.Input))
		}
		hashes = append(hashes, run.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestNothingDiesOutOrExplodes(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			run, w := start(t, Options{Entities: 1000}, seed)
			if w.Entities.Len() != 1000 {
				t.Fatalf("it starts with %d entities", w.Entities.Len())
			}
			founders := slices.Collect(w.Entities.All())
			var in sim.Input
			for range 8 * 60 * Hz {
				run.Step(&in)
				if p, r, f := w.Plants.Len(), w.Rabbits.Len(), w.Foxes.Len(); p < 700 || p > 1000 || r < 50 || r > 200 || f < 5 || f > 30 {
					t.Fatalf("%d plants, %d rabbits and %d foxes after %v", p, r, f, run.Time())
				}
			}
			// The balance must come from births and deaths, and not from standing still.
			if left := slices.DeleteFunc(founders, func(e ecs.Entity) bool { return !w.Entities.Alive(e) }); len(left) > 10 {
				t.Errorf("%d of the first generation are still alive", len(left))
			}
		})
	}
}

func TestFarPlantsStepEveryFifthTick(t *testing.T) {
	for _, naive := range []bool{false, true} {
		run, w := start(t, Options{Entities: 1000, Naive: naive}, 1)
		steps := map[ecs.Entity]int{}
		for range 10 {
			var before sim.Snapshot[World]
			run.Snapshot(&before)
			run.Step(new(sim.Input))
			for e, p := range before.World().Plants.All() {
				if now := w.Plants.Get(e); now != nil && now.Growth != p.Growth {
					steps[e]++
				}
			}
		}
		checked := map[int]int{}
		for e, p := range w.Plants.All() {
			if p.Shape.Kind == Flower || p.Shape.Stage == 0 { // these may have been grazed, or be new
				continue
			}
			want := 2
			if naive || w.Center(int(p.Plot)).Within(Near, w.Visitor.Value) {
				want = 10
			}
			if checked[want]++; steps[e] != want {
				t.Fatalf("naive %v: plant %v stepped %d times in 10 ticks, want %d", naive, e, steps[e], want)
			}
		}
		if checked[10] == 0 || !naive && checked[2] == 0 {
			t.Errorf("naive %v: checked %v", naive, checked)
		}
	}
}

func TestFarTreesGrowAsFastAsNearOnes(t *testing.T) {
	run, w := start(t, Options{Entities: 1000}, 1)
	naiveRun, naive := start(t, Options{Entities: 1000, Naive: true}, 1)
	founders := slices.Clone(w.Plants.Entities())
	for range 20 * Hz {
		run.Step(new(sim.Input))
		naiveRun.Step(new(sim.Input))
	}
	trees := 0
	for _, e := range founders {
		if a, b := w.Plants.Get(e), naive.Plants.Get(e); a != nil && b != nil && a.Shape.Kind != Flower {
			// In 20 s a tree gains over a stage. One that is four ticks behind lacks under 0.05.
			if trees++; (a.Growth - b.Growth).Abs() > fixed.One/20 {
				t.Fatalf("a tree has grown to %v, and to %v when stepped in every tick", a.Growth, b.Growth)
			}
		}
	}
	if trees < 50 {
		t.Errorf("only %d trees were compared", trees)
	}
}

func TestAShowerWetsTheSoil(t *testing.T) {
	run, w := start(t, Options{Entities: 1000}, 1)
	for range 5 * Hz {
		run.Step(new(sim.Input))
	}
	// The shower began on row 22, and has not been near row 0.
	gain := func(row int32) fixed.Num { return w.Soil.Water[row*w.Side] - w.Soil.Spring[row*w.Side] }
	if wet, dry := gain(26), gain(0); wet <= 0 || dry > 0 {
		t.Errorf("the soil gained %v under the shower and %v away from it", wet, dry)
	}
}
