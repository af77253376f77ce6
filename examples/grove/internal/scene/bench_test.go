package scene

import (
	"testing"
	"time"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/sim"
)

// In each benchmark an operation is one second of the forest's life, on one core.
// Where two versions are compared they take turns, so that noise falls on both.

// BenchmarkAgainstNaive includes drawing, up to the graphics card. The target for of-naive is at most 0.5.
func BenchmarkAgainstNaive(b *testing.B) {
	grove, naive := newFixture(b, forest.Options{Entities: 2000}), newFixture(b, forest.Options{Entities: 2000, Naive: true})
	ours, theirs := race(b, func() { grove.play(1) }, func() { naive.play(1) })
	b.ReportMetric(ours, "grove-ms/s")
	b.ReportMetric(theirs, "naive-ms/s")
	b.ReportMetric(ours/theirs, "of-naive")
}

// BenchmarkHundredThousand includes drawing. It holds 10 Hz if max-Hz is above that.
func BenchmarkHundredThousand(b *testing.B) {
	grove := newFixture(b, forest.Options{Entities: 100_000})
	grove.play(1)
	b.ReportAllocs()
	for b.Loop() {
		grove.play(1)
	}
	b.ReportMetric(float64(b.N*forest.Hz)/b.Elapsed().Seconds(), "max-Hz")
	b.ReportMetric(float64(grove.runner.Latest().World().Entities.Len()), "entities")
}

// BenchmarkTenTimesTheEntities leaves drawing out, since its cost hardly grows
// and would flatter the result. The target for times is at most 12.
func BenchmarkTenTimesTheEntities(b *testing.B) {
	for _, size := range []struct {
		name     string
		entities int
	}{{"2k-20k", 2000}, {"10k-100k", 10_000}} {
		b.Run(size.name, func(b *testing.B) {
			small, large := race(b, ticks(b, size.entities), ticks(b, 10*size.entities))
			b.ReportMetric(small/forest.Hz, "small-ms/tick")
			b.ReportMetric(large/forest.Hz, "large-ms/tick")
			b.ReportMetric(large/small, "times")
		})
	}
}

// ticks returns a func that steps a forest for a second, with the copy that a loop makes of each tick.
func ticks(b *testing.B, entities int) func() {
	run, err := sim.Start(forest.Rules(&forest.Options{Entities: entities}), sim.Options{Seed: 1, Workers: 1})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(run.Close)
	var in sim.Input
	var shot sim.Snapshot[forest.World]
	return func() {
		for range forest.Hz {
			run.Step(&in)
			run.Snapshot(&shot)
		}
	}
}

// race returns the mean milliseconds of two funcs, once they are warm.
func race(b *testing.B, first, second func()) (firstMS, secondMS float64) {
	first()
	second()
	timed := func(f func()) float64 {
		began := time.Now()
		f()
		return time.Since(began).Seconds() * 1000
	}
	for b.Loop() {
		firstMS += timed(first)
		secondMS += timed(second)
	}
	return firstMS / float64(b.N), secondMS / float64(b.N)
}
