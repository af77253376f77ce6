package store

import (
	"slices"
	"sync"
)

// A job is one change to one file.
type job struct {
	file string
	run  func()
	// content, for a slot or data, returns what the file will hold. Any goroutine may call it.
	content func() (record, error)
}

// writer runs jobs one at a time, in order. A new job for a file replaces one that is still waiting.
type writer struct {
	readOnly func() bool

	mu       sync.Mutex
	changed  sync.Cond
	waiting  []job
	current  job // the one that is running, if it has a file
	stopping bool
	done     sync.WaitGroup
}

func startWriter(readOnly func() bool) *writer {
	w := &writer{readOnly: readOnly}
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
	w.current = job{}
	w.changed.Broadcast()
	for len(w.waiting) == 0 {
		if w.stopping {
			return job{}, false
		}
		w.changed.Wait()
	}
	j = w.waiting[0]
	w.waiting = slices.Delete(w.waiting, 0, 1)
	w.current = j
	return j, true
}

func (w *writer) submit(j job) {
	if w.readOnly() {
		return
	}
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
	for w.current.file != "" && matches(w.current.file) || slices.ContainsFunc(w.waiting, func(j job) bool { return matches(j.file) }) {
		w.changed.Wait()
	}
}

// pendingContent returns the content of the newest job that is left for a file, or nil if there is none.
func (w *writer) pendingContent(file string) func() (record, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if i := slices.IndexFunc(w.waiting, func(j job) bool { return j.file == file }); i >= 0 {
		return w.waiting[i].content
	}
	if w.current.file == file {
		return w.current.content
	}
	return nil
}

func (w *writer) stop() {
	w.mu.Lock()
	w.stopping = true
	w.changed.Broadcast()
	w.mu.Unlock()
	w.done.Wait()
}
