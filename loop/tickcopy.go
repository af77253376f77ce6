package loop

import "github.com/escapement/escapement/sim"

// A tickCopy is a copy of the world as one tick left it. Drawing reads only these.
type tickCopy[W any] struct {
	sim.Snapshot[W]
	jumped bool // the world was replaced, so it must not be blended with the copy before
}

// recentCopies holds the newest three, which is all that drawing can need. They pass
// between goroutines as pointers, so that neither waits while the other copies a world.
type recentCopies[W any] struct {
	newestFirst [3]*tickCopy[W]
	count       int
}

// push adds the newest copy, and returns the one that dropped out, or nil.
func (s *recentCopies[W]) push(newest *tickCopy[W]) (spare *tickCopy[W]) {
	spare = s.newestFirst[len(s.newestFirst)-1]
	copy(s.newestFirst[1:], s.newestFirst[:])
	s.newestFirst[0] = newest
	s.count = min(s.count+1, len(s.newestFirst))
	return spare
}

// back returns the copy from so many ticks before the newest, or the oldest there is.
func (s *recentCopies[W]) back(ticks int) *tickCopy[W] { return s.newestFirst[min(ticks, s.count-1)] }

// copyWorld copies the run's world, into the memory of a spare copy if there is one.
func (r *Runner[W]) copyWorld(jumped bool) *tickCopy[W] {
	copied := r.takeSpare()
	r.snapshot(&copied.Snapshot)
	copied.jumped = jumped
	return copied
}

func (r *Runner[W]) takeSpare() (spare *tickCopy[W]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := len(r.shared.spare) - 1
	if last < 0 {
		return new(tickCopy[W])
	}
	spare, r.shared.spare = r.shared.spare[last], r.shared.spare[:last]
	return spare
}

func (s *sharedState[W]) recycle(spare *tickCopy[W]) {
	if spare != nil {
		s.spare = append(s.spare, spare)
	}
}

// takeCopies moves the copies of the latest ticks to the main thread. The caller holds the lock.
func (r *Runner[W]) takeCopies() {
	s := &r.shared
	for i := s.uncollected.count - 1; i >= 0; i-- {
		s.recycle(r.shown.push(s.uncollected.back(i)))
	}
	s.uncollected, r.view = recentCopies[W]{}, View[W]{}
}
