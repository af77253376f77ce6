package fixed_test

import (
	"fmt"

	"github.com/escapement/escapement/geom/fixed"
)

func Example() {
	const speed = 200 * fixed.One
	dt := fixed.Ratio(1, 8)
	moth, lantern := fixed.V(10, 10), fixed.V(310, 410)

	moth = moth.Add(lantern.Sub(moth).Unit().Scale(speed.Mul(dt)))

	fmt.Println(moth.X.Round(), moth.Y.Round(), fixed.Int(2).Sqrt())
	// Output: 25 30 1.4142135622
}
