package gfx

import (
	"cmp"
	"math"
	"time"

	"github.com/escapement/escapement/geom"
)

// Follower moves a camera after a target. The zero value keeps the target in the middle.
type Follower struct {
	// DeadZone is the size, in the world's units, of a box in the middle of the view where the target moves without moving the camera.
	DeadZone geom.Vec
	// Bounds is what the camera stays within; see [Camera.Within].
	Bounds geom.Rect
	// Lag is how long the camera takes to cover 63% of the way, and so how far behind a steadily moving target it is.
	Lag time.Duration

	camera, goal Camera // as of the last Follow
	started      bool

	// As of the last Follow, in real pixels. See stepWithTarget.
	perUnit              float64
	target, exact, shown geom.Vec
}

// Follow moves the camera on by dt, and returns it. The Center of want is the target. Its Zoom is approached with the same lag,
// and its other fields apply at once. The frame rate does not change the camera's path.
// Under [Config.PixelArt] the camera moves by whole real pixels, in step with the target, so that a sprite drawn there does not flicker.
func (f *Follower) Follow(want Camera, d *Device, dt time.Duration) Camera {
	screen, target := d.Size(), want.Center
	if want.Zoom = cmp.Or(want.Zoom, 1); f.started {
		want.Center = clampAround(f.goal.Center, want.Center, f.DeadZone)
	}
	goal := want.Within(f.Bounds, screen)
	camera := goal
	if f.started && f.Lag > 0 {
		// This is exact for a goal that moved at an even speed during dt.
		kept, trailing := 1.0, 1.0
		if lags := dt.Seconds() / f.Lag.Seconds(); lags > 0 {
			kept, trailing = math.Exp(-lags), -math.Expm1(-lags)/lags
		}
		ease := func(at, from, to float64) float64 {
			if rest := (at-from)*kept - (to-from)*trailing; math.Abs(rest) > 1e-5 {
				return to + rest
			}
			return to // exactly, since unscaled pictures are sharper
		}
		camera.Center.X = ease(f.camera.Center.X, f.goal.Center.X, goal.Center.X)
		camera.Center.Y = ease(f.camera.Center.Y, f.goal.Center.Y, goal.Center.Y)
		camera.Zoom = ease(f.camera.Zoom, f.goal.Zoom, goal.Zoom)
	}
	f.camera, f.goal = camera, goal
	if d.config.PixelArt && camera.Rotation == 0 {
		camera.Center = f.stepWithTarget(camera.Center, target, d.scale*camera.Zoom)
	}
	f.started = true
	return camera.Within(f.Bounds, screen)
}

// stepWithTarget rounds the camera's center to a pixel. Rounding to the nearest would step at other moments than the target does, and
// make that flicker between two pixels. So it rounds whichever way best keeps their distance, but never against its own motion.
func (f *Follower) stepWithTarget(center, target geom.Vec, perUnit float64) geom.Vec {
	exact := center.Scale(perUnit)
	target = geom.V(wholePixel(target.X*perUnit), wholePixel(target.Y*perUnit))
	step := func(shown, targetStep, from, to float64) float64 {
		if !f.started || perUnit != f.perUnit {
			return wholePixel(to)
		}
		if (to-from)*targetStep > 0 {
			shown += targetStep
		}
		return min(max(shown, math.Floor(to+tolerance)), math.Ceil(to-tolerance))
	}
	f.shown.X = step(f.shown.X, target.X-f.target.X, f.exact.X, exact.X)
	f.shown.Y = step(f.shown.Y, target.Y-f.target.Y, f.exact.Y, exact.Y)
	f.perUnit, f.target, f.exact = perUnit, target, exact
	return f.shown.Scale(1 / perUnit)
}

// Reset makes the next Follow go straight to its target, as the first one does.
func (f *Follower) Reset() { f.started = false }
