package sim

import (
	"cmp"
	"io/fs"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/plain"
)

// Options set up a [Run].
type Options struct {
	// Seed starts Rand.
	Seed uint64
	// Files is what [Rules.Level] reads.
	Files fs.FS
	// Workers is how many goroutines share a [Fork]. The default is one for each core.
	Workers int
	// Recorder, if set, records the run.
	Recorder *Recorder
	// Log, if set, is told when [Rules.HistoryBytes] cuts a rewind short.
	Log *slog.Logger
}

// Run is one game in progress: a world, and the rules that step it. One
// goroutine may use it at a time.
type Run[W any] struct {
	rules    Rules[W]
	codec    *plain.Codec[W]
	world    *W
	now      position
	tick     Tick
	history  history
	recorder *Recorder
	log      *slog.Logger
	waiting  Commands
	scratch  []byte
}

// A position is the state of a run apart from its world: its time and its random numbers.
type position struct {
	tick int64
	skew time.Duration // how much longer the ticks so far were than 1/Hz each
	rand Rand
}

func (m position) time(hz int) time.Duration {
	rate := int64(hz)
	return time.Duration(m.tick/rate)*time.Second + time.Duration(m.tick%rate)*time.Second/time.Duration(rate) + m.skew
}

// Outcome is the result of a tick, apart from the new world.
type Outcome struct {
	// Events is valid until the run next changes.
	Events *Events
	// Signal is the transition that the rules asked for, if any.
	Signal Envelope
	// Speed is the speed that they asked for, or 1.
	Speed fixed.Num
	// Jumped says that the world was replaced, as by a rewind, and does not
	// follow on from the one before.
	Jumped bool
}

// Start reads the level and makes the first world. Close the run when done.
func Start[W any](rules Rules[W], options Options) (*Run[W], error) {
	r, err := prepare(rules, options)
	if err != nil {
		return nil, err
	}
	started := false
	defer r.closeUnless(&started)
	r.start(options.Seed)
	started = true
	return r, nil
}

// closeUnless is deferred around a title's code, which may panic while nobody else has the run to close.
func (r *Run[W]) closeUnless(succeeded *bool) {
	if !*succeeded {
		r.Close()
	}
}

func prepare[W any](rules Rules[W], options Options) (*Run[W], error) {
	codec, err := rules.codec()
	if err != nil {
		return nil, err
	}
	r := &Run[W]{rules: rules.withDefaults(), codec: codec, world: new(W), recorder: options.Recorder, log: options.Log}
	r.tick.Whole, r.tick.Version = true, rules.Version
	r.history = newHistory(r.rules.History, r.rules.Hz, r.rules.HistoryBytes)
	if rules.Level != nil {
		if r.tick.level, err = rules.Level.read(options.Files); err != nil {
			return nil, err
		}
	}
	r.tick.workers = startWorkers(cmp.Or(options.Workers, min(runtime.NumCPU(), runtime.GOMAXPROCS(0))))
	return r, nil
}

func (r *Run[W]) start(seed uint64) {
	r.recorder.beginFromSeed(&r.tick, r.rulesID(), seed)
	world := new(W)
	r.tick.begin(0, r.length(0), NewRand(seed), new(Input))
	if r.rules.Init != nil {
		r.rules.Init(world, &r.tick)
	}
	r.replace(world, position{rand: r.tick.Rand})
}

// replace sets the world, and clears the rewind history.
func (r *Run[W]) replace(world *W, now position) {
	r.world, r.now = world, now
	r.history.clear()
	r.addKeyframe()
}

// Close ends the run's workers. The world can still be read.
func (r *Run[W]) Close() {
	r.tick.workers.stop()
	r.tick.workers = nil
}

// World returns the live world. Changing it breaks replays and rewind.
func (r *Run[W]) World() *W { return r.world }

// Tick returns the number of the last tick. A rewind or a load sets it back.
func (r *Run[W]) Tick() int64 { return r.now.tick }

// Time returns the game time of the last tick.
func (r *Run[W]) Time() time.Duration { return r.now.time(r.rules.Hz) }

// Hz returns the number of ticks in a second.
func (r *Run[W]) Hz() int { return r.rules.Hz }

// Level returns the data that the run is played on.
func (r *Run[W]) Level() LevelData { return r.tick.level }

// Hash returns a fingerprint of the world and Rand, the same on every CPU.
func (r *Run[W]) Hash() uint64 { return hash(r.codec, &r.scratch, r.world, r.now.rand) }

// Outbox holds commands that wait for the next tick, such as those of a save that was
// loaded. It makes r a [Sender].
func (r *Run[W]) Outbox() *Commands { return &r.waiting }

// Step runs one tick. It rounds the pointers in the input to the 1/256 of a unit that
// a replay keeps, and takes the commands of [Run.Outbox] before the input's.
func (r *Run[W]) Step(in *Input) Outcome {
	roundPointers(in)
	if len(r.waiting.data) > 0 {
		merged := &Input{Players: in.Players, DT: in.DT}
		merged.data = slices.Concat(r.waiting.data, in.data)
		in, r.waiting = merged, Commands{}
	}
	r.recorder.beforeTick(&r.tick, in)
	r.history.record(in)
	r.advance(&r.tick, in)

	asked := r.tick.requests
	if asked.rewind > 0 {
		if r.rules.History == 0 {
			panic("sim: Tick.Rewind needs Rules.History")
		}
		r.warnIfCutShort(r.now.tick - asked.rewind)
		r.rewind(r.now.tick - asked.rewind)
	} else if r.history.keyframeDue(r.now.tick) {
		r.addKeyframe()
	}
	r.recorder.afterTick(&r.tick, r)
	return Outcome{&r.tick.events, asked.signal, cmp.Or(asked.speed, fixed.One), asked.rewind > 0}
}

func (r *Run[W]) advance(t *Tick, in *Input) {
	t.begin(r.now.tick+1, r.length(in.DT), r.now.rand, in)
	r.rules.Step(r.world, t)

	before := r.Time()
	r.now.tick, r.now.rand = r.now.tick+1, t.Rand
	if in.DT != 0 {
		r.now.skew += before + in.DT - r.Time()
	}
}

// length returns a tick's length in seconds.
func (r *Run[W]) length(dt time.Duration) fixed.Num {
	if dt == 0 {
		return fixed.Ratio(1, r.rules.Hz)
	}
	return fixed.Ratio(dt, time.Second)
}
