package sim

import (
	"math/bits"

	"github.com/escapement/escapement/geom/fixed"
)

// Rand is a random number generator (SplitMix64) whose results never change, on
// any CPU or in any release. It is a plain value, so a world can keep its own.
type Rand struct{ state uint64 }

// NewRand returns the generator for a seed.
func NewRand(seed uint64) Rand { return Rand{seed} }

// Uint64 returns 64 random bits. It makes *Rand a math/rand/v2 Source.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 up to, but not including, n. It is 0 if n is not positive.
func (r *Rand) IntN(n int) int { return int(r.below(int64(n))) }

// Between returns a number from lo up to, but not including, hi.
func (r *Rand) Between(lo, hi fixed.Num) fixed.Num { return lo + fixed.Num(r.below(int64(hi-lo))) }

// Angle returns a direction in radians.
func (r *Rand) Angle() fixed.Num { return r.Between(-fixed.Pi, fixed.Pi) }

// Chance reports true with the probability p, from 0 to 1.
func (r *Rand) Chance(p fixed.Num) bool { return r.Between(0, fixed.One) < p }

func (r *Rand) below(n int64) int64 {
	scaled, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int64(scaled)
}
