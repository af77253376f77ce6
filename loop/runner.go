package loop

import (
	"cmp"
	"sync"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/internal/hidden"
	"github.com/escapement/escapement/sim"
)

// Runner runs a [sim.Run]'s ticks in whichever loop each frame asks for. Call its methods
// on the main thread. In the threaded loops the ticks run on a goroutine of the runner's.
type Runner[W any] struct {
	hiddenMethods[hiddenRunner[W]] //lint:ignore U1000 hidden.Of uses it

	clock  Clock
	driver driver
	hz     int

	// Only the goroutine that is running a tick uses these.
	run         *sim.Run[W]
	snapshot    func(*sim.Snapshot[W]) // copies the world to show
	tickInput   sim.Input
	tickAgain   bool  // the tick stopped for a part of the level, and tickInput is complete
	tickHurried bool  // at least two more ticks are due in this frame
	tickAnswers int64 // online, the signal that tickInput answers

	mu        sync.Mutex
	tickEnded sync.Cond
	shared    sharedState[W]
	wake      chan struct{}
	ended     chan struct{}

	// Only the main thread uses these.
	outbox     sim.Commands
	events     sim.Events
	shown      recentCopies[W]
	mode       Mode
	ticksAhead float64   // how far this frame's game time is past the newest copy, in ticks
	lag        float64   // how far drawing stays behind that, so that it never needs an unfinished tick
	lagScale   float64   // online, lag is in steps, and this makes it ticks
	answered   bool      // online, see [hiddenRunner.Answered]
	newest     sim.Input // for partial steps
	preview    *sim.Preview[W]
	view       View[W]
	game       *GameClock
}

// hiddenRunner has the methods of a runner that only package states calls. See package hidden.
type hiddenRunner[W any] struct{ Public *Runner[W] }

type hiddenMethods[T any] = hidden.Methods[T]

// sharedState is what ticks and frames pass to each other. The runner's lock guards it.
type sharedState[W any] struct {
	stepper      Stepper
	pending      sim.Input   // input that no tick has taken yet
	previewInput playerInput // input whose effect is in no copy of the world yet
	rulesSpeed   float64     // the speed that the rules ask for

	uncollected recentCopies[W]
	spare       []*tickCopy[W]
	events      sim.Events
	progress    Progress
	halted      bool // no tick may run: there was a signal, an error or the end of a replay
	err         error
	panicked    *crash.Panic
	steps       int         // since the last frame; offline they are the ticks
	match       *matchState // nil offline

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
	// Done says that a replay has played its last tick, or that an online session has ended.
	Done bool
	// Missing, if set, is the level data that the next tick is waiting for. See [sim.LevelCache].
	Missing *sim.MissingPart
}

// NewRunner takes over a run. With a nil source, ticks get the input from [Runner.Feed].
func NewRunner[W any](run *sim.Run[W], clock Clock, source sim.Source) *Runner[W] {
	if source != nil {
		return newRunner(run, clock, &sourceDriver[W]{deviceDriver: deviceDriver[W]{run}, source: source}, false)
	}
	return newRunner(run, clock, deviceDriver[W]{run}, false)
}

// NewReplayRunner takes over a replay. The rules' signals are not reported, since the
// player's answers to them are in the replay.
func NewReplayRunner[W any](replay *sim.Replay[W], clock Clock) *Runner[W] {
	return newRunner(replay.Run(), clock, replayDriver[W]{replay}, replay.Done())
}

func newRunner[W any](run *sim.Run[W], clock Clock, d driver, finished bool) *Runner[W] {
	r := &Runner[W]{
		clock: clock, driver: d, hz: run.Hz(), run: run, snapshot: run.Snapshot, preview: run.Preview(), lagScale: 1,
		shared: sharedState[W]{rulesSpeed: 1, halted: finished, progress: Progress{Done: finished}},
		wake:   make(chan struct{}, 1), ended: make(chan struct{}),
	}
	r.tickEnded.L = &r.mu
	r.shown.push(r.copyWorld(true))
	r.tickInput.Take(run.Outbox())
	go r.runThread()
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
	if r.game != nil {
		r.game.shared, r.game.frozen = false, false
	}
	r.run.Close()
}

// Shared reports whether another machine depends on the ticks: online, or with such a [sim.Source].
// From the next Advance until Close, the game clock then ignores its holds and its speed.
func (r *Runner[W]) Shared() bool { return r.driver.isShared() }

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

// Point sets a player's pointer for the next tick, in world units. Call it after Feed.
func (r *Runner[W]) Point(player int, at fixed.Vec) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shared.pending.Players[player].Pointer = at
}

// Advance runs a frame's ticks, or in a threaded loop collects those that have run.
// A panic in one of them is raised here. In a threaded loop, elapsed must follow
// the runner's [Clock], as a frame's real clock does.
func (r *Runner[W]) Advance(p Policy, elapsed *RealClock, game *GameClock) (Progress, error) {
	p.Mode, p.Hz = cmp.Or(p.Mode, Interpolate), r.hz
	r.mode, r.game, game.shared = p.Mode, game, r.Shared()
	onThread := game.ticking() && p.Mode.threaded()
	if !onThread {
		r.Stop()
	}
	if game.ticking() && !onThread {
		r.lag = max(r.lag-lagDecay, 0)
		r.mu.Lock()
		r.shared.pending.Take(&r.outbox)
		r.shared.stepper.advance(p, elapsed.Delta(), r.shared.rate(game.Speed()))
		r.mu.Unlock()
		for r.runDueTick() {
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shared.pending.Take(&r.outbox)
	if onThread {
		r.configureThread(p, elapsed, game.Speed())
	}
	return r.collect(elapsed.Now())
}

// Collect is Advance with no tick. It reports what a load, a step of no length or the goroutine has done.
func (h hiddenRunner[W]) Collect(elapsed *RealClock, game *GameClock) (Progress, error) {
	r := h.Public
	r.Stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.game = game
	r.shared.pending.Take(&r.outbox)
	return r.collect(elapsed.Now())
}

// Step runs one tick whatever the time is, for single-stepping a game that is
// held. The next Advance reports it.
func (r *Runner[W]) Step() {
	r.Stop()
	r.mu.Lock()
	if s := &r.shared; !s.halted {
		s.stepper.addTick()
	}
	r.mu.Unlock()
	r.runDueTick()
}

// Retry runs the tick that stopped for [Progress.Missing], whatever the time is, and reports whether
// there was one. The next Advance reports its result.
func (r *Runner[W]) Retry() bool {
	if r.Stop(); !r.tickAgain || r.shared.halted { // no tick is running, so these are ours
		return false
	}
	r.shared.stepper.owed = 0
	r.Step()
	return true
}

// Stop waits for any tick in progress, and lets no other begin before the next Advance.
// Until then the caller may read the run that it returns.
func (r *Runner[W]) Stop() *sim.Run[W] {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pauseThread()
	if r.game != nil {
		r.game.rulesSpeed = 1
	}
	return r.run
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

// collect takes what the ticks have produced since the last frame. The caller holds the lock.
func (r *Runner[W]) collect(now time.Duration) (Progress, error) {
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
	s.progress, s.steps = Progress{Done: progress.Done}, 0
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
	r.addPendingTo(&r.newest.Players)
	if r.game.rulesSpeed = s.rulesSpeed; s.match != nil {
		r.followMatch(s.match)
	}
	return progress, s.err
}

func (s *sharedState[W]) rate(speed float64) float64 { return clampSpeed(speed * s.rulesSpeed) }
