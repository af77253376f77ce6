package fixed_test

import (
	"testing"

	"github.com/escapement/escapement/geom/fixed"
)

// The other tests show that the results are right; this one that they never
// change, on any CPU. A new digest breaks every replay that players have kept.
func TestGoldenBits(t *testing.T) {
	type num = fixed.Num
	vec := func(x, y num) fixed.Vec { return fixed.Vec{X: x, Y: y} }
	both := func(v fixed.Vec) num { return v.X*31 + v.Y }
	for _, golden := range []struct {
		name   string
		digest uint64
		of     func(a, b num) num
	}{
		{"Mul", 0xaa08c906b5f81ad8, num.Mul},
		{"Div", 0x97339f52b7d1e0f1, num.Div},
		{"Atan2", 0xe4bc64ea082d35cf, fixed.Atan2},
		{"Sqrt", 0xd4e0555a59bbb152, func(a, _ num) num { return a.Sqrt() }},
		{"Sin", 0x51faff9783ac09ac, func(a, _ num) num { return a.Sin() }},
		{"Cos", 0x10823df422e3500c, func(a, _ num) num { return a.Cos() }},
		{"Round", 0xfdba70a9b8329486, func(a, b num) num { return num(a.Round()) + num(b.Ceil()) }},
		{"FromFloat", 0x5109e8b280426dfc, func(a, _ num) num { return fixed.FromFloat(a.Float() / 3) }},
		{"Lerp", 0x2af9df14d797cfba, func(a, b num) num { return a.Lerp(b, fixed.One/3) }},
		{"Len", 0x63a2921567401e29, func(a, b num) num { return vec(a, b).Len() + vec(a, b).LenSq() }},
		{"Dot", 0x8fce204803293614, func(a, b num) num { return vec(a, b).Dot(vec(b, a/3)) }},
		{"Unit", 0x6723f10c13b09986, func(a, b num) num { return both(vec(a, b).Unit()) }},
		{"Limit", 0xb43a1d26b0c9cd3c, func(a, b num) num { return both(vec(a, b).Limit(fixed.Pi)) }},
		{"Rotate", 0xc32165c143036620, func(a, b num) num { return both(fixed.Polar(a, b).Rotate(a)) }},
	} {
		var digest uint64
		eachPair(func(a, b num) { digest = (digest ^ digest>>29 ^ uint64(golden.of(a, b))) * 0x9e3779b97f4a7c15 })
		if digest != golden.digest {
			t.Errorf("%s: digest %#016x, want %#016x", golden.name, digest, golden.digest)
		}
	}
}

func BenchmarkArithmetic(b *testing.B) {
	for name, operation := range map[string]func(fixed.Vec) fixed.Num{
		"Mul":   func(v fixed.Vec) fixed.Num { return v.X.Mul(v.Y) },
		"Div":   func(v fixed.Vec) fixed.Num { return v.X.Div(v.Y) },
		"Sin":   func(v fixed.Vec) fixed.Num { return v.X.Sin() },
		"Unit":  func(v fixed.Vec) fixed.Num { return v.Unit().X },
		"Len":   fixed.Vec.Len,
		"Angle": fixed.Vec.Angle,
	} {
		b.Run(name, func(b *testing.B) {
			for v := fixed.V(-300, 200); b.Loop(); v.X += 12345 {
				operation(v)
			}
		})
	}
}
