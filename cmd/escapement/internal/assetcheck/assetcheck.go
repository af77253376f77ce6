// Package assetcheck decodes files on disk as the loader would, and reports on
// each. It goes further than loading does: sound is decoded to its end.
package assetcheck

import (
	"io/fs"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Check is one run over some files.
type Check struct {
	// Warnings are about the files' names.
	Warnings []string

	inputs []input

	mu         sync.Mutex
	memory     map[string]int64 // by path, so that an image counts once however many need it
	imageSizes map[string]func() (Size, error)
}

// New lists the files that paths name, or that lie in and below them. If dump is
// not empty, each image among them will be written to that folder as a PNG.
func New(paths []string, dump string) *Check {
	c := &Check{memory: map[string]int64{}, imageSizes: map[string]func() (Size, error){}}
	volumes := map[string]fs.FS{}
	for _, path := range paths {
		c.inputs = append(c.inputs, list(path, volumes)...)
	}
	c.inputs = withoutRepeats(c.inputs)
	c.Warnings = caseClashes(c.inputs)
	if dump != "" {
		planDumps(c.inputs, dump)
	}
	return c
}

// Len returns how many reports there will be.
func (c *Check) Len() int { return len(c.inputs) }

// Reports decodes the files, several at a time, and yields their reports in order.
func (c *Check) Reports() iter.Seq[Report] {
	return func(yield func(Report) bool) {
		const maxWorkers = 4 // each may hold a gigabyte of pixels
		reports := make([]chan Report, len(c.inputs))
		for i := range reports {
			reports[i] = make(chan Report, 1)
		}
		var taken atomic.Int64
		var workers sync.WaitGroup
		for range min(runtime.NumCPU(), maxWorkers) {
			workers.Go(func() {
				for i := taken.Add(1) - 1; i < int64(len(reports)); i = taken.Add(1) - 1 {
					reports[i] <- c.inspect(c.inputs[i])
				}
			})
		}
		defer workers.Wait()
		defer taken.Add(int64(len(reports))) // uses up the indexes, so that the workers stop if the caller does
		for _, report := range reports {
			if !yield(<-report) {
				return
			}
		}
	}
}

// Memory estimates how many bytes the files reported so far take once loaded, with the images that they refer to.
func (c *Check) Memory() (total int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, bytes := range c.memory {
		total += bytes
	}
	return total
}

func (c *Check) recordMemory(name string, bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.memory[name] = bytes
}
