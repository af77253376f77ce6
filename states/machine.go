package states

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/ui"
)

const inBrowser = runtime.GOOS == "js"

// machine runs a graph.
type machine struct {
	graph *Graph
	table table
	host  *host.Services

	stack     []*Frame
	queue     []queuedSignal
	failing   bool
	carried   queuedSignal  // a signal that waits for a new phase to be entered
	setup     sim.Envelope  // of the last game, for a restart
	waitBegan time.Duration // when Loading last opened over a state

	requests []slotRequest
	slotLoad *slotLoad
	handed   *decodedSave // the game of the build before, until Loading ends
	readers  sync.WaitGroup
	// newestSlot is what Continue loads. Menu shows that row from it at once, because listing the slots has to wait for the
	// autosave of the game that was just left.
	newestSlot *string

	session *session // nil offline

	preloaded   *loader.Group
	preferences preferences
	languages   languages
	device      input.Device // the one used last
	ui          ui.Context
	toasts      ui.Toasts
	noInput     input.Snapshot

	stale  bool      // what is on the screen is out of date
	frozen gfx.Cache // the states under a Frozen overlay

	preparedShaders int
	toldOfFilters   bool
	drawUnfiltered  func(*gfx.Canvas) // drawScreen, kept so that no frame allocates it

	frameTicks host.FrameTicks
	lastWorld  host.Progress
	writes     int // how many times a slot has changed on disk
}

// NewMachine returns the machine that runs the graph.
func (h hiddenGraph) NewMachine(services *host.Services) (host.Machine[*Frame], error) {
	g := h.Public
	if err := checkText(services.Text); err != nil {
		return nil, err
	}
	if services.Replay != nil && g.verify == nil {
		return nil, errNoReplays
	}
	if services.LoadSlot != "" && g.decode == nil {
		return nil, errors.New("--load: this title has no plain world, and so no saves")
	}
	preferences := readPreferences(services.Store.Settings())
	return &machine{graph: g, table: newTable(g), host: services, preferences: preferences}, nil
}

// Start begins to load, and enters Boot.
func (m *machine) Start() error {
	m.ui.Size, m.ui.Clipboard, m.ui.Audio = m.host.Graphics.Size(), m.host.Clipboard, m.host.Mixer.Player()
	m.ui.Keys = boundKeys{m.host.Devices}
	m.drawUnfiltered = m.drawScreen
	m.preloaded = m.host.Loader.Group()
	m.preloaded.Add(m.host.Preload...)
	m.openLanguages()
	m.host.Devices.Rebind(readBindings(m.host.Store.Settings(), m.host.Devices.Defaults()))
	m.applyPreferences()
	m.stack = append(m.stack, m.newFrame(bootName))
	return m.Transition()
}

func (m *machine) top() *Frame { return m.stack[len(m.stack)-1] }

// Policy returns the top state's policy, with the player's options applied.
func (m *machine) Policy() loop.Policy { return m.policyOf(m.top()) }

func (m *machine) policyOf(f *Frame) loop.Policy {
	p := f.state.Policy()
	if f.name == playingName || f.isPhase() {
		if p.Mode = m.chosenMode(p); m.session != nil {
			if p.Redraw = loop.Always; p.Mode == loop.Simple || p.Mode == loop.Variable {
				p.Mode = loop.Interpolate
			}
		}
		p.MaxFPS = cmp.Or(m.host.MaxFPS, m.preferences.maxFPS, p.MaxFPS)
	}
	p.MaxFPS = cmp.Or(p.MaxFPS, m.preferences.maxFPS)
	f.policy = p
	return p
}

// chosenMode returns the loop that the command line or the options put in the place of a policy's.
func (m *machine) chosenMode(p loop.Policy) loop.Mode {
	if p.Mode == loop.NoTicks || p.Redraw != loop.Always {
		return p.Mode
	}
	return cmp.Or(m.host.Loop, m.preferences.loop, p.Mode)
}

// Load lets the loader do its main-thread work for this frame.
func (m *machine) Load() {
	budget := 2 * time.Millisecond
	if m.top().name == loadingName {
		budget = loadingBudget
	}
	if m.host.Loader.Update(budget) {
		m.applyTheme()
		m.applyLanguage()
		for _, f := range m.stack {
			if f.entered && !f.awaiting() && f.Assets.Done() && f.Assets.Err() != nil && !m.waiting() {
				f.Await(f.Assets)
			}
		}
	}
	if game := m.game(); game != nil {
		game.updateLevels()
	}
}

// Update updates the top state, and any that keep running under it.
func (m *machine) Update(in *input.Snapshot) error {
	m.stale = m.stale || in.Active || m.NextFrame() <= m.host.Real.Now()
	m.ui.Now, m.ui.DT, m.ui.Needs = m.host.Real.Now(), m.host.Real.Delta(), ui.Needs{}
	m.frameTicks, m.device = host.FrameTicks{}, in.Device

	m.keepSeats(in)
	m.updateSession()
	if game := m.runningGame(); game != nil && game.shared() && m.gameCovered() {
		if err := game.runCovered(); err != nil {
			return err
		}
	}
	if m.waitingForLevel() && m.host.Real.Now() >= m.waitBegan+barDelay {
		m.host.Entered()
	}
	if m.slotLoad != nil {
		m.showSlowLoad()
	} else if err := m.updateStates(in); err != nil {
		return err
	}
	m.showNotices()
	m.toasts.Update(&m.ui)
	return nil
}

// gameCovered reports whether the state that runs the game's ticks gets no update.
func (m *machine) gameCovered() bool { return m.lowestActive(loop.Running) > m.gameDepth() }

func (m *machine) updateStates(in *input.Snapshot) error {
	if top := m.top(); (in.Pressed(input.Pause) || in.PadLost) && m.table.allows(top.name, Pause) {
		top.Signal(Pause)
	}
	for _, f := range m.stack[m.lowestActive(loop.Running):] {
		if !f.entered {
			continue
		}
		if f.Input = &m.noInput; f == m.top() {
			f.Input = in
		}
		if err := m.update(f); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (m *machine) update(f *Frame) error {
	m.ui.Input = f.Input
	m.policyOf(f)
	if !f.shown.Done() {
		m.ui.Redraw()
	}
	if f.ticker != nil {
		if err := f.ticker.advance(f); err != nil {
			return err
		}
	}
	return f.state.Update(f)
}

// lowestActive returns the index of the lowest state that is still drawn (for Frozen) or updated (for Running), given the
// Below policies of the states above it.
func (m *machine) lowestActive(alive loop.Below) int {
	i := len(m.stack) - 1
	for i > 0 && m.stack[i].state.Policy().Below >= alive {
		i--
	}
	for i < len(m.stack)-1 && !m.stack[i].entered {
		i++
	}
	return i
}

// NextFrame returns the real time at which the states want a frame, or loop.Never.
func (m *machine) NextFrame() time.Duration {
	if m.ui.Needs.Frame || m.Connected() || m.Policy().Redraw == loop.Always {
		return 0
	}
	for _, f := range m.stack[m.lowestActive(loop.Running):] {
		if f.entered && f.state.Policy().Redraw == loop.Always && !m.host.Game.Held() { // it is running under an overlay
			return 0
		}
	}
	return cmp.Or(m.ui.Needs.At, loop.Never)
}
