package jobs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/jobs"
)

type bird struct{ Pos, Vel fixed.Num }

type world struct {
	Birds      []bird
	Wind, Rain fixed.Num
}

type system = jobs.System[world]

type chirp struct{ Bird int }

func idle(*world, *sim.Tick) {}

func birds(w *world) int { return len(w.Birds) }

func flock(count, effort int) sim.Rules[world] {
	graph := jobs.Must(
		system{Name: "wind", Writes: []string{"Wind"}, Run: func(w *world, t *sim.Tick) { w.Wind = t.Rand.Angle() }},
		system{Name: "rain", Writes: []string{"Rain"}, Run: func(w *world, t *sim.Tick) { w.Rain += t.Rand.Angle() }},
		system{Name: "fly", Reads: []string{"Wind"}, Writes: []string{"Birds"}, Len: birds, Chunk: 100,
			Each: func(w *world, t *sim.Tick, from, to int) {
				for i := from; i < to; i++ {
					b := &w.Birds[i]
					for range effort {
						b.Vel = (b.Vel + w.Wind + t.Rand.Angle()).Sin()
					}
					b.Pos += fixed.One
					if t.Rand.IntN(50) == 0 {
						sim.Emit(t, chirp{i})
					}
				}
			}},
	)
	return sim.Rules[world]{Init: func(w *world, _ *sim.Tick) { w.Birds = make([]bird, count) }, Step: graph.Step}
}

func start(t testing.TB, rules sim.Rules[world], workers int) *sim.Run[world] {
	run, err := sim.Start(rules, sim.Options{Seed: 3, Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run
}

func Example() {
	graph := jobs.Must(
		system{Name: "move", After: []string{"steer"}, Reads: []string{"Birds.Vel"}, Writes: []string{"Birds.Pos"}, Run: idle},
		system{Name: "steer", Reads: []string{"Wind"}, Writes: []string{"Birds.Vel"}, Run: idle},
		system{Name: "rain", Writes: []string{"Rain"}, Run: idle},
		system{Name: "gust", Writes: []string{"Wind"}, Run: idle},
		system{Name: "count", Reads: []string{"Birds"}, Run: idle},
	)
	fmt.Println(graph)
	// Output:
	// steer, rain
	// move, gust
	// count
}

func TestTheWorkerCountChangesNeitherTheWorldNorTheEvents(t *testing.T) {
	play := func(workers int) (hash uint64, heard []int) {
		run := start(t, flock(1050, 1), workers)
		for range 20 {
			for _, e := range run.Step(new(sim.Input)).Events.All() {
				c, _ := sim.As[chirp](e)
				heard = append(heard, int(e.Tick)*10000+c.Bird)
			}
		}
		if i := slices.IndexFunc(run.World().Birds, func(b bird) bool { return b.Pos != 20*fixed.One }); i >= 0 {
			t.Errorf("%d workers: bird %d was not stepped once a tick", workers, i)
		}
		return run.Hash(), heard
	}
	wantHash, wantHeard := play(1)
	if len(wantHeard) < 100 || !slices.IsSorted(wantHeard) {
		t.Fatalf("one worker gave %d events, sorted: %v", len(wantHeard), slices.IsSorted(wantHeard))
	}
	for _, workers := range []int{2, 3, 16} {
		if hash, heard := play(workers); hash != wantHash || !slices.Equal(heard, wantHeard) {
			t.Errorf("%d workers give another result than one", workers)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	after := func(name string, others ...string) system { return system{Name: name, After: others, Run: idle} }
	for want, systems := range map[string][]system{
		"wait for each other: b after c after d after b": {after("a", "b"), after("b", "c"), after("c", "d"), after("d", "b")},
		"two systems are named a":                        {after("a"), after("a")},
		"a comes after z, which is not a system":         {after("a", "z")},
		"a needs either Run":                             {{Name: "a", Len: birds}},
		`"Birds.Wing", which is not a field`:             {{Name: "a", Reads: []string{"Birds.Wing"}, Run: idle}},
	} {
		if _, err := jobs.New(systems...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPanicInAJobSurfacesInStepWithItsStack(t *testing.T) {
	rules := flock(1000, 1)
	rules.Step = jobs.Must(system{Name: "fall", Len: birds, Chunk: 10, Each: func(_ *world, _ *sim.Tick, from, _ int) {
		if from >= 500 {
			panic(fmt.Sprint("bird ", from))
		}
	}}).Step
	var caught *crash.Panic
	func() {
		defer crash.Catch(&caught)
		start(t, rules, 4).Step(new(sim.Input))
	}()
	if caught == nil || caught.Message != "bird 500" || !strings.Contains(string(caught.Stack), "graph_test.go") {
		t.Errorf("caught %v", caught)
	}
}

func TestATickOfJobsAllocatesNothing(t *testing.T) {
	run, in := start(t, flock(1000, 1), 2), new(sim.Input)
	for range 200 {
		run.Step(in)
	}
	if allocs := testing.AllocsPerRun(100, func() { run.Step(in) }); allocs != 0 {
		t.Errorf("%v allocations a tick", allocs)
	}
}

func BenchmarkHeavyTick(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			run, in := start(b, flock(20_000, 10), workers), new(sim.Input)
			for b.Loop() {
				run.Step(in)
			}
		})
	}
}
