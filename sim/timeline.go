package sim

import (
	"slices"
	"sort"
	"unsafe"

	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/internal/inspectdata"
)

const (
	stretchSteps = 16 // the most steps in a stretch
	maxSpacing   = 64 // the most stretches from one stored world to the next
)

// A timeline keeps the whole past of a run, so that the run can be put at any moment of it. It stores the input of every
// step, and a world now and then. Use it on the run's goroutine, or while that is stopped.
//
// Moments are numbered in the order in which they came, since a rewind or a load makes tick numbers repeat. A step from an
// earlier moment than the last forgets those after it, and begins a new segment of the recording, as a load does.
//
// A step that panics is undone, and its [Outcome.Err] is the panic.
type timeline[W any] struct {
	run          *Run[W]
	budget, size int
	spacing      int // a stretch keeps its world if its serial is a multiple of this

	stretches []stretch
	moments   []inspectdata.Moment // from that of the first stretch
	names     []string
	encoder   inputEncoder
	current   int
	branches  int
	branchAt  int

	parts    *LevelCache // of new stretches. It reads files, since running steps again cannot wait for a loader.
	seeker   stepPlayer[W]
	visitor  stepPlayer[W]
	shown    *Tick // has the current moment's events and shapes
	panicked *crash.Panic
	loop     stepLoop
}

// A stretch is a moment, and the input of the steps that followed it.
type stretch struct {
	first   int // the number of that moment
	serial  int
	jumped  bool // it does not follow from the stretch before, and so always keeps its world
	world   []byte
	stored  bool
	at      position
	version int
	runData
	inputs []byte
}

// KeepTimeline gives the run a timeline from now on. To stay within a budget of bytes it stores
// worlds further apart, down to one in 1,024 steps, and then forgets the oldest moments.
func (h hiddenRun[W]) KeepTimeline(budget int) *timeline[W] {
	r := h.Public
	t := &timeline[W]{run: r, budget: budget, spacing: 1, current: -1}
	t.seeker.run, t.visitor.run = r, &Run[W]{rules: r.rules}
	r.timeline, r.tick.debug = t, new(Debug)
	t.parts = r.tick.level.cache.reading()
	t.jumped()
	return t
}

// Span returns the numbers of the first moment that is kept, of the one that the run is at, and of the last.
func (t *timeline[W]) Span() (first, current, last int) { return t.first(), t.current, t.last() }

func (t *timeline[W]) first() int { return t.stretches[0].first }
func (t *timeline[W]) last() int  { return t.first() + len(t.moments) - 1 }

// Moment returns a moment within the span.
func (t *timeline[W]) Moment(number int) inspectdata.Moment { return t.moments[number-t.first()] }

// Names returns the types of event and the signals so far.
func (t *timeline[W]) Names() []string { return t.names }

// Branch returns how many times later moments have been forgotten, and the last moment that was kept the latest time.
func (t *timeline[W]) Branch() (count, kept int) { return t.branches, t.branchAt }

// Events describes the events and the signal of the current moment.
func (t *timeline[W]) Events() (lines []string) {
	if t.shown == nil {
		return nil
	}
	for _, e := range t.shown.events.All() {
		lines = append(lines, e.eventList.describe(e))
	}
	if signal := t.shown.requests.signal.Signal; signal != "" {
		lines = append(lines, "signal "+string(signal))
	}
	return lines
}

// Shapes returns what the rules gave to [Tick.Debug] at the current moment. It is valid until the run next changes.
func (t *timeline[W]) Shapes() []inspectdata.Shape {
	if t.shown == nil || t.shown.debug == nil {
		return nil
	}
	return t.shown.debug.shapes
}

// Panic returns the panic of the step after the last moment, with its stack, or nil.
func (t *timeline[W]) Panic() error {
	if t.panicked == nil {
		return nil
	}
	return t.panicked
}

// Edit calls change with a copy of the world, which then takes the world's place unless change fails. That is recorded as a load is.
func (t *timeline[W]) Edit(change func(*W) error) error {
	r := t.run
	edited := r.readOwn(r.codec.Append(nil, r.world))
	if err := change(edited); err != nil {
		return err
	}
	r.world = r.readOwn(r.codec.Append(nil, edited)) // which indexes each Map again
	r.restart()
	return nil
}

// restart loads the world that the run already has.
func (r *Run[W]) restart() {
	r.Restore(&Saved[W]{r.world, r.now, r.waiting, r.tick.setup, r.Save(nil)})
}

// detached reports whether the run's rewind history and recording do not lead to its world. It is false on nil.
func (t *timeline[W]) detached() bool {
	return t != nil && (t.current < t.last() || t.panicked != nil)
}

