package fixed_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
)

// samples returns the same numbers on every call: both signs of every power of
// two and its neighbours, then random ones of every size.
func samples() []fixed.Num {
	var all []fixed.Num
	for bit := range 64 {
		for near := fixed.Num(-1); near <= 1; near++ {
			all = append(all, 1<<bit+near, -(1<<bit + near))
		}
	}
	random := rand.NewPCG(1, 2)
	for range 10000 {
		all = append(all, fixed.Num(random.Uint64())>>(random.Uint64()%64))
	}
	return all
}

func eachPair(check func(a, b fixed.Num)) {
	all := samples()
	for i, a := range all {
		check(a, all[(i*7+3)%len(all)])
		check(a, all[i%384])
		check(a, a)
		check(a, 0)
	}
}

func exact(n fixed.Num) *big.Int { return big.NewInt(int64(n)) }

func product(a, b fixed.Num) *big.Int { return new(big.Int).Mul(exact(a), exact(b)) }

func saturated(n *big.Int) fixed.Num {
	switch {
	case n.IsInt64():
		return fixed.Num(n.Int64())
	case n.Sign() < 0:
		return fixed.Min
	}
	return fixed.Max
}

func TestMulRoundsToNearestAndWraps(t *testing.T) {
	eachPair(func(a, b fixed.Num) {
		n := product(a, b)
		n.Add(n, exact(fixed.Half)).Rsh(n, 32).And(n, new(big.Int).SetUint64(math.MaxUint64))
		if got := a.Mul(b); uint64(got) != n.Uint64() {
			t.Fatalf("%v × %v = %v, want %v", a, b, got, fixed.Num(n.Uint64()))
		}
	})
}

func TestDivRoundsToNearestAndSaturates(t *testing.T) {
	eachPair(func(a, b fixed.Num) {
		if b == 0 {
			return
		}
		n, _ := new(big.Int).SetString(new(big.Rat).SetFrac(product(a, fixed.One), exact(b)).FloatString(0), 10)
		if got, want := a.Div(b), saturated(n); got != want {
			t.Fatalf("%v / %v = %v, want %v", a, b, got, want)
		}
	})
}

func TestRootsAndLengthsAreExact(t *testing.T) {
	eachPair(func(a, b fixed.Num) {
		if got, want := a.Sqrt(), saturated(new(big.Int).Sqrt(product(max(a, 0), fixed.One))); got != want {
			t.Fatalf("√%v = %v, want %v", a, got, want)
		}
		v, sum := fixed.Vec{X: a, Y: b}, new(big.Int).Add(product(a, a), product(b, b))
		if got, want := v.Len(), saturated(new(big.Int).Sqrt(sum)); got != want {
			t.Fatalf("%v.Len() = %v, want %v", v, got, want)
		}
		if got, want := v.LenSq(), saturated(sum.Rsh(sum, 32)); got != want {
			t.Fatalf("%v.LenSq() = %v, want %v", v, got, want)
		}
	})
}

func TestEdgesAreDefined(t *testing.T) {
	const one, half = fixed.One, fixed.Half
	for name, c := range map[string][2]fixed.Num{
		"1/0":          {one.Div(0), fixed.Max},
		"-1/0":         {(-one).Div(0), fixed.Min},
		"0/0":          {fixed.Ratio(0, 0), 0},
		"large ratio":  {fixed.Ratio[int64](3e15, 4e15), one * 3 / 4},
		"Abs(Min)":     {fixed.Min.Abs(), fixed.Max},
		"Abs":          {(-half).Abs(), half},
		"Int wraps":    {fixed.Int(int64(1 << 31)), fixed.Min},
		"Times":        {half.Times(-6), -3 * one},
		"NaN":          {fixed.FromFloat(math.NaN()), 0},
		"huge":         {fixed.FromFloat(1 << 31), fixed.Max},
		"-Inf":         {fixed.FromFloat(math.Inf(-1)), fixed.Min},
		"π":            {fixed.FromFloat(math.Pi), fixed.Pi},
		"Clamp low":    {half.Clamp(one, 2*one), one},
		"Clamp high":   {one.Clamp(0, half), half},
		"Lerp":         {one.Lerp(-3*one, one/4), 0},
		"Lerp arrives": {one.Lerp(fixed.Pi, one), fixed.Pi},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestWholeNumbersAgreeWithFloatingPoint(t *testing.T) {
	for quarters := -12; quarters <= 12; quarters++ {
		n, f := fixed.Ratio(quarters, 4), float64(quarters)/4
		got := [3]int{n.Floor(), n.Ceil(), n.Round()}
		if want := [3]int{int(math.Floor(f)), int(math.Ceil(f)), int(math.Round(f))}; got != want || n.Float() != f {
			t.Errorf("%v: floor, ceiling and nearest are %v, want %v", f, got, want)
		}
	}
	if fixed.Max.Round() != math.MaxInt32 || fixed.Max.Ceil() != math.MaxInt32 || fixed.Min.Round() != math.MinInt32 {
		t.Error("the ends of the range do not fit a 32-bit int")
	}
}

func TestStringIsShortAndLosesNothing(t *testing.T) {
	for n, want := range map[fixed.Num]string{
		0: "0", -fixed.Half: "-0.5", fixed.Ratio(201, 100): "2.01", 1: "0.0000000002", fixed.Min: "-2147483648",
	} {
		if n.String() != want {
			t.Errorf("got %v, want %s", n, want)
		}
	}
	for _, n := range samples() {
		value, _ := new(big.Rat).SetString(n.String())
		if units := value.Mul(value, big.NewRat(1<<32, 1)).FloatString(0); units != exact(n).String() {
			t.Fatalf("%d units print as %v, which is %s units", int64(n), n, units)
		}
	}
}
