package sim

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Level reads data that the rules consult and never write, such as a map:
//
//	var garden = sim.Level[Garden](readGarden)
//
// Set it as [Rules.Level], and it is read before each run starts. The hash of
// the files that it opened goes into replays, so one recorded on other data is refused.
type Level[T any] func(files fs.FS) (*T, error)

// LevelReader is a [Level] of any type.
type LevelReader interface {
	read(files fs.FS) (LevelData, error)
}

// LevelData is a level that has been read.
type LevelData struct {
	value any
	hash  uint64
}

// Of returns the level of the run that t belongs to.
func (l Level[T]) Of(t *Tick) *T { return l.In(t.level) }

// In returns the level in data, for drawing. It panics if the rules have another Level.
func (l Level[T]) In(data LevelData) *T {
	level, ok := data.value.(*T)
	if !ok {
		panic(fmt.Sprintf("sim: Rules.Level does not read a %T", level))
	}
	return level
}

func (l Level[T]) read(files fs.FS) (LevelData, error) {
	hashing := hashingFS{files, map[string]uint64{}}
	level, err := l(hashing)
	if err != nil {
		return LevelData{}, err
	}
	sum := xxhash.New()
	for _, name := range slices.Sorted(maps.Keys(hashing.hashes)) {
		fmt.Fprintf(sum, "%s %x\n", name, hashing.hashes[name])
	}
	return LevelData{level, sum.Sum64()}, nil
}

// hashingFS hashes every file that is opened through it.
type hashingFS struct {
	files  fs.FS
	hashes map[string]uint64
}

func (w hashingFS) Open(name string) (fs.File, error) {
	if w.files == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if file, err := w.files.Open(name); err == nil {
		defer file.Close()
		if data, err := io.ReadAll(file); err == nil {
			// Git on Windows may change the line ends, and that is still the same level.
			w.hashes[name] = xxhash.Sum64(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
		}
	}
	return w.files.Open(name)
}
