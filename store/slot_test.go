package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestSlotsAreListedNewestFirstWithoutData(t *testing.T) {
	s := open(t, t.TempDir())
	for name, hour := range map[string]int64{"old": 1, "new": 3, "middle": 2, "gone": 4} {
		s.Save(name, Save{Time: time.Unix(hour*3600, 0), Summary: name, Thumbnail: image.NewRGBA(image.Rect(0, 0, 4, 3))})
	}
	saveAll(s, "gone", "now with a previous copy")
	s.Delete("gone")
	s.WriteData("new", []byte("scores"))
	var got []string
	for _, slot := range s.List() {
		got = append(got, fmt.Sprint(slot.Summary, slot.Thumbnail().Bounds().Size()))
	}
	expect(t, "list", got, []string{"new(4,3)", "middle(4,3)", "old(4,3)"})
	_, _, err := s.Load("gone")
	expect(t, "a deleted slot is missing", errors.Is(err, fs.ErrNotExist), true)
	scores, _ := s.ReadData("new")
	expect(t, "data", string(scores), "scores")
}

func TestSavesInQuickSuccessionCoalesceAndCloseWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var encoded []int
		var woken atomic.Int32
		s := Open(Config{Dir: t.TempDir(), Wake: func() { woken.Add(1) }})
		for n := range 10 {
			s.Save("quick", Save{Payload: func() ([]byte, error) {
				time.Sleep(time.Second)
				encoded = append(encoded, n)
				return fmt.Append(nil, n), nil
			}})
			synctest.Wait()
		}
		s.Close()
		expect(t, "encoded", encoded, []int{0, 9})
		expect(t, "woken", woken.Load(), 2)
		expect(t, "payload", loaded(t, s, "quick"), "9")
		saveAll(s, "quick", "late")
		expect(t, "after Close", loaded(t, s, "quick"), "late")
	})
}

func TestANameIsTextNeverAPath(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("蛾", 200)
	s := open(t, filepath.Join(dir, "game"))
	names := []string{
		"", ".", "..", "../../up", `C:\x`, "/etc/a", "a", "A", "a ", "a.", "%61", "a.save", "a.save.previous",
		"con", "NUL", "com1", "\u00e9", "e\u0301", "\x00\xff\n", long, long + "!",
	}
	for _, name := range names {
		s.Save(name, saveOf(name))
	}
	listed := s.List()
	expect(t, "slots", len(listed), len(names))
	for _, slot := range listed {
		expect(t, "payload", loaded(t, s, slot.Name), slot.Name)
	}
	portable := regexp.MustCompile(`^game/saves/[a-z0-9%~_-]{1,100}\.save$`)
	for path := range contents(t, dir) {
		if !portable.MatchString(path) || strings.Contains(path, "/con.") || strings.Contains(path, "/com1.") {
			t.Errorf("%s is not a safe name on every disk", path)
		}
	}
}

func TestAnyDamageFallsBackToThePreviousCopyAndSaysSo(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	saveAll(s, "a", "100", "200")
	sound := contents(t, dir)["saves/a.save"]
	for i := range len(sound) {
		flipped := []byte(sound)
		flipped[i] ^= 4
		for _, damaged := range []string{sound[:i], string(flipped)} {
			put(t, dir, "saves/a.save", damaged)
			expect(t, "payload", loaded(t, s, "a"), "100")
			expectNotices(t, s, Recovered)
		}
	}
	expect(t, "listed as recovered", s.List()[0].Recovered, true)

	before := contents(t, dir)
	saveAll(s, "a", "300")
	after := contents(t, dir)
	expect(t, "the sound copy", after["saves/a.save.previous"], before["saves/a.save.previous"])
	expect(t, "the damaged one", after["saves/a.save.damaged"], before["saves/a.save"])
	expect(t, "payload", loaded(t, s, "a"), "300")
}

func TestASlotWithNoSoundCopyIsListedLastWithItsError(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	saveAll(s, "b", "fine")
	put(t, dir, "saves/a.save", "junk")
	_, _, err := s.Load("a")
	expect(t, "damaged", errors.Is(err, ErrDamaged) && strings.Contains(err.Error(), "a.save"), true)
	expectNotices(t, s, Unreadable)
	last := s.List()[1]
	expect(t, "listed", last.Name == "a" && errors.Is(last.Err, ErrDamaged), true)
}

