package xdisplay

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"iter"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Title is a game that is running on a display, with its sound recorded.
type Title struct {
	*exec.Cmd
	// Dir is its data folder.
	Dir string

	display   *Display
	scratch   string
	linesRead int // of the report
}

// Line is a line of a title's report.
type Line struct {
	Event, State, Name, Hash string
	Frame, Tick              int64
}

// Launch starts a title's program, with more variables in its environment. A
// --data-dir among args takes the place of a new one.
func (d *Display) Launch(program string, env []string, args ...string) *Title {
	t := &Title{Dir: d.t.TempDir(), display: d, scratch: d.t.TempDir()}
	t.Cmd = d.command(context.Background(), program, append([]string{"--data-dir", t.Dir, "--report", t.path("report")}, args...)...)
	t.Env = append(append(t.Env, "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE="+t.path("sound")), env...)
	stderr, err := os.Create(t.path("stderr"))
	d.must(err)
	defer stderr.Close()
	t.Stderr = stderr
	d.background(t.Cmd)
	d.t.Cleanup(func() {
		if d.t.Failed() {
			d.t.Logf("standard error:\n%s\nreport:\n%s", t.Errors(), t.file("report"))
		}
	})
	return t
}

func (t *Title) path(name string) string { return filepath.Join(t.scratch, name) }

func (t *Title) file(name string) []byte {
	content, _ := os.ReadFile(t.path(name)) // empty until it has been made
	return content
}

// Errors returns what the title has written to standard error.
func (t *Title) Errors() string { return string(t.file("stderr")) }

// Next waits for the next line of the --report file, and fails the test unless it has this event and top state.
func (t *Title) Next(event, state string) Line {
	t.display.t.Helper()
	line := t.peek(event + " " + state)
	if t.linesRead++; line.Event != event || line.State != state {
		t.display.t.Fatalf("the report has %+v, want %s %s", line, event, state)
	}
	return line
}

// NewGame waits for Playing in a title with level data. If reading that is slow, one Loading is reported first.
func (t *Title) NewGame() Line {
	t.display.t.Helper()
	if t.peek("a new game").State == "Loading" {
		t.Next("state", "Loading")
	}
	return t.Next("state", "Playing")
}

// peek waits for the next line of the report, and leaves it unread.
func (t *Title) peek(what string) (line Line) {
	d := t.display
	d.t.Helper()
	var lines []string
	d.Eventually(what, func() bool {
		lines = strings.Split(string(t.file("report")), "\n")
		return len(lines) > t.linesRead+1
	})
	d.must(json.Unmarshal([]byte(lines[t.linesRead]), &line))
	return line
}

// State returns the top state as of the report's last line.
func (t *Title) State() string {
	var last Line
	if lines := strings.Split(string(t.file("report")), "\n"); len(lines) > 1 {
		t.display.must(json.Unmarshal([]byte(lines[len(lines)-2]), &last))
	}
	return last.State
}

// Events returns the report's lines so far that have this event.
func (t *Title) Events(event string) (lines []Line) {
	for text := range strings.Lines(string(t.file("report"))) {
		if line := (Line{}); json.Unmarshal([]byte(text), &line) == nil && line.Event == event {
			lines = append(lines, line)
		}
	}
	return lines
}

// Boot waits for the first menu and for the keyboard's focus, and returns the window's ID.
func (t *Title) Boot(name string) (window string) {
	t.display.t.Helper()
	for _, state := range []string{"Boot", "Loading", "Menu"} {
		t.Next("state", state)
	}
	return t.Focus(name)
}

// Focus waits for the window, gives it the keyboard's focus, and returns its ID.
func (t *Title) Focus(name string) (window string) {
	t.display.t.Helper()
	window = t.display.Do("search", "--sync", "--onlyvisible", "--name", "^"+name+"$")
	t.display.Do("windowactivate", "--sync", window)
	return window
}

const bytesPerSecond = 48000 * 2 * 4

// Sound visits the samples that SDL has played from a byte on, left and right in turn.
func (t *Title) Sound(from int64) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		file, err := os.Open(t.path("sound"))
		t.display.must(err)
		defer file.Close()
		var sample [4]byte
		for sound := bufio.NewReader(io.NewSectionReader(file, from, math.MaxInt64-from)); ; {
			if _, err := io.ReadFull(sound, sample[:]); err != nil {
				return
			}
			if !yield(float64(math.Float32frombits(binary.LittleEndian.Uint32(sample[:])))) {
				return
			}
		}
	}
}

// Listen waits for another second of sound, and returns its RMS.
func (t *Title) Listen() float64 {
	played := func() int64 {
		if info, err := os.Stat(t.path("sound")); err == nil {
			return info.Size() &^ 7
		}
		return 0
	}
	from := played()
	t.display.Eventually("a second of sound", func() bool { return played() >= from+bytesPerSecond })
	var sum, count float64
	for sample := range t.Sound(from) {
		sum, count = sum+sample*sample, count+1
	}
	return math.Sqrt(sum / count)
}

// ExitCode waits for the title to end.
func (t *Title) ExitCode() int {
	_ = t.Wait() // the exit code is the result
	return t.ProcessState.ExitCode()
}
