package states

import (
	"slices"

	"github.com/escapement/escapement/input"
)

// The slots that the stock states write.
const (
	// QuickSlot is saved by F5 and loaded by F9.
	QuickSlot = "quick"
	// AutoSlot is saved now and then during play, and on leaving it. Saving it shows no notice.
	AutoSlot = "auto"
	// OnlineSlot is the AutoSlot of online games, so that they do not replace the player's own.
	OnlineSlot = "online"
	// watchedSlot is a spectator's.
	watchedSlot = "watched"
)

// Save writes the game in progress to a slot, as for a checkpoint, with the commands that
// no tick has taken yet. That happens once this frame's update is over, before any
// transition. With no [Game] in progress, in a replay, and from Prepare or Exit, it does nothing.
func (f *Frame) Save(slot string) { f.request(slotRequest{slot: slot}) }

// Load replaces the world with a slot's, when and where [Frame.Save] would save it, and closes
// every overlay but Paused. No state is updated until the slot has been read. With no game in
// progress it leads to Playing, from any state. If the slot cannot be loaded the player is told:
// a game in progress goes on, and any other state is given [Home] if it has that transition.
func (f *Frame) Load(slot string) { f.request(slotRequest{slot: slot, load: true}) }

// A slotRequest is a save or a load. It waits for the end of the update, since a scene
// may ask for one in the middle of a tick's events.
type slotRequest struct {
	by   *Frame
	slot string
	load bool
}

// request queues a save or a load. Every one comes through here: from a title, the quick keys or the Saves screen.
func (f *Frame) request(r slotRequest) {
	if r.by = f; f.mayUseSlots(r.load) {
		f.machine.requests = append(f.machine.requests, r)
	}
}

func (f *Frame) mayUseSlots(onlyReading bool) bool {
	switch {
	case !f.entered || f.left || f.machine.graph.decode == nil:
		f.Log.Warn("Save and Load need a states.Game, and do not work from Prepare or Exit", "state", f.name)
	case onlyReading && (f.Game.Shared() || f.machine.session != nil && (!f.machine.session.hosting || f.machine.runningGame() != nil)):
		f.Toasts.Show(f.text("online.refused_action"))
	case !f.machine.host.Replaying.Load(), onlyReading && f.machine.runningGame() == nil:
		return true
	case f.Input.First != 0: // the player pressed a key, so this is no automatic checkpoint
		f.Toasts.Show(f.text("notice.replay"))
	}
	return false
}

// runRequest carries out the oldest request, or for a load, begins to.
func (m *machine) runRequest(thumbnail bool) {
	next := m.requests[0]
	m.requests = slices.Delete(m.requests, 0, 1)
	switch game := m.runningGame(); {
	case next.by.left:
	case next.load:
		m.beginLoad(next)
	case game != nil:
		game.save(next.slot, thumbnail)
	}
}

// runSaves carries out the requests up to the first load.
func (m *machine) runSaves(thumbnail bool) {
	for m.slotLoad == nil && len(m.requests) > 0 && !m.requests[0].load {
		m.runRequest(thumbnail)
	}
}

// SaveBeforeKill saves as quitting would, but draws nothing.
func (m *machine) SaveBeforeKill() {
	m.runSaves(false)
	if game := m.runningGame(); game != nil {
		game.saveOnLeaving(false)
	}
}

// quickKeys saves on F5 and loads on F9. It reports whether a load is to follow.
func quickKeys(f *Frame) (loading bool) {
	m := f.machine
	if m.graph.decode == nil {
		return false
	}
	if f.Input.Control(input.F5).Pressed() {
		f.Save(QuickSlot)
		m.runSaves(true) // the world that the player saw, before this frame's ticks
	}
	waiting := len(m.requests)
	if f.Input.Control(input.F9).Pressed() {
		f.Load(QuickSlot)
	}
	return len(m.requests) > waiting
}
