package host

import (
	"time"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
)

// Machine is the state machine as the app drives it. F is *states.Frame, which
// cannot be named here. The methods are described in package states.
type Machine[F any] interface {
	Start() error
	Close(afterFailure bool) error

	// The steps of a frame, in order.
	NextFrame() time.Duration
	Load()
	Update(*input.Snapshot) error
	Transition() error
	Stale() bool
	Draw(*gfx.Canvas)
	Presented()

	Policy() loop.Policy
	Wishes() Wishes
	Ended() bool
	Top() (frame F, name string)
	Stack() []string
	Progress(hashed bool) Progress
	Effort() Effort
	Phrase(key, name string) string

	Step()
	ToggleFullscreen()
}
