package app_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type line struct {
	Event, Name, State, Hash string
	Frame, Tick              int64
	Real                     float64 `json:"real_s"`
	Game                     float64 `json:"game_s"`
	Audio                    float64 `json:"audio_s"`
}

// An outcome is how a run with a report ended.
type outcome struct {
	lines       []line
	err         error
	output, dir string
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func run(t *testing.T, config app.Config, flags ...string) (o outcome) {
	t.Helper()
	report := filepath.Join(t.TempDir(), "report")
	game := apptest.Start(t, config, append([]string{"--report", report}, flags...)...)
	o.err, o.output, o.dir = game.AwaitEnd(), game.Output(), game.Dir()
	text, _ := os.ReadFile(report)
	for text := range strings.Lines(string(text)) {
		o.lines = append(o.lines, line{})
		if err := json.Unmarshal([]byte(text), &o.lines[len(o.lines)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

// script runs steps that are separated by semicolons.
func script(t *testing.T, config app.Config, steps string, flags ...string) outcome {
	t.Helper()
	return run(t, config, append(flags, "--script", write(t, "script.txt", strings.ReplaceAll(steps, ";", "\n")))...)
}

const begin = "await Menu; tap Return; await Playing;"

func (o outcome) mark(t *testing.T, name string) line {
	t.Helper()
	for _, l := range o.lines {
		if l.Name == name || l.Event == name {
			return l
		}
	}
	t.Fatalf("there is no %s in the report: %v\n%s", name, o.err, o.output)
	return line{}
}

func (o outcome) fails(t *testing.T, status int, wants ...string) {
	t.Helper()
	equal(t, fmt.Sprintf("the exit status of %q", o.err), app.ExitCode(o.err), status)
	contains(t, fmt.Sprint(o.err), wants...)
}

func play(t *testing.T, config app.Config, flags ...string) *apptest.Game {
	t.Helper()
	return apptest.Start(t, config, flags...).Await("Menu").Tap(input.Return).Await("Playing")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func within[T int64 | float64](t *testing.T, what string, got, least, most T) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s is %v, want %v to %v", what, got, least, most)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}
