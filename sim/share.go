package sim

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io/fs"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/internal/hidden"
)

// Identity is what two machines must agree on to play together. Online play compares it, and so may a title that has a [Source] of its own.
type Identity struct {
	Name        string
	Version, Hz int
	// World is a hash of the world's type, and Level of all level data.
	World, Level uint64
}

// Identity reads all of the rules' level data, which may take long. Any goroutine may call it.
func (r Rules[W]) Identity(files fs.FS) (Identity, error) {
	codec, err := r.codec()
	if err != nil {
		return Identity{}, err
	}
	var hashes []byte
	for _, part := range r.AllParts(files) {
		data, err := part.Read(files)
		if err != nil {
			return Identity{}, fmt.Errorf("%s: %w", part.Path(), err)
		}
		hashes = binary.LittleEndian.AppendUint64(hashes, data.hash)
	}
	return Identity{r.Name, r.Version, r.withDefaults().Hz, xxhash.Sum64(codec.Schema()), xxhash.Sum64(hashes)}, nil
}

// Share returns a save with the rewind history, from which another machine can go on exactly as this one will.
// With [Join], it lets a machine come late to a game that a title shares through its own [Source].
//
// It is the save after its length, and then for each keyframe its tick, skew and Rand, and its world and input after
// their lengths. A world that follows from the keyframe before is left out, as most do.
func (r *Run[W]) Share() []byte {
	out := appendSized(nil, r.Save(nil))
	for i, k := range r.history.keyframes {
		if i > 0 && k.follows {
			k.world = nil
		}
		for _, field := range [...]uint64{uint64(k.at.tick), uint64(k.at.skew), k.at.rand.state} {
			out = binary.LittleEndian.AppendUint64(out, field)
		}
		out = appendSized(appendSized(out, k.world), k.inputs)
	}
	return out
}

// Join is [Start] with what another machine's [Run.Share] returned in the place of a new world.
func Join[W any](rules Rules[W], shared []byte, options Options) (*Run[W], error) {
	r, err := prepare(rules, options)
	if err != nil {
		return nil, err
	}
	if err := hidden.Of(r).Adopt(shared); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Adopt replaces the world and its history with what [Run.Share] returned. It runs the history's ticks again, so the
// error may be a [*MissingPart], and then it can be called again. After an error the run has its world, but no history.
func (h hiddenRun[W]) Adopt(shared []byte) error {
	r := h.Public
	save, keyframes := cutSized(shared)
	if _, world, err := r.rules.readSaveHeader(save, new(Saved[W])); err != nil || !bytes.HasPrefix(world, r.codec.Schema()) {
		return cmp.Or(err, ErrDamaged) // another schema could describe a world far larger than its bytes
	}
	saved, err := r.rules.decode(r.codec, save)
	if err != nil {
		return err
	}
	world, now := r.world, r.now
	r.tick.setup = saved.setup
	r.tick.level.cache.beginSegment(saved.now.tick)
	if err := r.rebuildHistory(keyframes, saved.now.tick); err != nil {
		r.replace(world, now)
		return err
	}
	r.world, r.now, r.waiting = saved.world, saved.now, saved.waiting
	r.timeline.jumped()
	r.recorder.begin(&r.tick, r.rulesID(), false, binary.AppendUvarint([]byte{recordShared}, uint64(len(shared))), shared)
	return nil
}

// rebuildHistory runs every shared tick once, so a later rewind finds its parts loaded and its input sound.
func (r *Run[W]) rebuildHistory(data []byte, last int64) (err error) {
	var panicked *crash.Panic
	defer func() {
		if panicked != nil {
			err = fmt.Errorf("%w: the rules cannot step it: %s", ErrDamaged, panicked.Message)
		}
	}()
	defer crash.Catch(&panicked)
	defer catchStop(&err)

	keyframes, ok := readKeyframes(data)
	if !ok || (len(keyframes) > 0) != (r.history.span > 0) {
		return ErrDamaged
	}
	r.history.clear()
	again := Tick{Whole: true, Version: r.tick.Version, runData: r.tick.runData, workers: r.tick.workers}
	for i, k := range keyframes {
		end := last
		if i+1 < len(keyframes) {
			end = keyframes[i+1].at.tick
		}
		if !k.follows {
			r.world = new(W)
			ok = r.codec.Read(k.world, r.world) == nil
		}
		if !ok || end < k.at.tick || end-k.at.tick > r.history.interval || last-k.at.tick > r.history.span+2*r.history.interval {
			return ErrDamaged
		}
		r.now = k.at
		r.addKeyframe(k.follows)
		inputs := bytes.NewReader(k.inputs)
		records := recordReader{from: inputs}
		for r.now.tick < end || i == len(keyframes)-1 && inputs.Len() > 0 {
			kind, err := records.next()
			if err != nil || kind != recordApply && (kind != recordTick || r.now.tick == end) {
				return ErrDamaged
			}
			r.advance(&again, kind, &records.input)
			r.history.record(kind, &records.input)
			records.input.Settle()
		}
	}
	return nil
}

func readKeyframes(data []byte) (keyframes []keyframe, ok bool) {
	for len(data) > 0 {
		var at [3]uint64
		n, err := binary.Decode(data, binary.LittleEndian, &at)
		k := keyframe{at: position{int64(at[0]), time.Duration(at[1]), NewRand(at[2])}}
		if err != nil || k.at.tick < 0 || len(keyframes) > 0 && k.at.tick <= keyframes[len(keyframes)-1].at.tick {
			return nil, false
		}
		k.world, data = cutSized(data[n:])
		k.inputs, data = cutSized(data)
		k.follows = len(keyframes) > 0 && len(k.world) == 0
		keyframes = append(keyframes, k)
	}
	return keyframes, true
}

// Diff describes the first field in which the world differs from a save's, with both values.
func (h hiddenRun[W]) Diff(save []byte) (string, error) {
	r := h.Public
	saved, err := r.rules.decode(r.codec, save)
	if err != nil {
		return "", err
	}
	field := r.codec.Diff(r.world, saved.world)
	if field == "" && r.now.rand != saved.now.rand {
		field = "Tick.Rand"
	}
	return field, nil
}
