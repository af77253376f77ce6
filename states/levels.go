package states

import (
	"slices"
	"time"

	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/sim"
)

// LoadPart asks a group for a part of the game's level data, as [loader.Load] does for an asset. Use it
// to load the rooms next door before a tick needs them. While the group holds the part, [sim.Parts.In]
// finds it. With no [Game] in progress it does nothing.
func LoadPart(f *Frame, group *loader.Group, parts sim.PartReader, name string) {
	game, ok := f.state.(runningGame) // Playing itself may still be waiting for its assets
	if !ok {
		game = f.machine.runningGame()
	}
	if game != nil {
		held := game.levels().hold(parts.Part(name))
		if user := (partUser{group, held.reader.Load(group)}); !slices.Contains(held.users, user) {
			held.users = append(held.users, user)
		}
		game.updateLevels()
	}
}

// Level returns the level data of the game in progress, for [sim.Level.In] and [sim.Parts.In].
func Level(f *Frame) (level sim.LevelData) {
	if game := f.machine.runningGame(); game != nil {
		level = game.level()
	}
	return level
}

// levelLoader reads a run's level data on the loader's workers, and keeps its cache up to date.
type levelLoader struct {
	frame *Frame // Playing's
	cache sim.LevelCache
	held  []*heldPart
}

// A heldPart is a part that the run or a scene wants. It has a group of its own, so that it is
// watched for changes for as long as the run uses it.
type heldPart struct {
	part   sim.Part
	reader *loader.Reader[sim.LevelData]
	group  *loader.Group
	handle loader.Handle[sim.LevelData]
	cached *sim.LevelData // what the cache was last given

	users  []partUser
	needed bool // a step is waiting for it
}

// A partUser is a scene's request for a part.
type partUser struct {
	group  *loader.Group
	handle loader.Handle[sim.LevelData]
}

// gone reports whether the group was released, or the part failed to load.
func (u partUser) gone() bool { return u.group.Done() && u.handle.Get() == nil }

func (l *levelLoader) hold(part sim.Part) *heldPart {
	if i := slices.IndexFunc(l.held, func(h *heldPart) bool { return h.part.Is(part) }); i >= 0 {
		return l.held[i]
	}
	h := &heldPart{part: part, reader: loader.NewReader(part.Path(), part.Read), group: l.frame.Assets.Group()}
	h.group.SetPriority(loader.Background)
	h.handle = h.reader.Load(h.group)
	l.held = append(l.held, h)
	return h
}

// need loads a part that a step is waiting for. It reports whether that was done within
// backgroundWait. If not, Loading is shown until it is.
func (l *levelLoader) need(part sim.Part) (loaded bool) {
	h, m := l.hold(part), l.frame.machine
	h.needed = true
	h.group.SetPriority(loader.Urgent)
	h.group.Retry() // a prefetch may have failed long ago
	for deadline := m.host.Clock.Now() + backgroundWait; !h.group.Done() && m.host.Clock.Now() < deadline; {
		m.waitInFrame(250*time.Microsecond, nil)
		m.Load()
	}
	l.update(nil)
	if h.cached == nil {
		l.frame.awaited[1] = h.group
	}
	return h.cached != nil
}

func (l *levelLoader) waiting() bool {
	return slices.ContainsFunc(l.held, func(h *heldPart) bool { return h.needed })
}

// stepRan is called after a step, which no longer waits for anything.
func (l *levelLoader) stepRan() {
	for _, h := range l.held {
		h.needed = false
	}
}

// update puts the parts that have loaded in the cache, and frees those that nobody wants. It calls
// reload, if that is set, for a part that has been read again.
func (l *levelLoader) update(reload func(sim.Part, *sim.LevelData)) {
	l.held = slices.DeleteFunc(l.held, func(h *heldPart) bool {
		switch data := h.handle.Get(); {
		case data == h.cached:
		case h.cached == nil:
			l.cache.Put(h.part, data)
			h.cached = data
		case reload != nil:
			reload(h.part, data)
			h.cached = data
		}
		h.users = slices.DeleteFunc(h.users, partUser.gone)
		unwanted := len(h.users) == 0 && !h.needed && l.cache.Drop(h.part)
		if unwanted {
			h.group.Release()
		}
		return unwanted
	})
}

// updateLevels passes on the level data that has loaded or changed.
func (p *playing[W]) updateLevels() {
	switch {
	case p.runner == nil:
		p.levelLoader.update(p.levelLoader.cache.Put)
	case p.replay != nil || p.match != nil:
		p.levelLoader.update(nil)
	default:
		p.levelLoader.update(p.runner.Reload)
	}
}

// waitingForLevel reports whether Loading is showing because a new run needs its whole level. The first release read
// that between two frames. So that its scripts and reports still hold, a script waits, and a short wait is not reported.
func (m *machine) waitingForLevel() bool {
	game := m.game()
	return game != nil && m.top().name == loadingName &&
		slices.ContainsFunc(game.levels().held, func(h *heldPart) bool { return h.needed && h.part.Is(sim.Part{}) })
}
