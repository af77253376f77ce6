package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/escapement/escapement/internal/assetfile"
)

// A file counts as saved once it has been left alone for quietTicks. That covers
// an editor that writes in pieces, or that removes the file and renames another.
const (
	watchTick  = 40 * time.Millisecond
	quietTicks = 4
)

// Watch reloads assets when their files change in or below dir, a folder of the
// operating system that is the root of [Config.FS] or of one of its layers. A
// reload that fails keeps the old asset: see [Loader.Problems].
func (l *Loader) Watch(dir string) error {
	if l.closed {
		return fmt.Errorf("watch %s: the loader is closed", dir)
	}
	w, err := newWatcher(dir, l.crew)
	if err != nil {
		return fmt.Errorf("watch %s: %w", dir, err)
	}
	l.watchers = append(l.watchers, w)
	w.running.Go(w.run)
	return nil
}

type watcher struct {
	root    string
	events  *fsnotify.Watcher
	crew    *crew
	running sync.WaitGroup
	quiet   map[string]int // for each changed path, the ticks since it last changed
}

func newWatcher(dir string, c *crew) (*watcher, error) {
	root, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, errors.New("it is not a folder")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{root: root, events: events, crew: c, quiet: map[string]int{}}
	if err := w.addTree(root); err != nil {
		return nil, errors.Join(err, events.Close())
	}
	return w, nil
}

// addTree watches folders and not files, whose watches would be lost with each
// save by rename.
func (w *watcher) addTree(top string) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
		case name != w.root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			err = w.events.Add(name)
		}
		if errors.Is(err, fs.ErrNotExist) { // it has gone again
			return nil
		}
		return err
	})
}

func (w *watcher) run() {
	var tick <-chan time.Time // nil while nothing has changed, so that an idle game sleeps
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			w.note(event)
		case err, open := <-w.events.Errors:
			if !open {
				return
			}
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.note(fsnotify.Event{Name: w.root, Op: fsnotify.Create}) // anything may have changed
			} else {
				w.fail(err)
			}
		case <-tick:
			tick = nil
			w.flush()
		}
		if tick == nil && len(w.quiet) > 0 {
			tick = time.After(watchTick)
		}
	}
}

func (w *watcher) note(event fsnotify.Event) {
	if event.Op == fsnotify.Chmod { // as from a virus scanner or an indexer
		return
	}
	if event.Has(fsnotify.Create) {
		if err := w.addTree(event.Name); err != nil {
			w.fail(err)
		}
	} else if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
		return // Windows reports a folder as written along with each file in it
	}
	if relative, err := filepath.Rel(w.root, event.Name); err == nil {
		name, _ := assetfile.Clean(filepath.ToSlash(relative))
		w.quiet[name] = 0
	}
}

func (w *watcher) flush() {
	var saved []string
	for name := range w.quiet {
		if w.quiet[name]++; w.quiet[name] == quietTicks {
			saved = append(saved, name)
			delete(w.quiet, name)
		}
	}
	if len(saved) > 0 {
		w.crew.tell(func(n *news) { n.changed = append(n.changed, saved...) })
	}
}

func (w *watcher) fail(err error) {
	w.crew.tell(func(n *news) { n.problems = append(n.problems, fmt.Errorf("watch %s: %w", w.root, err)) })
}

func (w *watcher) close() {
	_ = w.events.Close() // it closes the channels whatever else fails
	w.running.Wait()
}
