package loop

import (
	"errors"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/sim"
)

// Every loop runs a tick in the same way. It claims the tick under the lock, runs the
// rules without the lock, and then takes the lock again to publish the result.

// claimTick moves the pending input to the tick, if one is due. The caller holds the lock.
func (r *Runner[W]) claimTick() (claimed bool) {
	s := &r.shared
	if !s.stepper.due() || s.halted {
		return false
	}
	if !r.tickAgain {
		r.addPendingTo(&s.previewInput)
		for i := range r.tickInput.Players {
			r.tickInput.Players[i].Extend(&s.pending.Players[i])
		}
		r.tickInput.Take(&s.pending.Commands)
		r.tickInput.DT = s.stepper.length
		s.pending.Settle()
	}
	if m := s.match; m != nil && m.answers != 0 {
		r.tickAnswers, m.answers = m.answers, 0
	}
	s.busy, r.tickHurried = true, s.stepper.left > 2 && s.stepper.owed >= 3*oneTick
	return true
}

// addPendingTo adds the input that no tick has taken yet to that of partial steps, if the next tick will get it.
func (r *Runner[W]) addPendingTo(preview *playerInput) {
	for i := 0; i < len(preview) && r.driver.isLocal(); i++ {
		preview[i].Extend(&r.shared.pending.Players[i])
	}
}

// runDueTick runs one tick on the main thread, and reports whether one was due.
func (r *Runner[W]) runDueTick() (due bool) {
	r.mu.Lock()
	due = r.claimTick()
	r.mu.Unlock()
	if due {
		r.runClaimedTick()
	}
	return due
}

// runClaimedTick reports whether the tick has to wait for its input.
func (r *Runner[W]) runClaimedTick() (waiting bool) {
	result, copied, panicked := r.step(func() stepResult { return r.driver.step(&r.tickInput, r.tickAgain) })
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.shared
	s.busy = false
	r.tickEnded.Broadcast()
	r.tickAgain = result.Err != nil
	switch {
	case panicked != nil:
		s.panicked, s.halted = panicked, true
	case result.waiting:
		s.stepper.wait()
	case result.Err != nil:
		s.stopForPart(result.Err)
	case result.online != nil:
		s.stepper.done()
		if s.steps++; copied != nil {
			s.recycle(s.uncollected.push(copied))
		}
		s.publishMatch(result.online)
	default:
		s.stepper.done()
		s.steps++
		s.progress.Ticks++
		s.publish(result, copied)
	}
	return result.waiting
}

// step calls run, and copies the world if that changed it.
func (r *Runner[W]) step(run func() stepResult) (result stepResult, copied *tickCopy[W], panicked *crash.Panic) {
	defer crash.Catch(&panicked)
	if result = run(); !result.waiting && !result.unchanged && result.Err == nil {
		copied = r.copyWorld(result.Jumped)
	}
	return result, copied, nil
}

// stopForPart runs no more ticks in this frame. A part that cannot be read stops them for good.
func (s *sharedState[W]) stopForPart(err error) {
	s.halted = true
	if s.progress.Missing, _ = errors.AsType[*sim.MissingPart](err); s.progress.Missing == nil {
		s.err = err
	}
}

// Apply gives the waiting commands to [sim.Run.Apply], for a world whose ticks are not running. It reports
// whether the next Advance has anything to report. With a source or a replay, commands wait for their tick.
func (r *Runner[W]) Apply() (tried bool) {
	run := r.Stop()
	if r.shared.halted || r.tickAgain || !r.driver.isLocal() { // no tick is running, so these are ours to read
		return false
	}
	r.gatherCommands()
	defer r.tickInput.Take(run.Outbox())
	result, copied, panicked := r.step(func() stepResult {
		outcome, tried := run.Apply()
		return stepResult{Outcome: outcome, waiting: !tried}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	switch s := &r.shared; {
	case panicked != nil:
		s.panicked, s.halted = panicked, true
	case result.Err != nil:
		s.stopForPart(result.Err)
	case !result.waiting:
		copied.jumped = true // so that it is shown at once, and not blended
		result.Speed, result.next = fixed.FromFloat(s.rulesSpeed), s.previewInput
		s.stepper.owed = max(s.stepper.owed, 0)
		r.lag = 0
		s.publish(result, copied)
	}
	return !result.waiting
}

func (s *sharedState[W]) publish(result stepResult, copied *tickCopy[W]) {
	s.recycle(s.uncollected.push(copied))
	s.events.Append(result.Events)
	s.rulesSpeed = result.Speed.Float()
	s.previewInput = result.next
	s.err = result.err
	s.progress.Signal = result.Signal
	s.progress.Jumped = s.progress.Jumped || result.Jumped
	s.progress.Done = result.finished
	s.halted = result.Signal.Signal != "" || result.finished || result.err != nil
}
