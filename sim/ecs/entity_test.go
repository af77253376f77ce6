package ecs

import (
	"math"
	"testing"
)

func TestASlotThatRunsOutOfGenerationsRetires(t *testing.T) {
	all := Entities{generations: []uint32{math.MaxUint32 - 1}, free: []uint32{0}}
	all.Despawn(all.Spawn())
	all.Sweep()
	if e := all.Spawn(); e.Index() != 1 {
		t.Errorf("%v could be mistaken for the slot's first entity", e)
	}
}

// Saves hold the digest, so columns saved earlier must agree with ones filled now.
func TestGoldenDigest(t *testing.T) {
	// SplitMix64's first output for the seed 0, from its reference implementation.
	if got := mix64(0x9e3779b97f4a7c15); got != 0xe220a8397b1dcdaf {
		t.Errorf("scramble gives %#x", got)
	}
	if got := rowHash(3, Entity{7, 5}); got != 0x6e6a5ce75f120e7a {
		t.Errorf("digest gives %#x", got)
	}
}
