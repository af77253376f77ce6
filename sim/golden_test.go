package sim_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/escapement/escapement/sim"
)

const goldenHash = 0x28d10ce04888008d

// make test runs this on other CPUs too. If it fails, replays or saves have changed.
func TestGoldenRun(t *testing.T) {
	run, player := start(t, ledgerRules(), sim.Options{Seed: 5}), newMasher(5)
	for range 500 {
		run.Step(player.next())
	}
	const world, save uint64 = goldenHash, 0xc4f5b79e735d9bf9
	if got := run.Hash(); got != world {
		t.Errorf("the world's hash is %#x, want %#x", got, world)
	}
	if got := xxhash.Sum64(run.Save(nil)); got != save {
		t.Errorf("the save's digest is %#x, want %#x", got, save)
	}
}

// Each world is the golden run's, and each replay loads that world and plays 50 ticks. In
// format 2 a purchase of "lamp" is waiting in the world.
func TestStoredWorldsAndReplaysOfEveryFormatOpen(t *testing.T) {
	for format, lamps := range map[int]int{1: 0, 2: 1} {
		read := func(extension string) []byte {
			data, err := os.ReadFile(fmt.Sprintf("testdata/v%d.%s", format, extension))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		run := start(t, ledgerRules(), sim.Options{})
		if err := run.Load(read("world")); err != nil || run.Hash() != goldenHash {
			t.Fatalf("format %d: the hash is %#x, with %v", format, run.Hash(), err)
		}
		bought := len(run.World().Bag)
		if idle(run, 50); len(run.World().Bag) != bought+lamps {
			t.Errorf("format %d: %v was bought after the load", format, run.World().Bag[bought:])
		}
		if replay, err := play(t, ledgerRules(), read("replay"), sim.Options{}); err != nil || replay.Run().Hash() != run.Hash() {
			t.Errorf("format %d: the replay differs: %v", format, err)
		}
	}
}
