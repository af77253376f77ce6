package app

import (
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
)

// frame is one turn of the loop.
func (a *app) frame() error {
	a.begin(waiting)
	a.wait()

	a.begin(reading)
	in, err := a.readInput()
	if err != nil || a.ended() {
		return err
	}
	a.advanceClocks()

	a.begin(loading)
	a.machine.Load()

	a.begin(updating)
	if err := a.machine.Update(in); err != nil {
		return err
	}
	if err := a.machine.Transition(); err != nil || a.ended() {
		return err
	}
	a.settle()

	a.begin(drawing)
	return a.draw()
}

// wait comes first in a frame, so that the input that follows it is fresh.
func (a *app) wait() {
	if next := a.nextFrame(); next > a.Clock.Now() {
		a.platform.Idle(next)
	}
	a.platform.Sleep(a.pacer.Deadline(a.interval()))
}

// nextFrame returns when something next needs a frame, on the platform's clock.
func (a *app) nextFrame() time.Duration {
	if a.Loader.Busy() || a.postponed.Kind != 0 {
		return 0
	}
	next := a.director.due(a)
	if !a.window.minimized {
		next = min(next, a.machine.NextFrame())
	}
	return next
}

func (a *app) interval() time.Duration { return a.machine.Policy().Interval(a.Game.Rate()) }

func (a *app) readInput() (*input.Snapshot, error) {
	a.drainEvents()
	err := a.director.run(a)
	in := a.Devices.Freeze()
	a.overlay.listen(a, in)
	if in.Control(input.F12).Pressed() {
		a.saveScreenshot()
	}
	return in, err
}

// advanceClocks takes the window's holds before time moves and releases them
// after, so that none of the time spent away counts as play.
func (a *app) advanceClocks() {
	unfocused := a.window.unfocused && a.machine.Wishes().PauseUnfocused
	a.window.focusHold.take(&a.Game, unfocused)
	a.window.sightHold.take(&a.Game, a.window.minimized)

	a.Real.Advance(a.pacer.Begin(a.Clock.Now(), a.interval()))
	a.Game.Advance(a.Real.Delta())

	a.window.focusHold.keep(unfocused)
	a.window.sightHold.keep(a.window.minimized)
}

// settle passes on what the update has changed.
func (a *app) settle() {
	a.Mixer.SetGameSpeed(a.Game.Rate())
	a.applyWindow()
	if dropped := a.machine.Effort().Dropped; dropped > 0 {
		if a.dropped += dropped; a.complained.Done() {
			a.complained = loop.After(&a.Real, 10*time.Second)
			a.Log.Warn("the game cannot keep up, and has dropped time", "in_all", a.dropped.Round(time.Millisecond))
		}
	}
}

func (a *app) draw() error {
	if a.window.minimized || !a.machine.Stale() && !a.window.exposed {
		return nil
	}
	if err := a.paint(); err != nil {
		return err
	}
	a.overlay.drawn = a.Graphics.Stats()
	a.begin(presenting)
	drawn := a.Clock.Now()
	if err := a.platform.Present(); err != nil {
		return err
	}
	a.pacer.Presented(drawn, a.Clock.Now(), a.interval())
	a.machine.Presented()
	a.window.exposed = false
	a.frames++
	return nil
}

func (a *app) paint() error {
	canvas := a.Graphics.Begin()
	a.machine.Draw(canvas)
	a.overlay.draw(a, canvas)
	return a.Graphics.End()
}