// step is the run's step, from any moment.
func (t *timeline[W]) step(kind byte, in *Input) (outcome Outcome) {
	if t.detached() {
		loop := t.loop
		t.run.restart()
		t.loop = loop
	}
	before := t.current
	defer func() {
		if t.panicked == nil {
			return
		}
		t.run.recorder.undid(&t.run.tick, kind, in, t.run.firstUses)
		t.forgetAfter(max(before, t.first())) // the step has a moment if it was its rewind that panicked
		t.seeker.placed = false
		outcome = Outcome{Events: new(Events), Err: t.panicked}
		if err := t.seek(before); err != nil {
			panic(t.panicked) // the world is half stepped
		}
	}()
	defer crash.Catch(&t.panicked)
	return t.run.stepOnce(kind, in)
}

// stepped adds the step that the run has just made. Like jumped, it does nothing on nil.
func (t *timeline[W]) stepped(kind byte, in *Input) {
	if t == nil {
		return
	}
	s, tick := &t.stretches[len(t.stretches)-1], &t.run.tick
	t.size -= len(s.inputs)
	s.inputs = t.encoder.appendStep(s.inputs, kind, in)
	t.size += len(s.inputs)

	m := inspectdata.Moment{Signalled: tick.requests.signal.Signal != ""}
	for _, list := range tick.events.lists {
		if name, used := list.name(); used {
			m.Happened |= t.bit(name)
		}
	}
	if m.Signalled {
		m.Happened |= t.bit("signal " + string(tick.requests.signal.Signal))
	}
	t.add(m, tick)
	if t.current-s.first >= stretchSteps {
		t.beginStretch(false)
	}
}

// jumped adds the world that has just replaced the run's.
func (t *timeline[W]) jumped() {
	if t == nil {
		return
	}
	if t.current >= 0 && t.current < t.last() {
		t.branches, t.branchAt = t.branches+1, t.current
		t.forgetAfter(t.current)
	}
	t.panicked = nil
	t.add(inspectdata.Moment{Jumped: true}, nil)
	t.beginStretch(true)
}

func (t *timeline[W]) bit(name string) uint64 {
	i := slices.Index(t.names, name)
	if i < 0 {
		i, t.names = len(t.names), append(t.names, name)
	}
	return 1 << min(i, 63)
}

func (t *timeline[W]) add(m inspectdata.Moment, shown *Tick) {
	m.Tick = t.run.now.tick
	t.moments, t.shown = append(t.moments, m), shown
	t.current++
	t.seeker.placed, t.visitor.placed = false, false
}

func (t *timeline[W]) beginStretch(jumped bool) {
	r := t.run
	s := stretch{first: t.current, jumped: jumped, at: r.now, version: r.tick.Version, runData: r.tick.runData}
	if s.level.cache = t.parts; !jumped {
		previous := &t.stretches[len(t.stretches)-1]
		s.serial, s.inputs = previous.serial+1, make([]byte, 0, len(previous.inputs))
	}
	if s.stored = s.serial%t.spacing == 0; s.stored {
		r.scratch = r.codec.Append(r.scratch[:0], r.world)
		s.world = slices.Clone(r.scratch)
	}
	t.stretches = append(t.stretches, s)
	t.size += len(s.world)
	t.encoder.reset()
	t.trim()
}

// Bytes returns the memory that counts against the budget.
func (t *timeline[W]) Bytes() int {
	return t.size + len(t.moments)*int(unsafe.Sizeof(inspectdata.Moment{})) + len(t.stretches)*int(unsafe.Sizeof(stretch{}))
}

// trim keeps to the budget, but always keeps the newest stored world.
func (t *timeline[W]) trim() {
	for t.Bytes() > t.budget && t.spacing < maxSpacing {
		t.spacing *= 2
		for i := 1; i < len(t.stretches); i++ {
			if s := &t.stretches[i]; s.serial%t.spacing != 0 {
				t.size -= len(s.world)
				s.world, s.stored = nil, false
			}
		}
	}
	for t.Bytes() > t.budget {
		next := 1 + slices.IndexFunc(t.stretches[1:], func(s stretch) bool { return s.stored })
		if next == 0 {
			return
		}
		t.remove(0, next, t.stretches[next].first, t.last())
	}
}

func (t *timeline[W]) forgetAfter(moment int) {
	t.remove(t.stretchOf(moment)+1, len(t.stretches), t.first(), moment)
}

// remove removes a range of stretches, and keeps the moments from first to last.
func (t *timeline[W]) remove(from, to, first, last int) {
	t.moments = t.moments[first-t.first() : last-t.first()+1]
	for _, s := range t.stretches[from:to] {
		t.size -= len(s.world) + len(s.inputs)
	}
	t.stretches = slices.Delete(t.stretches, from, to)
}

// stretchOf returns the index of the last stretch that begins at or before a moment.
func (t *timeline[W]) stretchOf(moment int) int {
	return sort.Search(len(t.stretches), func(i int) bool { return t.stretches[i].first > moment }) - 1
}

// reloading is called before a part is replaced. The steps so far will run again with the old one.
func (t *timeline[W]) reloading(part Part) {
	if t == nil {
		return
	}
	live := t.run.tick.level.cache
	if old := live.get(part.id); old.value != nil {
		for _, s := range t.stretches {
			s.level.cache.pin(part, old)
		}
	}
	t.parts = live.reading()
}
