package loop

import (
	"cmp"
	"time"

	"github.com/escapement/escapement/sim"
)

// GameClock is the time that ticks follow: real time multiplied by a speed, and stopped by holds. The zero value runs at
// normal speed.
type GameClock struct {
	now, delta time.Duration
	speed      float64 // the player's or developer's; 0 means 1
	rulesSpeed float64 // the rules'; 0 means 1
	holds      int
	running    bool // there was no hold when this frame began

	shared bool // see Shared
	frozen bool // an online game is paused for everyone, or waits for an answer
}

// Now returns the game time of this frame.
func (c *GameClock) Now() time.Duration { return c.now }

// Delta returns the game time since the frame before.
func (c *GameClock) Delta() time.Duration { return c.delta }

// Speed returns the speed that was set.
func (c *GameClock) Speed() float64 {
	if c.shared {
		return 1
	}
	return cmp.Or(c.speed, 1)
}

// Shared reports whether another machine depends on this clock, as in online play. Holds and SetSpeed then have no effect.
func (c *GameClock) Shared() bool { return c.shared }

// SetSpeed sets the speed, which is kept between 1/16 and 16.
func (c *GameClock) SetSpeed(speed float64) { c.speed = clampSpeed(speed) }

// Rate returns how fast game time runs now: the speed times the one that the rules ask for, or 0 during a hold.
func (c *GameClock) Rate() float64 {
	if c.Held() {
		return 0
	}
	return clampSpeed(c.Speed() * cmp.Or(c.rulesSpeed, 1))
}

// Hold stops game time until the returned func is called. Holds nest, so
// regaining focus cannot resume a game that the player paused.
func (c *GameClock) Hold() (release func()) {
	c.holds++
	released := false
	return func() {
		if !released {
			released = true
			c.holds--
		}
	}
}

// Held reports whether game time is stopped.
func (c *GameClock) Held() bool { return c.frozen || c.holds > 0 && !c.shared }

// Advance begins a frame, given the real time since the last. The app calls it.
func (c *GameClock) Advance(elapsed time.Duration) {
	c.running = !c.Held()
	c.delta = time.Duration(float64(elapsed) * c.Rate())
	c.now += c.delta
}

// ticking reports whether ticks may run. It is still false in the frame in which the last hold ends, because that frame's
// elapsed time passed during the hold.
func (c *GameClock) ticking() bool { return c.shared || c.running && !c.Held() }

func clampSpeed(speed float64) float64 {
	if !(speed > sim.MinSpeed.Float()) { // NaN too
		return sim.MinSpeed.Float()
	}
	return min(speed, sim.MaxSpeed.Float())
}
