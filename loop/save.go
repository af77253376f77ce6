package loop

import (
	"github.com/escapement/escapement/internal/hidden"
	"github.com/escapement/escapement/sim"
)

// Save appends the run's save to out, with the commands that no tick has taken. It stops
// the ticks as [Runner.Stop] does. After a tick has panicked the world is only half
// stepped, and Save reports false.
func (r *Runner[W]) Save(out []byte) (save []byte, ok bool) {
	run := r.Stop()
	if r.shared.panicked != nil { // no tick is running, so this is ours to read
		return out, false
	}
	if r.shared.match == nil { // online, only the host may give the run a command
		r.gatherCommands()
		defer r.tickInput.Take(run.Outbox()) // a Source must see them before their tick does
	}
	return run.Save(out), true
}

// gatherCommands moves every command that no tick has taken to the stopped run's outbox, the oldest first.
func (r *Runner[W]) gatherCommands() {
	r.mu.Lock()
	defer r.mu.Unlock()
	waiting := r.run.Outbox()
	waiting.Take(&r.tickInput.Commands)
	waiting.Take(&r.shared.pending.Commands)
	waiting.Take(&r.outbox)
}

// Reload calls [sim.Run.Reload] between ticks. The next Advance reports that as Jumped.
func (r *Runner[W]) Reload(part sim.Part, data *sim.LevelData) {
	r.Stop().Reload(part, data)
	copied := r.copyWorld(true)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shared.progress.Jumped = true
	r.shared.recycle(r.shared.uncollected.push(copied))
}

// Load replaces the world with a saved one. The next Advance reports that as Jumped.
func (r *Runner[W]) Load(save []byte) error {
	err := r.Stop().Load(save)
	if err == nil {
		hidden.Of(r).Refresh()
	}
	return err
}

// Restore is Load for a save that has been decoded.
func (h hiddenRunner[W]) Restore(saved *sim.Saved[W]) {
	r := h.Public
	r.Stop().Restore(saved)
	h.Refresh()
}

// Refresh shows the world of a stopped run that has been replaced, as by its timeline. It drops the commands,
// events and requests that belonged to the old world. The next Advance reports that as Jumped.
func (h hiddenRunner[W]) Refresh() {
	r := h.Public
	loaded := r.copyWorld(true)
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.shared
	s.events.Clear()
	r.outbox, r.tickInput.Commands, s.pending.Commands = sim.Commands{}, sim.Commands{}, sim.Commands{}
	r.tickInput.Take(r.run.Outbox())
	s.progress, s.steps = Progress{Jumped: true}, 0
	if r.tickAgain {
		r.tickInput.Settle()
	}
	s.halted, s.err, r.tickAgain = false, nil, false
	s.rulesSpeed = 1
	s.stepper.owed = max(s.stepper.owed, 0)
	s.recycle(s.uncollected.push(loaded))
	r.takeCopies()
}
