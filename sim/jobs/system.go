// Package jobs splits a tick into systems, and runs those that do not touch the
// same data at the same time.
//
// Each [System] declares the fields of the world that it reads and writes, and
// the systems that it must follow. A [Graph] works out the order once. The
// world, the random numbers and the order of events are the same for any number
// of workers. A declaration that leaves something out is a data race, which
// package simtest finds under go test -race.
package jobs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/sim"
)

const defaultChunk = 512

// System is one part of a tick. Set either Run, or Len and Each.
type System[W any] struct {
	Name string
	// Reads and Writes are fields of the world, such as "Score" or "Moths.Pos". If one system writes a field that another reads
	// or writes, the one listed first in the graph runs first.
	Reads, Writes []string
	// After names systems that must run before this one, wherever they are listed.
	After []string

	// Run does all of the work.
	Run func(w *W, t *sim.Tick)

	// Len returns a number of items, and Each works on those in [from, to). Chunks
	// run at the same time, so each may write only its own items.
	Len  func(w *W) int
	Each func(w *W, t *sim.Tick, from, to int)
	// Chunk is the number of items in a chunk; the default is 512. Each chunk has
	// its own random numbers, so changing it changes the game.
	Chunk int
}

func (s *System[W]) check() error {
	if s.Name == "" {
		return errors.New("jobs: a system has no name")
	}
	if whole, chunked := s.Run != nil, s.Len != nil && s.Each != nil; whole == chunked {
		return fmt.Errorf("jobs: %s needs either Run, or both Len and Each", s.Name)
	}
	for _, path := range slices.Concat(s.Reads, s.Writes) {
		if !plain.HasField[W](path) {
			return fmt.Errorf("jobs: %s uses %q, which is not a field of the world", s.Name, path)
		}
	}
	return nil
}

func (s *System[W]) chunk() int { return cmp.Or(max(s.Chunk, 0), defaultChunk) }

// mustFollow reports whether s has to wait for a system that is earlier in the order.
func (s *System[W]) mustFollow(earlier *System[W]) bool {
	return slices.Contains(s.After, earlier.Name) ||
		overlap(s.Writes, earlier.Writes) || overlap(s.Writes, earlier.Reads) || overlap(s.Reads, earlier.Writes)
}

// overlap reports whether a field in one list is, or is part of, a field in the other.
func overlap(these, those []string) bool {
	for _, a := range these {
		for _, b := range those {
			if a == b || strings.HasPrefix(a, b+".") || strings.HasPrefix(b, a+".") {
				return true
			}
		}
	}
	return false
}
