package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
)

const (
	versionKey      = "version"
	settingsVersion = 1
	maxSettingsSize = 1 << 20
)

func (s *Settings) open(store *Store) {
	s.store = store
	s.path = filepath.Join(store.folders.config, "settings.toml")
	s.unsaved, s.reported = map[string]value{}, map[string]bool{}
	doc, err := s.read()
	if err != nil && !store.writer.readOnly() {
		// Look again under the lock, in case another process has just dealt with it.
		if stuck := withFolderLock(store.folders.config, func() (err error) {
			doc, err = s.readOrRenameDamaged()
			return err
		}); stuck != nil {
			s.post(SettingsReset, "", s.path, fmt.Errorf("%w; it could not be set aside: %w", err, stuck))
		}
	}
	s.values = doc.values()
	if err := checkVersion(s.values); err != nil {
		s.failing = true
		s.post(TooNew, "", s.path, err)
	}
}

// read returns an empty document if there is no file.
func (s *Settings) read() (document, error) {
	content, err := readFile(s.path, maxSettingsSize)
	if errors.Is(err, fs.ErrNotExist) {
		return document{}, nil
	} else if err != nil {
		return document{}, err
	}
	return decodeDocument(content)
}

// readOrRenameDamaged fails only if the file is unreadable and cannot be moved either.
func (s *Settings) readOrRenameDamaged() (document, error) {
	doc, cause := s.read()
	if cause == nil {
		return doc, nil
	}
	aside := damagedName(s.path)
	if err := s.store.disk.rename(s.path, aside); err != nil {
		return document{}, err
	}
	s.post(SettingsReset, "", aside, fmt.Errorf("%s was set aside: %w", filepath.Base(s.path), cause))
	return document{}, nil
}

func checkVersion(values map[string]value) error {
	if version, _ := values[versionKey].(int64); version > settingsVersion {
		return fmt.Errorf("%w: its version is %d, so changes are not kept", ErrTooNew, version)
	}
	return nil
}

func (s *Settings) persist() { s.store.writer.submit(job{file: s.path, run: s.writeChanges}) }

// writeChanges writes the unsaved changes, and keeps them for the next try if it fails. Only the first of several failures in a
// row is reported, or dragging a slider would raise hundreds of notices.
func (s *Settings) writeChanges() {
	s.mu.Lock()
	changes := maps.Clone(s.unsaved)
	s.mu.Unlock()
	if len(changes) == 0 {
		return
	}
	err := withFolderLock(s.store.folders.config, func() error { return s.apply(changes) })

	s.mu.Lock()
	report := err != nil && !s.failing
	s.failing = err != nil
	for key, written := range changes {
		if err == nil && equal(s.unsaved[key], written) {
			delete(s.unsaved, key)
		}
	}
	s.mu.Unlock()
	if report && errors.Is(err, ErrTooNew) {
		s.post(TooNew, "", s.path, err)
	} else if report {
		s.post(WriteFailed, "", s.path, err)
	}
}

// apply changes the file as it is now, which a person or another process may have edited since it was read.
func (s *Settings) apply(changes map[string]value) error {
	doc, err := s.readOrRenameDamaged()
	if err != nil {
		return err
	}
	values := doc.values()
	if err := checkVersion(values); err != nil {
		return err
	}
	var list []change
	if values[versionKey] == nil {
		list = append(list, change{versionKey, int64(settingsVersion)})
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		list = append(list, change{key, changes[key]})
	}
	if doc, err = doc.withChanges(list...); err != nil {
		return err
	}
	if len(doc.text) > maxSettingsSize {
		return fmt.Errorf("it would be larger than the limit of %d MiB", maxSettingsSize>>20)
	}
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // people link their settings to a folder that they back up
	}
	_, err = s.store.disk.replace(replacement{path, doc.encode()})
	return err
}
