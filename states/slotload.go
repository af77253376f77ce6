package states

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/escapement/escapement/sim"
)

// A decodedSave is a slot's world, whatever its type, ready to be put into a game.
type decodedSave struct {
	slot    string
	restore func(into runningGame)
}

// A slotLoad is a load that is being read and decoded. Meanwhile frames are drawn, but
// game time is held and no state is updated, so nothing happens to a world that is about to go.
type slotLoad struct {
	slotRequest
	read    *backgroundRead[loadResult]
	began   time.Duration
	release func()
}

type loadResult struct {
	save     decodedSave
	storeErr error // the store has a notice for it, unless the slot does not exist
	refusal  error // the file is whole, but the rules cannot take it
}

func (m *machine) beginLoad(r slotRequest) {
	if game := m.runningGame(); game != nil {
		game.stop()
	}
	m.dropInput() // a load updates the scene, which must not see the same press again
	m.slotLoad = &slotLoad{slotRequest: r, began: m.host.Real.Now(), release: m.host.Game.Hold()}
	m.slotLoad.read = readInBackground(m, func() (result loadResult) {
		result.storeErr = m.host.Store.LoadWith(r.slot, func(payload []byte) (err error) {
			// Only damage falls back. The previous copy would hide a refusal, and lose progress.
			if result.save, err = m.graph.decode(r.slot, payload); !errors.Is(err, sim.ErrDamaged) {
				result.refusal, err = err, nil
			}
			return err
		})
		return result
	})
}

// showSlowLoad takes the place of the states' update while a slot is being loaded.
func (m *machine) showSlowLoad() {
	if due := m.slotLoad.began + barDelay; m.host.Real.Now() < due {
		m.ui.RedrawAt(due)
	} else {
		m.toasts.Show(m.Phrase("loading", ""))
	}
}

// finishLoad reports false if the slot is still being read.
func (m *machine) finishLoad() (finished bool) {
	load := m.slotLoad
	result, done := load.read.result()
	if !done {
		return false
	}
	m.slotLoad = nil
	load.release()
	m.ui.Redraw()

	switch f, game := load.by, m.runningGame(); {
	case result.storeErr != nil || result.refusal != nil:
		m.reportFailedLoad(load.slot, result)
		if game == nil && m.table.allows(f.name, Home) {
			f.Signal(Home)
		}
	case game == nil:
		f.cancelSignal() // a load comes before any transition
		resume.Send(f, result.save)
	case m.leavingGame():
		game.restore(result.save)
	default:
		m.closeOverlaysAround(func() { game.restore(result.save) })
	}
	m.showNotices()
	return true
}

func (m *machine) reportFailedLoad(slot string, result loadResult) {
	f := m.top()
	switch {
	case errors.Is(result.storeErr, fs.ErrNotExist):
		f.Toasts.Show(f.text("saves.none"))
	case result.refusal != nil:
		f.Log.Error("a save cannot be loaded", "slot", slot, "cause", result.refusal)
		f.Toasts.Warn(f.phrase("notice.unreadable", f.slotName(slot)) + ": " + result.refusal.Error())
	}
}

// leavingGame reports whether an overlay's waiting signal will leave every state. Closing the overlay would lose it.
func (m *machine) leavingGame() bool {
	return slices.ContainsFunc(m.queue, func(r queuedSignal) bool {
		t, exists := m.table.transitions[trigger{r.by.name, r.Signal}]
		return exists && r.by.name != playingName && (t.How == Switch || t.How == End)
	})
}

// closeOverlaysAround closes the overlays of the old world, and then replaces it, so that
// no command from their Exit reaches the new one. A game that was paused stays paused.
func (m *machine) closeOverlaysAround(replaceWorld func()) {
	playing := slices.IndexFunc(m.stack, func(f *Frame) bool { return f.name == playingName })
	paused := slices.IndexFunc(m.stack, func(f *Frame) bool { return f.name == pausedName })
	keep := playing + 1
	if paused == keep {
		keep++
	}
	closing := len(m.stack) > keep
	m.leaveDownTo(keep)
	m.table.SetState(m.top().name)
	replaceWorld()
	if closing {
		m.uncover(m.top(), sim.Envelope{Signal: Back})
	}
	if paused >= keep {
		m.top().cancelSignal()
		m.top().Signal(Pause)
	}
}

// ReadingSlots reports whether a load, or the top state's list of slots, is still being read.
func (m *machine) ReadingSlots() bool {
	return m.slotLoad != nil || len(m.stack) > 0 && m.top().listing != nil && !m.top().listing.isDone()
}
