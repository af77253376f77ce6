package snapshot

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/escapement/escapement/internal/format/textfile"
)

// A lock is the content of the lock file: where a snapshot came from, and the hash of each of its files.
type lock struct {
	origin
	Files map[string]string `json:"files"`
}

func (s *Snapshot) lock() lock {
	l := lock{s.origin, map[string]string{}}
	for name, data := range s.files {
		l.Files[name] = hash(data)
	}
	return l
}

// hash ignores the kind of line ending, which git may convert.
func hash(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

func (l lock) encode() []byte {
	data, _ := json.MarshalIndent(l, "", "\t") // strings cannot fail
	return append(data, '\n')
}

func decodeLock(data []byte) (l lock, err error) {
	if err := json.Unmarshal(textfile.Decode(data), &l); err != nil {
		return l, fmt.Errorf("%s is damaged, so restore it from version control: %w", lockFile, err)
	}
	return l, nil
}

// edits lists how the snapshot in dir differs from the lock. If dir is missing there is nothing to lose, so it lists none.
func (l lock) edits(dir string) ([]string, error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var edits []string
	unseen := maps.Clone(l.Files)
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, entry.Name()) {
			return err
		}
		delete(unseen, name)
		want, known := l.Files[name]
		if !known {
			edits = append(edits, name+" was added")
			return nil
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if hash(data) != want {
			edits = append(edits, name+" was changed")
		}
		return err
	})
	for name := range unseen {
		edits = append(edits, name+" was removed")
	}
	slices.Sort(edits)
	return edits, err
}
