package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/escapement/escapement/internal/assetfile"
)

// A file counts as saved once it has not changed for quietPolls polls. That covers an editor that writes in pieces, or
// that removes the file and renames another to its name.
const (
	pollInterval = 40 * time.Millisecond
	quietPolls   = 4
)

// rootCheckInterval is how often the root is compared with what is at its path. No event
// comes when a folder above it is replaced, or when a link to it is changed.
const rootCheckInterval = time.Second

// Watch reloads assets when their files change in or below dir, a folder of the operating system that is the root of
// [Config.FS] or of one of its layers. Folders may be renamed or replaced, dir too. A reload that fails keeps the old asset:
// see [Loader.Problems].
func (l *Loader) Watch(dir string) error {
	if l.closed {
		return fmt.Errorf("watch %s: the loader is closed", dir)
	}
	w, err := newWatcher(dir, l.pool)
	if err != nil {
		return fmt.Errorf("watch %s: %w", dir, err)
	}
	l.watchers = append(l.watchers, w)
	w.running.Go(w.run)
	w.running.Go(w.receive)
	return nil
}

type watcher struct {
	dir      string // absolute
	events   *fsnotify.Watcher
	received chan []fsnotify.Event
	pool     *workerPool
	running  sync.WaitGroup

	// Only run uses these.
	root             string                     // dir, with its links followed
	rootInfo         fs.FileInfo                // nil while there is nothing at dir
	subfolders       map[string]map[string]bool // of each watched folder
	pollsSinceChange map[string]int             // for each changed path in root
}

func newWatcher(dir string, pool *workerPool) (*watcher, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, errors.New("it is not a folder")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{
		dir: dir, events: events, received: make(chan []fsnotify.Event), pool: pool,
		subfolders: map[string]map[string]bool{}, pollsSinceChange: map[string]int{},
	}
	if err := w.watchRoot(); err != nil {
		return nil, errors.Join(err, events.Close())
	}
	return w, nil
}

// watchRoot drops every watch, and watches what is now at dir, if anything is.
func (w *watcher) watchRoot() error {
	w.removeTree(w.root)
	w.rootInfo, _ = os.Stat(w.dir)
	if root, err := filepath.EvalSymlinks(w.dir); err == nil {
		w.root = root
	}
	return w.addTree(w.root)
}

func (w *watcher) rootReplaced() bool {
	info, _ := os.Stat(w.dir)
	return (info != nil || w.rootInfo != nil) && !os.SameFile(info, w.rootInfo)
}

// addTree watches top and the folders below it. It watches no files, because a file's watch is lost when an editor saves
// by renaming.
func (w *watcher) addTree(top string) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
		case name != w.root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			parent := filepath.Dir(name)
			if w.subfolders[parent] == nil {
				w.subfolders[parent] = map[string]bool{}
			}
			w.subfolders[parent][name] = true
			err = w.events.Add(name)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) { // it has gone again
			return nil
		}
		return err
	})
}

// removeTree drops the watches in and below top. They would follow a renamed folder
// and go on reporting its old name, and fsnotify would not watch it under the new one.
func (w *watcher) removeTree(top string) {
	siblings := w.subfolders[filepath.Dir(top)]
	if !siblings[top] {
		return
	}
	delete(siblings, top)
	for name := range w.subfolders[top] {
		w.removeTree(name)
	}
	delete(w.subfolders, top)
	_ = w.events.Remove(top) // its watch may have gone already
}

func (w *watcher) run() {
	check := time.NewTicker(rootCheckInterval)
	defer check.Stop()
	var poll <-chan time.Time // nil while nothing has changed
	for {
		select {
		case events, open := <-w.received:
			if !open {
				return
			}
			for _, event := range events {
				w.handleEvent(event)
			}
		case <-check.C:
			if w.rootReplaced() {
				w.pollsSinceChange["."] = 0
			}
		case <-poll:
			poll = nil
			w.reportSaved()
		}
		if poll == nil && len(w.pollsSinceChange) > 0 {
			poll = time.After(pollInterval)
		}
	}
}

// eventsLost is the Op of an event that stands for those that the system dropped.
const eventsLost fsnotify.Op = 0

// receive queues events for run, so that fsnotify is never blocked. While fsnotify waits to send an error, or on Windows
// an event, adding or removing a watch blocks, and run would deadlock.
func (w *watcher) receive() {
	defer close(w.received)
	var waiting []fsnotify.Event
	for {
		out := w.received
		if len(waiting) == 0 {
			out = nil
		}
		select {
		case out <- waiting:
			waiting = nil
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			waiting = append(waiting, event)
		case err, open := <-w.events.Errors:
			switch {
			case !open:
				return
			case errors.Is(err, fsnotify.ErrEventOverflow):
				waiting = append(waiting, fsnotify.Event{Op: eventsLost})
			case !errors.Is(err, syscall.EINVAL): // that is from a folder that was renamed and at once deleted
				w.report(err)
			}
		}
	}
}

func (w *watcher) handleEvent(event fsnotify.Event) {
	switch {
	case event.Op == eventsLost:
		event.Name = w.root
	case event.Op == fsnotify.Chmod: // as from a virus scanner or an indexer
		return
	case event.Has(fsnotify.Rename | fsnotify.Remove):
		w.removeTree(event.Name)
	case event.Has(fsnotify.Create):
		w.report(w.addTree(event.Name))
	default:
		if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
			return // Windows reports a folder as written along with each file in it
		}
	}
	if relative, err := filepath.Rel(w.root, event.Name); err == nil && filepath.IsLocal(relative) {
		w.pollsSinceChange[relative] = 0
	}
}

// reportSaved reports the paths that have not changed for quietPolls polls. It first watches them again, because a folder
// that was moved into a newly made folder gets no event of its own.
func (w *watcher) reportSaved() {
	var saved []string
	for relative := range w.pollsSinceChange {
		if w.pollsSinceChange[relative]++; w.pollsSinceChange[relative] < quietPolls {
			continue
		}
		delete(w.pollsSinceChange, relative)
		if relative == "." {
			w.report(w.watchRoot())
		} else {
			w.report(w.addTree(filepath.Join(w.root, relative)))
		}
		name, _ := assetfile.Clean(filepath.ToSlash(relative))
		saved = append(saved, name)
	}
	if len(saved) > 0 {
		w.pool.addResults(func(r *results) { r.changed = append(r.changed, saved...) })
	}
}

// report sends err to Loader.Problems, unless it is nil.
func (w *watcher) report(err error) {
	if err != nil {
		w.pool.addResults(func(r *results) { r.problems = append(r.problems, fmt.Errorf("watch %s: %w", w.dir, err)) })
	}
}

func (w *watcher) close() {
	_ = w.events.Close() // it closes the channels whatever else fails
	w.running.Wait()
}
