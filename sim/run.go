package sim

import (
	"cmp"
	"io/fs"
	"log/slog"
	"runtime"
	"time"

	"github.com/escapement/escapement/internal/hidden"
	"github.com/escapement/escapement/internal/plain"
)

// Options set up a [Run].
type Options struct {
	// Seed starts Rand.
	Seed uint64
	// Setup is what [Setup.Of] reads. Make it with [Setup.With].
	Setup Envelope
	// Files is what [Rules.Level] and [Rules.Parts] read, when they are needed.
	Files fs.FS
	// Cache, if set, is where the run finds level data in the place of Files.
	Cache *LevelCache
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
	hiddenMethods[hiddenRun[W]] //lint:ignore U1000 hidden.Of uses it

	rules    Rules[W]
	codec    *plain.Codec[W]
	hashed   *plain.Codec[W] // leaves out the fields that are newer than the replay being played
	world    *W
	now      position
	tick     Tick
	history  history
	timeline *timeline[W] // or nil
	recorder *Recorder
	log      *slog.Logger
	waiting  Commands
	scratch  []byte
	noInput  Input

	backup    *plain.Copy[W] // of the world before this step, if the rules have Parts
	firstUses []partHash     // of the last step
}

// hiddenRun has the methods of a run that only online play and the inspector call. See package hidden.
type hiddenRun[W any] struct{ Public *Run[W] }

type hiddenMethods[T any] = hidden.Methods[T]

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

// Start reads the level and makes the first world. Close the run when done.
func Start[W any](rules Rules[W], options Options) (*Run[W], error) {
	r, err := prepare(rules, options)
	if err != nil {
		return nil, err
	}
	started := false
	defer r.closeUnless(&started)
	r.tick.setup, _ = options.Setup.value.(encodedSetup)
	if err := r.start(options.Seed); err != nil {
		return nil, err
	}
	started = true
	return r, nil
}

// Resume is [Start] with a saved world in the place of a new one.
func Resume[W any](rules Rules[W], saved *Saved[W], options Options) (*Run[W], error) {
	r, err := prepare(rules, options)
	if err == nil {
		r.Restore(saved)
	}
	return r, err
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
	r := &Run[W]{rules: rules.withDefaults(), codec: codec, hashed: codec, world: new(W), recorder: options.Recorder, log: options.Log}
	r.tick.Whole, r.tick.Version = true, rules.Version
	r.history = newHistory(r.rules.History, r.rules.Hz, r.rules.HistoryBytes)
	if len(rules.Parts) > 0 {
		r.backup = new(plain.Copy[W])
	}
	if err := r.openLevel(options); err != nil {
		return nil, err
	}
	r.tick.workers = startWorkers(cmp.Or(options.Workers, min(runtime.NumCPU(), runtime.GOMAXPROCS(0))))
	return r, nil
}

func (r *Run[W]) start(seed uint64) error {
	world := new(W)
	r.tick.level.cache.beginSegment(0)
	r.tick.begin(0, r.length(0), NewRand(seed), new(Input))
	init := func() {
		if r.rules.Init != nil {
			r.rules.Init(world, &r.tick)
		}
	}
	err := r.attempt(init, func() { r.recorder.beginFromSeed(&r.tick, r.rulesID(), seed, r.firstUses) })
	if err == nil {
		r.replace(world, position{rand: r.tick.Rand})
	}
	return err
}

// replace sets the world, and clears the rewind history.
func (r *Run[W]) replace(world *W, now position) {
	r.world, r.now = world, now
	r.history.clear()
	r.addKeyframe(false)
	r.timeline.jumped()
}

// Close ends the run's workers. The world can still be read.
func (r *Run[W]) Close() {
	r.tick.workers.stop()
	r.tick.workers = nil
	r.recorder.ifFollowing(&r.tick, func() { r.recorder.run = nil }) // or the recorder would keep the run in memory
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
func (r *Run[W]) Hash() uint64 { return hash(r.hashed, &r.scratch, r.world, r.now.rand) }
