package loader

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// A pixelPool lends out the buffers that images are decoded into, up to a limit in bytes, so workers wait when uploads
// fall behind. It also reuses the buffers: left to the garbage collector, they would double the peak memory.
type pixelPool struct {
	limit    int
	inFlight atomic.Int64 // written under mu

	mu      sync.Mutex
	changed sync.Cond
	waiters []context.Context // blocked borrowers, served in order so that a large image gets its turn
	spare   [][]byte
}

// maxSpare is enough buffers for every worker and a few uploads.
const maxSpare = 16

// borrow waits until size more bytes fit under the limit, or until no other buffer is lent out.
func (s *pixelPool) borrow(ctx context.Context, size int) ([]byte, error) {
	buffer, err := s.reserve(ctx, size)
	if buffer == nil && err == nil {
		buffer = make([]byte, size) // outside the lock, which the main thread takes too
	}
	return buffer, err
}

// reserve counts size bytes as lent, and returns a spare buffer of that size if there is one.
func (s *pixelPool) reserve(ctx context.Context, size int) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiters = append(s.waiters, ctx)
	for ctx.Err() == nil && (s.waiters[0] != ctx || s.inFlight.Load() > 0 && size > s.room()) {
		s.changed.Wait()
	}
	s.waiters = slices.DeleteFunc(s.waiters, func(waiter context.Context) bool { return waiter == ctx })
	s.changed.Broadcast()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.inFlight.Add(int64(size))
	if i := slices.IndexFunc(s.spare, func(b []byte) bool { return len(b) == size }); i >= 0 {
		buffer := s.spare[i]
		s.spare = slices.Delete(s.spare, i, i+1)
		return buffer, nil
	}
	s.trim()
	return nil, nil
}

func (s *pixelPool) room() int { return s.limit - int(s.inFlight.Load()) }

func (s *pixelPool) giveBack(buffer []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight.Add(-int64(len(buffer)))
	s.spare = append(s.spare, buffer)
	s.trim()
	s.changed.Broadcast()
}

// trim drops the oldest spare buffers, until lent and spare ones together fit under the limit.
func (s *pixelPool) trim() {
	total := 0
	for i, buffer := range slices.Backward(s.spare) {
		if total += len(buffer); total > s.room() || len(s.spare)-i > maxSpare {
			s.spare = slices.Delete(s.spare, 0, i+1)
			return
		}
	}
}

func (s *pixelPool) dropSpares() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare = nil
}

// wakeWaiters makes blocked borrowers check whether they have been cancelled.
func (s *pixelPool) wakeWaiters() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed.Broadcast()
}
