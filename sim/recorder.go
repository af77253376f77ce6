package sim

import (
	"encoding/binary"
	"io"
	"slices"
	"sync"
)

// Recorder makes a replay of the runs that it is given to, one after another.
// Each new run and each load begins a segment. If runs overlap, it follows the
// one that began a segment last.
type Recorder struct {
	mu      sync.Mutex
	run     *Tick // identifies the run that is being followed
	segment []byte
	journal journal

	file          *replayWriter
	written       int // how much of segment is in the file
	ticks, period int // the file is written once a second
	err           error
}

// A title says which rules a segment was recorded with.
type title struct {
	name        string
	version, hz int
	level       uint64
}

func (r *Run[W]) title() title {
	return title{r.rules.Name, r.tick.Version, r.rules.Hz, r.tick.level.hash}
}

// NewRecorder returns a recorder that writes to file as the game goes, so that
// a crash loses a second at most. With a nil file it only keeps the current
// segment in memory, at a few bytes a tick, for [Recorder.WriteSegment].
func NewRecorder(file io.Writer) *Recorder {
	r := &Recorder{segment: make([]byte, 0, 64<<10)}
	if file != nil {
		r.file = newReplayWriter(file)
	}
	return r
}

// WriteSegment writes a replay of all since the last run began or was loaded. If
// a tick panicked, that tick is its last.
func (r *Recorder) WriteSegment(file io.Writer) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return newReplayWriter(file).write(append(slices.Clip(r.segment), recordEnd))
}

// Empty reports whether no run has begun.
func (r *Recorder) Empty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.segment) == 0
}

// Flush writes what has been recorded to the file now.
func (r *Recorder) Flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flush()
}

// Close ends the replay, and returns the first error in writing it.
func (r *Recorder) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flush()
	if r.file != nil && r.err == nil {
		r.err = r.file.write([]byte{recordEnd})
	}
	r.file = nil
	return r.err
}

func (r *Recorder) flush() {
	if r.file != nil && r.err == nil && r.written < len(r.segment) {
		r.err = r.file.write(r.segment[r.written:])
	}
	r.written, r.ticks = len(r.segment), 0
}

func appendSeed(out []byte, seed uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(out, recordSeed), seed)
}

// begin starts a segment whose world comes from the record in start. Like the
// methods below, it does nothing on a nil recorder.
func (r *Recorder) begin(run *Tick, t title, start []byte) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flush()
	out := appendSized(append(r.segment[:0], recordTitle), t.name)
	out = binary.AppendVarint(binary.AppendVarint(out, int64(t.version)), int64(t.hz))
	r.segment = append(binary.LittleEndian.AppendUint64(out, t.level), start...)
	r.run, r.written, r.period = run, 0, t.hz
	r.journal.reset()
	r.flush()
}

func (r *Recorder) beforeTick(run *Tick, in *Input) {
	if r.follows(run) {
		defer r.mu.Unlock()
		r.segment = append(r.journal.appendInput(r.segment, in), recordTick)
	}
}

// afterTick adds the check to the tick that beforeTick recorded. Hashing is
// worth its cost only when there is a file.
func (r *Recorder) afterTick(run *Tick, world interface{ Hash() uint64 }) {
	if !r.follows(run) {
		return
	}
	defer r.mu.Unlock()
	if r.file == nil {
		return
	}
	hash := world.Hash()
	r.segment[len(r.segment)-1] = recordCheckedTick + byte(hash&0xf)
	if r.ticks++; r.ticks >= r.period {
		r.segment = binary.LittleEndian.AppendUint64(append(r.segment, recordHash), hash)
		r.flush()
	}
}

func (r *Recorder) rewound(run *Tick, ticks int64) {
	if r.follows(run) {
		defer r.mu.Unlock()
		r.segment = binary.AppendUvarint(append(r.segment, recordRewind), uint64(ticks))
	}
}

// follows reports whether run is being recorded, and if so leaves r locked.
func (r *Recorder) follows(run *Tick) bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	if r.run != run {
		r.mu.Unlock()
		return false
	}
	return true
}
