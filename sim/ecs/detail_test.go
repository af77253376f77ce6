package ecs_test

import (
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

func TestFarEntitiesTakeEvenTurns(t *testing.T) {
	detail, entities := ecs.Detail{Near: fixed.One, Every: 5}, scatter(5000).position.Entities()
	for _, stride := range []int{1, 2, 5} {
		lags := make([]ecs.Lag, len(entities))
		for tick := range int64(15) {
			stepped := 0
			for i := 0; i < 1000*stride; i += stride {
				if steps := detail.Steps(entities[i], fixed.V(9, 9), tick, &lags[i]); steps > 0 {
					expect(t, "steps", steps, int(min(tick+1, 5)))
					stepped++
				}
			}
			if stepped < 190 || stepped > 210 {
				t.Errorf("of 1,000 entities %d apart, %d step in tick %d", stride, stepped, tick)
			}
		}
	}
}

func TestCrossingBetweenNearAndFarKeepsTime(t *testing.T) {
	var lag ecs.Lag
	e, random, lived := new(ecs.Entities).Spawn(), rand.New(rand.NewPCG(1, 2)), 0
	detail := ecs.Detail{Focus: fixed.V(10, 0), Near: fixed.One, Every: 7}
	for tick := 1; tick < 1000; tick++ {
		x := 10 + random.IntN(8)
		lived += detail.Steps(e, fixed.V(x, 0), int64(tick), &lag)
		if behind := tick - lived; behind < 0 || behind >= 7 || x <= 11 && behind != 0 {
			t.Fatalf("at x = %d it has lived %d of %d ticks", x, lived, tick)
		}
	}
	expect(t, "the zero Detail", ecs.Detail{}.Steps(e, fixed.V(99, 0), 3, new(ecs.Lag)), 1)
}

// Replays depend on these turns: ⌊5 × the fraction of 0.618… × slot⌋.
func TestGoldenTurns(t *testing.T) {
	var turns []int64
	for _, e := range scatter(8).position.Entities() {
		for tick := range int64(5) {
			if (ecs.Detail{Every: 5}).Due(e, tick) {
				turns = append(turns, tick)
			}
		}
	}
	expect(t, "turns", turns, []int64{0, 3, 1, 4, 2, 0, 3, 1})
}
