package store

import (
	"slices"
	"sync"
)

// A job is one change to one file.
type job struct {
	file string
	run  func()
}

// writer runs jobs one at a time, in order. Only the newest job for a file
// matters, so it replaces one that is still waiting.
type writer struct {
	mu       sync.Mutex
	changed  sync.Cond
	waiting  []job
	current  string // the file of the job that is running
	stopping bool
	done     sync.WaitGroup
}

func startWriter() *writer {
	w := new(writer)
	w.changed.L = &w.mu
	w.done.Go(func() {
		for j, ok := w.next(); ok; j, ok = w.next() {
			j.run()
		}
	})
	return w
}

func (w *writer) next() (j job, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current = ""
	w.changed.Broadcast()
	for len(w.waiting) == 0 {
		if w.stopping {
			return job{}, false
		}
		w.changed.Wait()
	}
	j = w.waiting[0]
	w.waiting, w.current = slices.Delete(w.waiting, 0, 1), j.file
	return j, true
}

func (w *writer) submit(j job) {
	w.mu.Lock()
	if w.stopping {
		w.mu.Unlock()
		w.done.Wait()
		j.run()
		return
	}
	if i := slices.IndexFunc(w.waiting, func(old job) bool { return old.file == j.file }); i >= 0 {
		w.waiting[i] = j
	} else {
		w.waiting = append(w.waiting, j)
	}
	w.changed.Broadcast()
	w.mu.Unlock()
}

// wait returns once no job is left for any file that matches.
func (w *writer) wait(matches func(file string) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.current != "" && matches(w.current) || slices.ContainsFunc(w.waiting, func(j job) bool { return matches(j.file) }) {
		w.changed.Wait()
	}
}

func (w *writer) stop() {
	w.mu.Lock()
	w.stopping = true
	w.changed.Broadcast()
	w.mu.Unlock()
	w.done.Wait()
}
