package simtest_test

import (
	"testing"

	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

// t stands for the test that the example is the body of.
var t *testing.T

func TestExampleCheck(test *testing.T) {
	t = test
	ExampleCheck()
}

// This is the body of a test, whose *testing.T is t.
func ExampleCheck() {
	type dice struct{ Total int32 }
	rules := sim.Rules[dice]{Step: func(w *dice, t *sim.Tick) { w.Total += int32(t.Rand.IntN(6)) }}
	simtest.Check(t, rules, simtest.Options[dice]{Ticks: 600})
}
