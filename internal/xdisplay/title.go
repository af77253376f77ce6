package xdisplay

import (
	"context"
	"encoding/binary"
	"encoding/json"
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

	display *Display
	scratch string
	read    int // lines of the report
}

// Line is a line of a title's report.
type Line struct {
	Event, State, Hash string
	Frame, Tick        int64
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

// Next waits for the next line of the report, and fails the test unless it is this
// event with this state on top.
func (t *Title) Next(event, state string) (line Line) {
	d := t.display
	d.t.Helper()
	var lines []string
	d.Eventually(event+" "+state, func() bool {
		lines = strings.Split(string(t.file("report")), "\n")
		return len(lines) > t.read+1
	})
	d.must(json.Unmarshal([]byte(lines[t.read]), &line))
	if t.read++; line.Event != event || line.State != state {
		d.t.Fatalf("the report has %+v, want %s %s", line, event, state)
	}
	return line
}

// Boot waits for the first menu and for the keyboard's focus, and returns the window's ID.
func (t *Title) Boot(name string) (window string) {
	t.display.t.Helper()
	for _, state := range []string{"Boot", "Loading", "Menu"} {
		t.Next("state", state)
	}
	window = t.display.Do("search", "--sync", "--onlyvisible", "--name", "^"+name+"$")
	t.display.Do("windowactivate", "--sync", window)
	return window
}

// Listen waits for another second of what SDL plays, and returns its RMS.
func (t *Title) Listen() float64 {
	const second = 48000 * 2 * 4
	from := len(t.file("sound")) &^ 7
	var sound []byte
	t.display.Eventually("a second of sound", func() bool {
		sound = t.file("sound")
		return len(sound) >= from+second
	})
	var sum float64
	for i := from; i < from+second; i += 4 {
		sample := float64(math.Float32frombits(binary.LittleEndian.Uint32(sound[i:])))
		sum += sample * sample
	}
	return math.Sqrt(sum / (second / 4))
}

// ExitCode waits for the title to end.
func (t *Title) ExitCode() int {
	_ = t.Wait() // the code says it all
	return t.ProcessState.ExitCode()
}
