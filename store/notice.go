package store

import (
	"container/list"
	"fmt"
	"log/slog"
	"sync"
)

// Kind says what a Notice is about, so that a title can put it in its own words.
type Kind uint8

// The kinds of notice. All but the first two are problems.
const (
	Saved          Kind = iota + 1 // a slot is safely on disk
	Deleted                        // a slot is gone
	WriteFailed                    // a file could not be written or deleted
	Recovered                      // a slot or data was damaged, and its previous copy was loaded
	Unreadable                     // a slot or data could not be loaded at all
	TooNew                         // a file is from a newer version, and was left alone
	InvalidSetting                 // one setting was wrong, and has its default
	SettingsReset                  // the settings file was unreadable, and all have their defaults
)

// String returns a few words of English for k.
func (k Kind) String() string {
	words := [...]string{
		Saved: "saved", Deleted: "deleted", WriteFailed: "could not write", Recovered: "loaded the previous copy",
		Unreadable: "could not load", TooNew: "left alone", InvalidSetting: "using the default",
		SettingsReset: "using default settings",
	}
	if k == 0 || int(k) >= len(words) {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return words[k]
}

// Subject says which part of the store a Notice is about.
type Subject uint8

// The subjects.
const (
	OfSlot Subject = iota
	OfData
	OfSettings
)

// Notice is something that the player should hear of.
type Notice struct {
	Kind    Kind
	Subject Subject
	Name    string // of the slot, the data or the setting; "" for the settings as a whole
	Path    string // the file; for SettingsReset, where it now lies
	Err     error  // the cause of a problem; nil for Saved and Deleted
}

// Poll returns the oldest notice not yet collected, if there is one. It neither
// waits nor allocates, so it can be called in every frame.
func (s *Store) Poll() (notice Notice, ok bool) {
	q := &s.notices
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting.Len() == 0 {
		return Notice{}, false
	}
	notice = q.waiting.Remove(q.waiting.Front()).(Notice)
	delete(q.byKey, notice.key())
	return notice, true
}

type noticeQueue struct {
	log  *slog.Logger
	wake func()

	mu      sync.Mutex
	waiting list.List // of Notice, the oldest first
	byKey   map[noticeKey]*list.Element
}

// A noticeKey identifies a notice. A new one replaces a waiting one with the same key.
type noticeKey struct {
	kind    Kind
	subject Subject
	name    string
}

func (n Notice) key() noticeKey { return noticeKey{n.Kind, n.Subject, n.Name} }

// post queues n, replacing any notice with the same key, which bounds the queue if nobody polls.
func (q *noticeQueue) post(n Notice) {
	if n.Err != nil {
		q.log.Warn("store: "+n.Kind.String(), "file", n.Path, "cause", n.Err)
	}
	q.add(n)
	if q.wake != nil {
		q.wake()
	}
}

func (q *noticeQueue) add(n Notice) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.byKey == nil {
		q.byKey = map[noticeKey]*list.Element{}
	}
	if old := q.byKey[n.key()]; old != nil {
		q.waiting.Remove(old)
	}
	q.byKey[n.key()] = q.waiting.PushBack(n)
}