func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestANewerSaveIsRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	s.Save("rules", Save{Version: 2})
	saveAll(s, "format", "100", "200")
	put(t, dir, "saves/format.save", string(withChecksum([]byte("ESCSAVE\n\x02\x00\x00\x00something new"))))
	before := contents(t, dir)

	_, _, err := s.Load("format")
	expect(t, "refused", errors.Is(err, ErrTooNew), true)
	expectNotices(t, s, TooNew)
	s.Save("format", saveOf("300"))
	s.Save("rules", Save{Version: 1})
	expectNotices(t, s, TooNew, TooNew)
	expect(t, "files", contents(t, dir), before)
}

func TestAFailedWriteIsToldAndChangesNothing(t *testing.T) {
	fullAt := func(failing int) func(*Store, *Save) {
		return func(s *Store, _ *Save) {
			s.disk.write = func(file *os.File, content []byte) (int, error) {
				if failing--; failing == 0 {
					n, _ := file.Write(content[:len(content)/2])
					return n, syscall.ENOSPC
				}
				return file.Write(content)
			}
		}
	}
	for name, sabotage := range map[string]func(*Store, *Save){
		"disk full":                  fullAt(1),
		"disk full at the copy":      fullAt(2),
		"rename refused":             func(s *Store, _ *Save) { s.disk.rename = func(_, _ string) error { return fs.ErrPermission } },
		"the payload gives an error": func(_ *Store, save *Save) { save.Payload = func() ([]byte, error) { return nil, fs.ErrInvalid } },
		"the payload panics":         func(_ *Store, save *Save) { save.Payload = func() ([]byte, error) { panic("oops") } },
	} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			dir, save := t.TempDir(), saveOf("300")
			s := Open(Config{Dir: dir, Log: slog.New(slog.NewTextHandler(&log, nil))})
			defer s.Close()
			saveAll(s, "a", "100", "200")
			before := contents(t, dir)

			sabotage(s, &save)
			s.Save("a", save)
			notice := expectNotices(t, s, WriteFailed)[0]
			expect(t, "files", contents(t, dir), before)
			expect(t, "logged", strings.Contains(log.String(), "a.save") && strings.Contains(log.String(), notice.Err.Error()), true)

			s.disk = realDisk()
			saveAll(s, "a", "400")
			expect(t, "once it works again", loaded(t, s, "a"), "400")
		})
	}
}

func TestAFolderThatCannotBeMadeStopsNothing(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "file", "")
	s := open(t, filepath.Join(dir, "file", "game"))
	expect(t, "slots", len(s.List()), 0)
	expectNotices(t, s)
	s.Save("a", saveOf("100"))
	s.WriteData("a", nil)
	s.Settings().SetInt("a", 1)
	expectNotices(t, s, WriteFailed, WriteFailed, WriteFailed)
	expect(t, "setting", s.Settings().Int("a", 0, 0, 9), 1)
}

func TestAWriteGivesUpOnAProcessThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := open(t, dir)
		must(t, withFolderLock(dir, func() error {
			s.Save("a", saveOf("100"))
			expectNotices(t, s, WriteFailed)
			return nil
		}))
	})
}

func FuzzRecord(f *testing.F) {
	content, _ := os.ReadFile("testdata/v1/saves/%53lot%201.save")
	f.Add(content[:len(content)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := decodeRecord(withChecksum(bytes.Clone(body)))
		if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrTooNew) {
			t.Errorf("an error of no kind: %v", err)
		}
		slotOf("", r, false).Thumbnail()
	})
}

// BenchmarkSaveCall measures what the caller pays; the writer does the rest.
func BenchmarkSaveCall(b *testing.B) {
	s, save := Open(Config{Dir: b.TempDir()}), saveOf(strings.Repeat("moth", 50_000))
	defer s.Close()
	for b.Loop() {
		s.Save("quick", save)
	}
}
