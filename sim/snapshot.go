package sim

import (
	"encoding/binary"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/plain"
)

// Snapshot is a copy of a world. Changing it cannot affect the run. The zero value is ready to be filled, and filling it
// again reuses its memory.
type Snapshot[W any] struct {
	copy    plain.Copy[W]
	codec   *plain.Codec[W]
	hashed  *plain.Codec[W]
	now     position
	hz      int
	version int
	runData
	scratch []byte
}

// Snapshot copies the world into s.
func (r *Run[W]) Snapshot(s *Snapshot[W]) {
	r.codec.Copy(&s.copy, r.world)
	s.codec, s.now, s.hz, s.version = r.codec, r.now, r.rules.Hz, r.tick.Version
	s.hashed, s.runData = r.hashed, r.tick.runData
}

// World returns the copy.
func (s *Snapshot[W]) World() *W { return &s.copy.Value }

// Tick is [Run.Tick] when the copy was made.
func (s *Snapshot[W]) Tick() int64 { return s.now.tick }

// Time is [Run.Time] when the copy was made.
func (s *Snapshot[W]) Time() time.Duration { return s.now.time(s.hz) }

// Level is [Run.Level] when the copy was made.
func (s *Snapshot[W]) Level() LevelData { return s.level }

// Hash is [Run.Hash] of the copy.
func (s *Snapshot[W]) Hash() uint64 { return hash(s.hashed, &s.scratch, s.World(), s.now.rand) }

func hash[W any](codec *plain.Codec[W], scratch *[]byte, world *W, rand Rand) uint64 {
	*scratch = binary.LittleEndian.AppendUint64(codec.Append((*scratch)[:0], world), rand.state)
	return xxhash.Sum64(*scratch)
}

// Preview takes partial steps. It shares nothing with its run that changes, so
// it can work while another goroutine steps the run.
type Preview[W any] struct {
	step    func(*W, *Tick)
	tick    Tick
	scratch plain.Copy[W]
}

// Preview returns a new [Preview] of the run's rules.
func (r *Run[W]) Preview() *Preview[W] {
	return &Preview[W]{step: r.rules.Partial}
}

// Step returns a throwaway world that is a fraction of a tick later than from.
// It is valid until the next call. If it would need a part that is not loaded, it is from's world.
func (p *Preview[W]) Step(from *Snapshot[W], in *Input, fraction float64) *W {
	from.codec.Copy(&p.scratch, from.World())
	p.tick.Version, p.tick.runData = from.version, from.runData
	p.tick.begin(from.now.tick+1, fixed.FromFloat(fraction/float64(from.hz)), from.now.rand, in)
	if p.try() != nil {
		from.codec.Copy(&p.scratch, from.World())
	}
	return &p.scratch.Value
}

func (p *Preview[W]) try() (err error) {
	defer catchStop(&err)
	p.step(&p.scratch.Value, &p.tick)
	return nil
}
