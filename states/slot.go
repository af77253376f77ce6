package states

import "github.com/escapement/escapement/input"

// The slots that the stock states write.
const (
	// QuickSlot is saved by F5 and loaded by F9.
	QuickSlot = "quick"
	// AutoSlot is saved now and then during play, and on leaving it. Saving it shows no notice.
	AutoSlot = "auto"
)

// Save writes the game in progress to a slot, as for a checkpoint. That happens
// once this frame's update is over, before any transition. With no [Game] in
// progress, or in a replay, it does nothing.
func (f *Frame) Save(slot string) { f.machine.askOfGame(slot, session.save) }

// Load replaces the world with a slot's, once this frame's update is over. With no
// game in progress it leads to Playing, from any state. If the slot cannot be
// loaded the player is told, and a game in progress goes on.
func (f *Frame) Load(slot string) {
	if f.machine.session() == nil {
		resume.Send(f, slot)
		return
	}
	f.machine.askOfGame(slot, func(game session, slot string) { game.load(slot) })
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
	if m.errands = m.errands[1:]; next.game == m.session() {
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
