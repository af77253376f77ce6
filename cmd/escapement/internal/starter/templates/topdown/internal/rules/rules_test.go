package rules

import (
	"testing"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

func chasePearls(w *World, in *sim.Input) {
	in.Players[0].Push(input.Move, w.Pearl.Sub(w.Crab.Value).Unit())
}

// Saves, replays and every loop depend on this.
func TestTheRulesAreDeterministic(t *testing.T) {
	simtest.Check(t, Rules, simtest.Options[World]{Ticks: 600, Play: chasePearls})
}

func TestACarelessCrabLosesInTheEnd(t *testing.T) {
	run, err := sim.Start(Rules, sim.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()

	var in sim.Input
	for range 5 * 60 * Rules.Hz {
		chasePearls(run.World(), &in)
		if pearls, over := Over.Open(run.Step(&in).Signal); over {
			if urchins := len(run.World().Urchins); pearls == 0 || int(pearls) != urchins {
				t.Errorf("%d pearls woke %d urchins", pearls, urchins)
			}
			return
		}
		in.Settle()
	}
	t.Error("the game went on for five minutes")
}
