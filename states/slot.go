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
)

// Save writes the game in progress to a slot, as for a checkpoint. That happens
// once this frame's update is over, before any transition. With no [Game] in
// progress, in a replay, and from Prepare or Exit, it does nothing.
func (f *Frame) Save(slot string) {
	if f.mayUseSlots() {
		f.machine.askOfGame(slot, session.save)
	}
}

// Load replaces the world with a slot's, when and where [Frame.Save] would save it.
// With no game in progress it leads to Playing, from any state. If the slot cannot
// be loaded the player is told, and a game in progress goes on.
func (f *Frame) Load(slot string) {
	switch {
	case !f.mayUseSlots():
	case f.machine.session() == nil:
		resume.Send(f, slot)
	default:
		f.machine.askOfGame(slot, func(game session, slot string) { game.load(slot) })
	}
}

func (f *Frame) mayUseSlots() bool {
	may := f.entered && !f.left && f.machine.graph.verify != nil
	if !may {
		f.Log.Warn("Save and Load need a states.Game, and do not work from Prepare or Exit", "state", f.name)
	}
	return may
}

// An errand is a save or a load that waits for the end of the update, since a
// scene may ask for one in the middle of a tick's events.
type errand struct {
	game session
	slot string
	do   func(session, string)
}

func (m *machine) askOfGame(slot string, do func(session, string)) {
	if game := m.session(); game != nil && !game.replaying() {
		m.errands = append(m.errands, errand{game, slot, do})
	}
}

func (m *machine) runErrand() {
	next := m.errands[0]
	if m.errands = slices.Delete(m.errands, 0, 1); next.game == m.session() {
		m.dropInput() // a load updates the scene, which must not see the same press again
		next.do(next.game, next.slot)
	}
}

// quickKeys saves on F5 and loads on F9. It reports whether the world was replaced.
func quickKeys(f *Frame) (loaded bool) {
	save, load := f.Input.Control(input.F5).Pressed(), f.Input.Control(input.F9).Pressed()
	if !save && !load {
		return false
	}
	game := f.machine.session()
	if game != nil && save {
		game.save(QuickSlot)
	}
	return game != nil && load && game.load(QuickSlot)
}
