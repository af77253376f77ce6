package input

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// turnWheel presses and releases a wheel control for each whole notch. A trackpad reports fractions, which add up.
func (d *Devices) turnWheel(delta geom.Vec) {
	d.markUsed(Mouse)
	d.next.Cursor.Wheel = d.next.Cursor.Wheel.Add(delta)
	first := d.next.First
	d.turnWheelAxis(&d.wheelLeftOver.X, delta.X, WheelRight, WheelLeft)
	d.turnWheelAxis(&d.wheelLeftOver.Y, delta.Y, WheelUp, WheelDown)
	d.next.First = first // scrolling must not answer "press any key"
}

func (d *Devices) turnWheelAxis(leftOver *float64, delta float64, positive, negative Control) {
	if *leftOver*delta < 0 {
		*leftOver = 0
	}
	var notches float64
	notches, *leftOver = math.Modf(*leftOver + delta)
	c := positive
	if notches < 0 {
		c = negative
	}
	for n := 0.0; n < min(math.Abs(notches), math.MaxUint8); n++ { // a Button counts no further
		d.setControl(c, FullLevel)
		d.setControl(c, 0)
	}
}
