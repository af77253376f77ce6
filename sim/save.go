package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/escapement/escapement/internal/plain"
)

// A save is saveMagic, the format's version as a byte, the rules' name after
// its length, a saveHeader in little-endian, and the world with its schema.
const (
	saveMagic  = "ESCWORLD"
	saveFormat = 1
)

type saveHeader struct {
	Version, Tick, Skew int64
	Rand                uint64
}

var errDamagedSave = errors.New("the save is damaged")

// OldSave is a save made by an older version of the rules, for [Rules.Migrate].
type OldSave struct {
	Version int
	world   []byte
}

// Old reads the world in a save as a T, which needs only the fields that the
// migration is about, with the names and types that they had.
func Old[T any](save OldSave) (*T, error) {
	codec, err := plain.For[T]()
	if err != nil {
		return nil, err
	}
	return codec.Decode(save.world)
}

// Save appends the world, the tick number and Rand to out.
func (r *Run[W]) Save(out []byte) []byte {
	out = appendSized(append(append(out, saveMagic...), saveFormat), r.rules.Name)
	for _, field := range [...]uint64{uint64(r.rules.Version), uint64(r.now.tick), uint64(r.now.skew), r.now.rand.state} {
		out = binary.LittleEndian.AppendUint64(out, field)
	}
	return r.codec.Encode(out, r.world)
}

// Load replaces the world with a saved one. After an error the run is as it was.
func (r *Run[W]) Load(save []byte) error {
	header, encoded, err := r.openSave(save)
	if err != nil {
		return err
	}
	world, err := r.codec.Decode(encoded)
	if world == nil {
		return errDamagedSave
	}
	if int(header.Version) < r.rules.Version && r.rules.Migrate != nil {
		err = r.rules.Migrate(world, OldSave{int(header.Version), encoded})
	}
	if err != nil {
		return fmt.Errorf("the save of version %d cannot be read: %w", header.Version, err)
	}
	r.replace(world, moment{header.Tick, time.Duration(header.Skew), NewRand(header.Rand)})
	if r.recorder != nil {
		r.recorder.begin(&r.tick, r.title(), appendSized([]byte{recordWorld}, r.Save(nil)))
	}
	return nil
}

func (r *Run[W]) openSave(save []byte) (header saveHeader, world []byte, err error) {
	rest, ok := bytes.CutPrefix(save, []byte(saveMagic))
	if !ok || len(rest) == 0 {
		return header, nil, errors.New("it is not a saved game")
	}
	if rest[0] > saveFormat {
		return header, nil, errors.New("the save was made by a newer version of the game")
	}
	name, rest := cutSized(rest[1:])
	n, err := binary.Decode(rest, binary.LittleEndian, &header)
	switch {
	case err != nil || header.Tick < 0:
		return header, nil, errDamagedSave
	case string(name) != r.rules.Name:
		return header, nil, fmt.Errorf("the save is of %q, not of %q", name, r.rules.Name)
	case header.Version > int64(r.rules.Version):
		return header, nil, fmt.Errorf("the save was made by a newer version of the game (rules version %d; this is %d)",
			header.Version, r.rules.Version)
	}
	return header, rest[n:], nil
}
