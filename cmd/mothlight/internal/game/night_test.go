//go:build !race

// These tests play minutes of game, which the race detector makes ten times as long.

package game

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// reported returns a flag that makes a report, and a func that lists the states in it so far.
func reported(t *testing.T) (flag string, visited func() string) {
	path := filepath.Join(t.TempDir(), "report")
	return "--report=" + path, func() string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var states []string
		for line := range strings.Lines(string(data)) {
			var e struct{ Event, State string }
			if err := json.Unmarshal([]byte(line), &e); err != nil {
				t.Fatal(err)
			}
			if e.Event == "state" {
				states = append(states, e.State)
			}
		}
		return strings.Join(states, " ")
	}
}

func TestFromMenuToCreditsWithNoLoadingBetweenStages(t *testing.T) {
	for name, d := range map[string]device{"keyboard": keyboard, "pad": pad} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, visited := reported(t)
			h := start(t, d, append(hurried, report)...).begin()
			for range rules.Stages - 1 {
				h.playStage()
				h.answer("Upgrade")
			}
			h.playStage()
			score := h.world().Tally.Score
			h.answer("GameOver")
			h.answer("Credits")
			h.Await("Menu")

			if got, want := visited(), "Boot Loading Menu Playing Upgrade Playing Upgrade Playing GameOver Credits Menu"; got != want {
				t.Errorf("went through %s, want %s", got, want)
			}
			if bests := h.storedBests(t); len(bests) != 1 || !bests[0].Won || bests[0].Score != score {
				t.Errorf("a win with %d points left %+v", score, bests)
			}
		})
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	// The Vorbis library allocates, on the mixer's goroutine, so the music is a WAV here.
	wav, err := fs.ReadFile(assets.FS(), "common/sounds/win.wav")
	mod := t.TempDir()
	if err := errors.Join(err, os.CopyFS(mod, fstest.MapFS{"stage3/music.ogg": {Data: wav}})); err != nil {
		t.Fatal(err)
	}
	h := start(t, keyboard, "--stage", "3", "--assets", mod).begin()
	h.AwaitTick(2).Await("Playing")
	// The history takes a minute to fill, and reuses its memory from then on.
	h.playUntil(func(w *rules.World) bool { return w.Age > 64*fixed.One && w.Lantern.Light > 70*fixed.One })
	h.Tap(input.F)
	const frames = 180
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	h.Run(frames * frame)
	runtime.ReadMemStats(&after)
	mallocs := after.Mallocs - before.Mallocs
	t.Logf("%d allocations in %d frames", mallocs, frames)
	// A few are the test's own, or a buffer that meets a larger swarm than before.
	if mallocs > frames/10 || h.Status().State != "Playing" {
		t.Errorf("%d allocations in %d frames, ending in %s", mallocs, frames, h.Status().State)
	}
}
