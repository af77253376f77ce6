package store

import (
	"cmp"
	"log/slog"
	"sync"
)

// Config says where a Store keeps its files and whom it tells of events.
type Config struct {
	// Name is the title's name, which its folders are named after.
	Name string
	// Dir, if set, holds everything in place of the platform's folders.
	Dir string
	// Wake, if set, is called when there is something new to [Store.Poll]. It
	// may be called on any goroutine, and must not block.
	Wake func()
	// Log receives every problem. The default is [slog.Default].
	Log *slog.Logger
	// ReadOnly, if set, is asked before each write or deletion, on any goroutine.
	// While it is true they are dropped, and changed settings stay in memory.
	ReadOnly func() bool
}

// Store is one title's settings, slots and data. Its methods may be called from any goroutine.
type Store struct {
	folders  folders
	disk     disk
	notices  noticeQueue
	writer   *writer
	settings Settings
	closing  sync.Once
}

// Open reads the settings and starts the writer. It cannot fail: problems become
// notices. No file or folder is made until something is written.
func Open(config Config) *Store {
	if config.ReadOnly == nil {
		config.ReadOnly = func() bool { return false }
	}
	s := &Store{folders: findFolders(config), disk: realDisk(), writer: startWriter(config.ReadOnly)}
	s.notices.log = cmp.Or(config.Log, slog.Default())
	s.notices.wake = config.Wake
	s.settings.open(s)
	return s
}

// Settings returns the contents of settings.toml.
func (s *Store) Settings() *Settings { return &s.settings }

// Flush waits until every write asked for so far has succeeded or failed.
func (s *Store) Flush() { s.writer.wait(func(string) bool { return true }) }

// Close waits for the writes and stops the writer. Notices can still be polled.
// A later write is carried out by its caller, so that none is lost.
func (s *Store) Close() {
	s.closing.Do(func() {
		s.settings.persist() // a last try for changes that could not be written
		s.writer.stop()
	})
}
