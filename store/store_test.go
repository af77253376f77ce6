package store

import (
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"

	"github.com/adrg/xdg"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s := Open(Config{Dir: dir, Log: slog.New(slog.DiscardHandler)})
	t.Cleanup(s.Close)
	return s
}

func saveOf(text string) Save {
	return Save{Payload: func() ([]byte, error) { return []byte(text), nil }}
}

// saveAll saves each text in turn, and drops the notices.
func saveAll(s *Store, slot string, texts ...string) {
	for _, text := range texts {
		s.Save(slot, saveOf(text))
		drain(s)
	}
}

func loaded(t *testing.T, s *Store, slot string) string {
	t.Helper()
	payload, _, err := s.Load(slot)
	if err != nil {
		t.Fatal(err)
	}
	return string(payload)
}

func drain(s *Store) (notices []Notice) {
	s.Flush()
	for notice, ok := s.Poll(); ok; notice, ok = s.Poll() {
		notices = append(notices, notice)
	}
	return notices
}

func expectNotices(t *testing.T, s *Store, want ...Kind) []Notice {
	t.Helper()
	notices := drain(s)
	var kinds []Kind
	for _, notice := range notices {
		kinds = append(kinds, notice.Kind)
	}
	if !reflect.DeepEqual(kinds, want) {
		t.Fatalf("got the notices %v, want %v", notices, want)
	}
	return notices
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

// contents returns every file under dir but the lock.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, disk := map[string]string{}, os.DirFS(dir)
	must(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ".lock" {
			return err
		}
		content, err := fs.ReadFile(disk, name)
		files[name] = string(content)
		return err
	}))
	return files
}

func TestNothingIsMadeUntilItIsNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which also fails if the writer outlives Close
		dir := filepath.Join(t.TempDir(), "game")
		s := open(t, dir)
		s.Settings().Bool("a", true)
		s.Settings().Unset("a")
		s.List()
		s.Delete("a")
		_, _ = s.ReadData("a")
		s.Close()
		expect(t, "the folder exists", isFolder(dir), false)
		expectNotices(t, s, Deleted)

		logs, err := s.Folder(Logs)
		must(t, err)
		expect(t, "logs", logs == filepath.Join(dir, "logs") && isFolder(logs), true)
	})
}

func TestPlatformFoldersAreNamedForTheTitle(t *testing.T) {
	for title, name := range map[string]string{"Mothlight": "Mothlight", "Été: 2/3?": "Été_ 2_3_", "..": "_", "Con": "_Con"} {
		expect(t, title, findFolders(Config{Name: title}), folders{
			filepath.Join(xdg.ConfigHome, name), filepath.Join(xdg.DataHome, name), filepath.Join(xdg.StateHome, name),
		})
	}
}

func TestAFrameOfPollingAndReadingAllocatesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	settings := s.Settings()
	settings.SetFloat("Audio.Music", 0.5)
	settings.SetString("loop", "nonsense")
	s.Flush()
	expect(t, "allocations", testing.AllocsPerRun(10, func() {
		s.Poll()
		settings.Float("Audio.Music", 1, 0, 1)
		settings.Int("absent", 1, 0, 1000)
		settings.Choice("loop", "simple", "simple", "partial")
	}), 0)
}

// The files were written from the manual's description, not by this package.
func TestFilesOfVersion1StillLoad(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	s := open(t, dir)
	slot := s.List()[0]
	expect(t, "slot", []any{slot.Name, slot.Summary, slot.Version, slot.Time.UnixNano(), slot.Thumbnail().Bounds().Dx()},
		[]any{"Slot 1", "Stage 2", uint32(3), int64(1700000000e9 + 5), 2})
	expect(t, "payload", loaded(t, s, "Slot 1"), "the world")
	scores, _ := s.ReadData("scores")
	expect(t, "data", string(scores), "1400")
	expect(t, "number", s.Settings().Float("audio.music", 1, 0, 1), 0.5)
	expect(t, "list", s.Settings().Strings("controls.dash", nil), []string{"Space", "Pad A"})
	expectNotices(t, s)
}
