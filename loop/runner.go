package loop

import (
	"cmp"
	"sync"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/sim"
)

// Runner drives a run in whichever loop each frame asks for. Its methods belong
// to the main thread; in the threaded loops the ticks run on its own goroutine.
type Runner[W any] struct {
	clock  Clock
	source sim.Source
	replay *sim.Replay[W]
	hz     int
	level  sim.LevelData

	// These belong to whoever is running a tick.
	run       *sim.Run[W]
	tickInput sim.Input

	mu     sync.Mutex
	idle   sync.Cond // a tick has ended
	shared sharedState[W]
	wake   chan struct{}
	ended  chan struct{}

	// These belong to the main thread.
	outbox     sim.Commands
	events     sim.Events
	shown      recentCopies[W]
	mode       Mode
	ticksAhead float64 // how many ticks this frame is past the newest shot
	lag        float64 // how many ticks drawing holds back, so as not to overtake the goroutine
	newest     sim.Input
	preview    *sim.Preview[W]
	view       View[W]
	game       *GameClock
}

// sharedState is what the ticks and the frames hand each other, under the lock.
type sharedState[W any] struct {
	stepper      Stepper
	pending      sim.Input                       // input that no tick has taken yet
	previewInput [input.MaxPlayers]input.Actions // input that no shot shows the effect of yet
	rulesSpeed   float64                         // the speed that the rules ask for

	uncollected recentCopies[W]
	spare       []*tickCopy[W]
	events      sim.Events
	progress    Progress
	halted      bool // by a signal, an error or the end of a replay
	err         error
	panicked    *crash.Panic

	threadState
}

// Progress is what the ticks did since the frame before.
type Progress struct {
	Ticks int
	// Events are valid until the next frame.
	Events []sim.Event
	// Signal is set if the last tick raised one. The next frame's ticks go on.
	Signal sim.Envelope
	// Jumped says that the world was rewound or loaded.
	Jumped bool
	// Dropped is the game time that was given up to overload.
	Dropped time.Duration
	// Done says that a replay has played its last tick.
	Done bool
}

// NewRunner takes over a run. With a nil source, ticks get the input that is fed.
func NewRunner[W any](run *sim.Run[W], clock Clock, source sim.Source) *Runner[W] {
	r := &Runner[W]{
		clock: clock, source: source, hz: run.Hz(), level: run.Level(), run: run, preview: run.Preview(),
		wake: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	r.idle.L, r.shared.rulesSpeed = &r.mu, 1
	r.shown.push(r.copyWorld(true))
	go r.runThread()
	return r
}

// NewReplayRunner takes over a replay. Its signals are ignored, since what came
// of them was recorded.
func NewReplayRunner[W any](replay *sim.Replay[W], clock Clock) *Runner[W] {
	r := NewRunner(replay.Run(), clock, nil)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replay, r.shared.halted, r.shared.progress.Done = replay, replay.Done(), replay.Done()
	return r
}

// Close ends the goroutine and the run.
func (r *Runner[W]) Close() {
	r.Stop()
	r.mu.Lock()
	r.shared.closing = true
	r.mu.Unlock()
	r.wakeThread()
	<-r.ended
	r.run.Close()
}

// Outbox holds the commands for the next tick, which makes r a [sim.Sender].
func (r *Runner[W]) Outbox() *sim.Commands { return &r.outbox }

// Feed keeps a frame's input until a tick takes it. pointer is player 0's, in world units.
func (r *Runner[W]) Feed(frame *input.Snapshot, pointer fixed.Vec) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range r.shared.pending.Players {
		r.shared.pending.Players[i].Extend(frame.Player(i))
	}
	r.shared.pending.Players[0].Pointer = pointer
}

// Advance runs a frame's ticks, or in a threaded loop collects those that have
// run. A panic in one of them is raised here. In a threaded loop, elapsed must
// keep the time of the runner's [Clock], as a frame's does.
func (r *Runner[W]) Advance(p Policy, elapsed *RealClock, game *GameClock) (Progress, error) {
	p.Mode, p.Hz = cmp.Or(p.Mode, Interpolate), r.hz
	if !p.Mode.threaded() || !game.ticking() {
		r.Stop()
	}
	r.mu.Lock()
	r.shared.pending.Take(&r.outbox)
	switch {
	case !game.ticking():
	case p.Mode.threaded():
		r.configureThread(p, elapsed, game.Speed())
	default:
		r.lag = max(r.lag-lagDecay, 0)
		r.shared.stepper.advance(p, elapsed.Delta(), r.shared.rate(game.Speed()))
		for r.shared.stepper.due() && !r.shared.halted {
			r.tick()
		}
	}
	r.mode, r.game = p.Mode, game
	return r.collect(elapsed.Now())
}

