package simtest_test

import (
	"testing"

	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

func ExampleCheck() {
	type dice struct{ Total int32 }
	rules := sim.Rules[dice]{Step: func(w *dice, t *sim.Tick) { w.Total += int32(t.Rand.IntN(6)) }}

	// The whole of a title's test:
	_ = func(t *testing.T) { simtest.Check(t, rules, simtest.Options[dice]{Ticks: 600}) }
}
