package store

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for a game that is killed.
func TestMain(m *testing.M) {
	role := os.Getenv("STORE_TEST_ROLE")
	if role == "" {
		os.Exit(m.Run())
	}
	s := Open(Config{Dir: os.Getenv("STORE_TEST_DIR")})
	if first, err := strconv.Atoi(role); err == nil {
		saveForever(s, first)
	}
	stopAt(s, role)
	s.Save("a", saveOf("200"))
	s.Close()
}

// stopAt makes the writer report when it gets to a moment, and wait there to be killed.
func stopAt(s *Store, moment string) {
	reach := func(now string) {
		if now == moment {
			fmt.Println(now)
			time.Sleep(time.Minute)
		}
	}
	s.disk.write = func(file *os.File, content []byte) (int, error) {
		_, _ = file.Write(content[:1])
		reach("first byte")
		_, _ = file.Write(content[1 : len(content)/2])
		reach("halfway")
		return file.Write(content[len(content)/2:])
	}
	s.disk.rename = func(from, to string) error {
		reach("before the rename")
		defer reach("after the rename")
		return os.Rename(from, to)
	}
}

func numbered(n int) string { return strings.Repeat(fmt.Sprintf("%9d ", n), 2000) }

// saveForever saves rising numbers, and prints each once it is told that it is safe.
func saveForever(s *Store, first int) {
	for n := first; ; n++ {
		s.Save("a", saveOf(numbered(n)))
		if drain(s)[0].Kind != Saved {
			os.Exit(1)
		}
		fmt.Println(n)
	}
}

type process struct {
	*exec.Cmd
	lines *bufio.Scanner
}

// start returns once the process has printed its first line.
func start(t *testing.T, dir, role string) process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), "STORE_TEST_ROLE="+role, "STORE_TEST_DIR="+dir)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	must(t, err)
	if err := cmd.Start(); err != nil {
		t.Skip("the test binary cannot start itself here, as under an emulator:", err)
	}
	p := process{cmd, bufio.NewScanner(out)}
	if !p.lines.Scan() {
		t.Fatal("the process ended by itself:", cmd.Wait())
	}
	return p
}

// kill returns the last line that the process printed.
func (p process) kill() (last string) {
	_ = p.Process.Kill()
	for last = p.lines.Text(); p.lines.Scan(); {
		last = p.lines.Text()
	}
	_ = p.Wait()
	return last
}

func TestDyingInASaveLeavesTheOldOrTheNew(t *testing.T) {
	for moment, want := range map[string]string{
		"first byte": "100", "halfway": "100", "before the rename": "100", "after the rename": "200",
	} {
		dir := t.TempDir()
		s := open(t, dir)
		saveAll(s, "a", "100")
		start(t, dir, moment).kill()
		expect(t, moment, loaded(t, s, "a"), want)
		expect(t, "slots", len(s.List()), 1)

		s.Save("a", saveOf("300")) // the lock died with its process
		expectNotices(t, s, Saved)
		expect(t, "files, with no leftovers", len(contents(t, dir)), 2)
	}
}

// wholeNumber loads the slot, and fails unless it is one save, whole, with no need of the previous copy.
func wholeNumber(t *testing.T, s *Store) int {
	t.Helper()
	payload := loaded(t, s, "a")
	n, _ := strconv.Atoi(strings.TrimSpace(payload[:10]))
	if payload != numbered(n) {
		t.Fatalf("save %d is mixed with another", n)
	}
	expectNotices(t, s)
	return n
}

func TestTwoHundredKillsLoseNothing(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	s, held := open(t, dir), 0
	for range 200 {
		p := start(t, dir, fmt.Sprint(held+1))
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		promised, _ := strconv.Atoi(p.kill())
		if held = wholeNumber(t, s); held != promised && held != promised+1 {
			t.Fatalf("save %d was reported safe, but the slot holds %d", promised, held)
		}
	}
}

func TestTwoProcessesCannotCorruptASlot(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	pair := []process{start(t, dir, "1"), start(t, dir, "5000000")}
	for range 20 {
		for _, p := range pair {
			if !p.lines.Scan() {
				t.Fatal("a save failed")
			}
			wholeNumber(t, s)
		}
	}
	for _, p := range pair {
		p.kill()
	}
	wholeNumber(t, s)
}
