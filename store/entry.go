package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const (
	recordSuffix   = ".save"
	previousSuffix = ".previous"
)

// An entry is one name in the store: a file, and the previous copy beside it.
type entry struct {
	store   *Store
	subject Subject
	name    string
	path    string
}

func (s *Store) entry(subject Subject, name string) entry {
	return entry{s, subject, name, filepath.Join(s.folderOf(subject), fileStem(name)+recordSuffix)}
}

func (s *Store) folderOf(subject Subject) string {
	if subject == OfData {
		return filepath.Join(s.folders.data, "data")
	}
	return filepath.Join(s.folders.data, "saves")
}

func (e entry) post(kind Kind, err error) {
	if errors.Is(err, ErrTooNew) {
		kind = TooNew
	}
	e.store.notices.post(Notice{Kind: kind, Subject: e.subject, Name: e.name, Path: e.path, Err: err})
}

// A readResult is what was found in an entry's files.
type readResult struct {
	record
	err     error  // why there is no record
	content []byte // of the main file, even if it is damaged
	mainErr error  // what is wrong with the main file, if anything
}

// read returns the main file's record, or else the previous copy's. check, if set, may reject a payload as damaged.
func (e entry) read(check func(payload []byte) error) (r readResult) {
	decode := func(content []byte) (record, error) {
		found, err := decodeRecord(content)
		if err == nil && check != nil {
			err = check(found.payload)
		}
		return found, err
	}
	if r.content, r.mainErr = readFile(e.path, maxRecordSize); r.mainErr == nil {
		r.record, r.mainErr = decode(r.content)
	}
	if r.err = r.mainErr; r.err == nil || errors.Is(r.err, ErrTooNew) {
		return r
	}
	previous, err := readFile(e.path+previousSuffix, maxRecordSize)
	if err == nil {
		r.record, err = decode(previous)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		r.err = err
	}
	return r
}

// load reads the entry's files, and reports any trouble.
func (e entry) load(check func(payload []byte) error) (r record, recovered bool, err error) {
	found := e.read(check)
	switch {
	case found.err != nil:
		if !errors.Is(found.err, fs.ErrNotExist) {
			e.post(Unreadable, found.err)
		}
		return record{}, false, fmt.Errorf("load %s: %w", e.path, found.err)
	case found.mainErr != nil:
		e.post(Recovered, found.mainErr)
	}
	return found.record, found.mainErr != nil, nil
}

// loadLatest is load, but takes a pending write from memory, since the writer may be waiting for another process.
func (e entry) loadLatest(check func(payload []byte) error) (record, error) {
	if content := e.store.writer.pendingContent(e.path); content != nil {
		switch r, err := content(); {
		case errors.Is(err, errDeleted):
			return record{}, fmt.Errorf("load %s: %w", e.path, fs.ErrNotExist)
		case err == nil && (check == nil || check(r.payload) == nil):
			return r, nil
		}
	}
	r, _, err := e.load(check)
	return r, err
}

// errDeleted is the content of a job that removes its file.
var errDeleted = errors.New("it is being deleted")

// save queues a write of the record that build returns.
func (e entry) save(build func() (record, error)) {
	content := sync.OnceValues(func() (r record, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("encoding it panicked: %v", cause)
			}
		}()
		return build()
	})
	e.store.writer.submit(job{file: e.path, content: content, run: func() {
		if err := e.write(content); err != nil {
			e.post(WriteFailed, err)
		} else if e.subject == OfSlot {
			e.post(Saved, nil)
		}
	}})
}

func (e entry) write(build func() (record, error)) error {
	r, err := build()
	if err != nil {
		return err
	}
	r.name = e.name
	content, err := r.encode()
	if err != nil {
		return err
	}
	return withFolderLock(e.store.folders.data, func() error { return e.replace(content, r.version) })
}

func (e entry) replace(content []byte, version uint32) error {
	if err := makeFolder(filepath.Dir(e.path)); err != nil {
		return err
	}
	old := e.read(nil)
	main := replacement{e.path, content}
	switch {
	case errors.Is(old.err, ErrTooNew):
		return old.err
	case old.version > version:
		return fmt.Errorf("%w: its version is %d, and this one writes %d", ErrTooNew, old.version, version)
	case errors.Is(old.mainErr, fs.ErrNotExist):
		_, err := e.store.disk.replace(main)
		return err
	case errors.Is(old.mainErr, ErrDamaged): // keep it under another name, and leave the good previous copy alone
		_, err := e.store.disk.replace(replacement{damagedName(e.path), old.content}, main)
		return err
	case old.mainErr != nil:
		return old.mainErr
	}
	// The main file goes first, so that if it cannot be replaced nothing has changed.
	placed, err := e.store.disk.replace(main, replacement{e.path + previousSuffix, old.content})
	if placed == 1 {
		e.store.notices.log.Warn("store: saved, but could not renew the previous copy", "file", e.path, "cause", err)
		return nil
	}
	return err
}

// remove deletes the previous copy first, so that a crash halfway cannot bring an older save back.
func (e entry) remove() error {
	if !isFolder(filepath.Dir(e.path)) {
		return nil
	}
	return withFolderLock(e.store.folders.data, func() error {
		defer syncFolder(filepath.Dir(e.path))
		for _, path := range []string{e.path + previousSuffix, e.path} {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
}
