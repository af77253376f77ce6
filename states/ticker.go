package states

import (
	"cmp"
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/loop"
)

// ticker runs the ticks of a [Ticker].
type ticker struct {
	state    Ticker
	stepper  loop.Stepper
	pending  input.Snapshot // what no tick has seen yet
	steps    int            // single steps that were asked for
	progress host.Progress
}

func (t *ticker) advance(f *Frame) error {
	frame := f.Input
	defer func() { f.Input = frame }()
	t.pending.Extend(frame)
	f.Input = &t.pending

	t.stepper.Advance(f.policy, f.Real, f.Game)
	for !f.signalled {
		dt, due := t.stepper.Next()
		if !due {
			if t.steps == 0 {
				break
			}
			dt, t.steps = time.Second/time.Duration(cmp.Or(f.policy.Hz, 60)), t.steps-1
		}
		if err := t.state.Tick(f, dt); err != nil {
			return err
		}
		t.pending.Settle()
		t.progress.Tick++
		t.progress.Time += dt
		f.machine.countTicks(1, 0)
	}
	f.machine.countTicks(0, t.stepper.Dropped())
	if f.Alpha = t.stepper.Alpha(); f.policy.Mode < loop.Interpolate {
		f.Alpha = 1
	}
	return nil
}

func (m *machine) countTicks(ticks int, dropped time.Duration) {
	m.frameTicks.Ticks += ticks
	m.frameTicks.Dropped += dropped
	m.stale = m.stale || ticks > 0
}
