package sim

// Signal names a transition of the state machine. Rules and states raise them.
type Signal string

// Message is a signal that carries a value, such as the score on its way to a
// game-over screen:
//
//	const GameOver sim.Message[Score] = "GameOver"
//
// The value must not point into the world.
type Message[T any] Signal

// Envelope is a signal that has been raised, with its value if it has one.
type Envelope struct {
	Signal Signal
	value  any
}

// Mailbox is where signals are raised: a [Tick], or a state's frame.
type Mailbox interface{ Post(Envelope) }

// Signal returns the signal, for wiring into a graph.
func (m Message[T]) Signal() Signal { return Signal(m) }

// Send raises the signal with a value.
func (m Message[T]) Send(to Mailbox, value T) { to.Post(Envelope{Signal(m), value}) }

// Open returns the value in e, if e is this message.
func (m Message[T]) Open(e Envelope) (value T, ok bool) {
	if e.Signal == Signal(m) {
		value, ok = e.value.(T)
	}
	return value, ok
}
