package loop

import "github.com/escapement/escapement/sim"

// A tickCopy is the copy of the world that one tick left.
type tickCopy[W any] struct {
	sim.Snapshot[W]
	jumped bool // it does not follow on from the shot before
}

// recentCopies holds the newest few, which is all that drawing can need. Shots change
// hands by pointer, so that neither side waits while the other copies.
type recentCopies[W any] struct {
	newestFirst [3]*tickCopy[W]
	count       int
}

// push adds the newest shot, and returns one that is no longer needed, or nil.
func (s *recentCopies[W]) push(newest *tickCopy[W]) (spare *tickCopy[W]) {
	spare = s.newestFirst[len(s.newestFirst)-1]
	copy(s.newestFirst[1:], s.newestFirst[:])
	s.newestFirst[0], s.count = newest, min(s.count+1, len(s.newestFirst))
	return spare
}

// back returns the shot so many ticks before the newest, or the oldest there is.
func (s *recentCopies[W]) back(ticks int) *tickCopy[W] { return s.newestFirst[min(ticks, s.count-1)] }
