package simtest

import (
	"testing"

	"github.com/escapement/escapement/sim"
)

// Find is [Check], but returns the difference and fails no test.
func Find[W any](t *testing.T, rules sim.Rules[W], options Options[W]) error {
	return find(t, rules, options)
}
