package sim_test

import (
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/escapement/escapement/sim"
)

// make test runs this on other CPUs too. If it fails, replays or saves have changed.
func TestGoldenRun(t *testing.T) {
	run, player := start(t, ledgerRules(), sim.Options{Seed: 5}), newMasher(5)
	for range 500 {
		run.Step(player.next())
	}
	const world, save uint64 = 0x28d10ce04888008d, 0xc4c75fe471204a7b
	if got := run.Hash(); got != world {
		t.Errorf("the world's hash is %#x, want %#x", got, world)
	}
	if got := xxhash.Sum64(run.Save(nil)); got != save {
		t.Errorf("the save's digest is %#x, want %#x", got, save)
	}
}