// Step runs one tick whatever the time is, for single-stepping a game that is
// held. The next Advance reports it.
func (r *Runner[W]) Step() {
	r.Stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := &r.shared; !s.halted {
		s.stepper.owed, s.stepper.length = max(s.stepper.owed, 0)+oneTick, 0
		r.tick()
	}
}

// Stop waits for any tick in progress, and lets no other begin before the next
// Advance, which goes on from what was last drawn. Until then the caller may
// read the run that it returns.
func (r *Runner[W]) Stop() *sim.Run[W] {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pauseThread()
	if r.game != nil {
		r.game.rulesSpeed = 1
	}
	return r.run
}

// Save appends the run's save to out, with the commands that no tick has taken. It stops
// the ticks as [Runner.Stop] does. After a tick has panicked the world is only half
// stepped, and Save reports false.
func (r *Runner[W]) Save(out []byte) (save []byte, ok bool) {
	run := r.Stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shared.panicked != nil {
		return out, false
	}
	waiting := run.Outbox()
	waiting.Take(&r.tickInput.Commands)
	waiting.Take(&r.shared.pending.Commands)
	waiting.Take(&r.outbox)
	defer r.tickInput.Take(waiting) // a Source must see them before their tick does
	return run.Save(out), true
}

// Load replaces the world with a saved one. The next Advance reports the jump.
func (r *Runner[W]) Load(save []byte) error {
	err := r.Stop().Load(save)
	if err == nil {
		r.worldReplaced()
	}
	return err
}

// Restore is Load for a save that has been decoded.
func (r *Runner[W]) Restore(saved *sim.Saved[W]) {
	r.Stop().Restore(saved)
	r.worldReplaced()
}

func (r *Runner[W]) worldReplaced() {
	loaded := r.copyWorld(true)
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.shared
	s.events.Clear()
	// Commands were meant for the world that has gone.
	r.outbox, r.tickInput.Commands, s.pending.Commands = sim.Commands{}, sim.Commands{}, sim.Commands{}
	r.tickInput.Take(r.run.Outbox())
	s.progress, s.halted, s.rulesSpeed = Progress{Jumped: true}, false, 1
	s.stepper.owed = max(s.stepper.owed, 0)
	s.recycle(s.uncollected.push(loaded))
	r.takeCopies()
}

// Latest returns the newest world that the main thread has, without waiting for
// a tick. It is a copy, valid until the next frame.
func (r *Runner[W]) Latest() *sim.Snapshot[W] {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := &r.shared; !s.running && s.uncollected.count > 0 {
		return &s.uncollected.back(0).Snapshot
	}
	return &r.shown.back(0).Snapshot
}

// collect takes what the ticks have left. It is entered with the lock, and releases it.
func (r *Runner[W]) collect(now time.Duration) (Progress, error) {
	defer r.mu.Unlock()
	s := &r.shared
	if s.panicked != nil {
		panic(s.panicked)
	}
	r.takeCopies()
	r.events.Clear()
	r.events.Append(&s.events)
	s.events.Clear()

	progress := s.progress
	progress.Events, progress.Dropped = r.events.All(), s.stepper.Dropped()
	s.progress = Progress{Done: progress.Done}
	if s.halted {
		s.running = false
		s.stepper.dropBacklog()
		s.halted = progress.Done || s.err != nil
	}

	r.ticksAhead = s.stepper.Alpha()
	if s.running || s.stepper.owed < 0 {
		r.locateFrame(now)
	}
	r.newest.Players = s.previewInput
	if r.source == nil && r.replay == nil {
		for i := range r.newest.Players {
			r.newest.Players[i].Extend(&s.pending.Players[i])
		}
	}
	r.game.rulesSpeed = s.rulesSpeed
	return progress, s.err
}

func (r *Runner[W]) takeCopies() {
	s := &r.shared
	for i := s.uncollected.count - 1; i >= 0; i-- {
		s.recycle(r.shown.push(s.uncollected.back(i)))
	}
	s.uncollected, r.view = recentCopies[W]{}, View[W]{}
}

func (s *sharedState[W]) recycle(spare *tickCopy[W]) {
	if spare != nil {
		s.spare = append(s.spare, spare)
	}
}

func (s *sharedState[W]) rate(speed float64) float64 { return clampSpeed(speed * s.rulesSpeed) }
