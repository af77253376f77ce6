package sim

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/escapement/escapement/internal/plain"
)

const (
	defaultHz           = 60
	maxHz               = 1000
	defaultHistoryBytes = 64 << 20
)

// Rules are a game, apart from how it looks and sounds. W is its world.
//
// A field of W tagged sim:"-" is scratch: it is not copied, hashed or saved, and
// may hold anything when Step begins. A field tagged sim:"name" is saved under
// that name, so that the Go name can change. A field tagged sim:",since=2" is left out
// of the hash in replays of earlier versions, so that those still play.
type Rules[W any] struct {
	// Name and Version go into saves and replays. Raise Version whenever the
	// same input would give a different world.
	Name    string
	Version int
	// Hz is the number of ticks in a second of game time: 60 by default, 1,000 at most.
	Hz int

	// Init fills in the first world, which starts as the zero value. Its events and requests are dropped. It is optional.
	Init func(w *W, t *Tick)
	// Step advances the world by t.DT.
	Step func(w *W, t *Tick)
	// Apply, if set, receives all commands in the place of Step. In a running game it is called just before
	// Step. While the world is frozen, as under a shop, it is called at once, in a step of no length. Its
	// Tick has the last tick's N, a DT of 0 and no input.
	Apply func(w *W, t *Tick)
	// Partial, if set, is what the partial loops run on their temporary copy in place of Step. A big world can step only
	// what is near the player.
	Partial func(w *W, t *Tick)

	// Level reads data that the rules use and never change. See [Level].
	Level LevelReader
	// Parts lists the level data that is read piece by piece. With any, the world is copied before each tick.
	Parts []PartReader

	// History is how much game time can be rewound. The default is none.
	History time.Duration
	// HistoryBytes bounds the memory that History may take: 64 MiB by default.
	// Past it the oldest moments are forgotten.
	HistoryBytes int
	// Rewound is called after a rewind, with the world that it returns to and the one that it leaves. It copies over what a
	// rewind must not undo, such as the price of rewinding. It is optional.
	Rewound func(past, present *W)

	// Migrate finishes loading a save of an older Version. w already has every
	// field that kept its name and meaning. A field whose saved value does not fit its
	// new type must be assigned, or the save is refused. It is optional. It may run twice
	// for a load, and on another goroutine, so it changes nothing but w.
	Migrate func(w *W, old OldSave) error
	// OldestReplay is the oldest Version whose behaviour Step keeps, by reading
	// [Tick.Version]. By default only replays of the current Version play.
	OldestReplay int
}

// Check reports whether the rules can run. If the world is not plain, the error
// has the path of the field.
func (r Rules[W]) Check() error {
	_, err := r.codec()
	return err
}

func (r *Rules[W]) codec() (*plain.Codec[W], error) {
	if r.Step == nil {
		return nil, errors.New("sim: the rules have no Step")
	}
	if r.Hz < 0 || r.Hz > maxHz {
		return nil, fmt.Errorf("sim: Hz is %d, but must be from 1 to %d", r.Hz, maxHz)
	}
	codec, err := plain.For[W]()
	if err != nil {
		return nil, fmt.Errorf("sim: %w", err)
	}
	if since := codec.NewestVersion(); since > max(r.Version, 0) {
		return nil, fmt.Errorf("sim: a field of the world has since=%d, but the rules' Version is %d", since, r.Version)
	}
	return codec, r.checkParts()
}

func (r Rules[W]) withDefaults() Rules[W] {
	r.Hz = cmp.Or(r.Hz, defaultHz)
	r.HistoryBytes = cmp.Or(r.HistoryBytes, defaultHistoryBytes)
	r.OldestReplay = cmp.Or(r.OldestReplay, r.Version)
	if r.Partial == nil {
		r.Partial = r.Step
	}
	return r
}
