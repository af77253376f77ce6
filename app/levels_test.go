package app_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/tilemap"
)

// updating is a scene that draws nothing.
type updating[W any] func(*states.Frame, loop.View[W])

func (updating[W]) Reset(*states.Frame, *W)                       {}
func (updating[W]) Hear(*states.Frame, sim.Event)                 {}
func (u updating[W]) Update(f *states.Frame, v loop.View[W])      { u(f, v) }
func (updating[W]) Draw(*gfx.Canvas, *states.Frame, loop.View[W]) {}

// playInRealTime starts a new game, and runs until the title quits. Files are watched only in real time.
func playInRealTime[W any](t testing.TB, platform app.Platform, rules sim.Rules[W], scene updating[W], files fs.FS, flags ...string) error {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "script"), []byte("await Menu\ntap Return\n"), 0o644); err != nil {
		return err
	}
	game := states.Game[W]{Rules: rules, Scene: func(*states.Frame) states.Scene[W] { return scene }}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return app.Run(ctx, app.Config{States: states.Standard(game), Assets: files, Preload: []string{}, Size: geom.V(64, 36)},
		app.Launch{Platform: platform, Args: append(flags, "--data-dir", dir, "--script", filepath.Join(dir, "script"))})
}

func TestChangedLevelDataReachesTheRulesAndTheReplayGoesOn(t *testing.T) {
	read := func(files fs.FS, path string) (*[]byte, error) {
		data, err := fs.ReadFile(files, path)
		return &data, err
	}
	prices := sim.Level[[]byte](func(files fs.FS) (*[]byte, error) { return read(files, "prices.txt") })
	room := sim.Parts[[]byte]{Files: "*.room", Read: read}
	type world struct{ Seen string }
	rules := sim.Rules[world]{Level: prices, Parts: []sim.PartReader{room}, Step: func(w *world, t *sim.Tick) {
		w.Seen = string(*prices.Of(t)) + string(*room.Of(t, "hall"))
	}}
	dir, replay := t.TempDir(), filepath.Join(t.TempDir(), "replay")
	write := func(name, text string) {
		equal(t, "the error", os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644), nil)
	}
	write("prices.txt", "cheap ")
	write("hall.room", "floor")
	var seen []string
	scene := func(f *states.Frame, v loop.View[world]) {
		if v.Cur.Seen == "" || len(seen) > 0 && seen[len(seen)-1] == v.Cur.Seen {
			return
		}
		switch seen = append(seen, v.Cur.Seen); len(seen) {
		case 1:
			write("prices.txt", "dear ")
		case 2:
			write("hall.room", "wall")
		default:
			f.Signal(states.Quit)
		}
	}
	equal(t, "the error", playInRealTime(t, headless.New(), rules, scene, nil, "--assets", dir, "--record", replay), nil)
	equal(t, "what the rules saw", strings.Join(seen, ", "), "cheap floor, dear floor, dear wall")

	var log strings.Builder
	config := app.Config{States: states.Standard(states.Playing(rules, nil))}
	equal(t, "the error", app.Run(t.Context(), config, app.Launch{Args: []string{"--assets", dir, "--verify", replay}, Stderr: &log}), nil)
	contains(t, log.String(), "played from where its level data was last reloaded")
}

// timing is a platform that measures the work of each frame: the time from one wait to the next.
type timing struct {
	*headless.Platform
	woke, longest time.Duration
	frames        int
}

func (p *timing) Idle(until time.Duration) {
	p.note()
	p.Platform.Idle(until)
	p.woke = p.Clock.Now()
}

func (p *timing) Sleep(until time.Duration) {
	p.note()
	p.Platform.Sleep(until)
	p.woke = p.Clock.Now()
}

func (p *timing) note() {
	if p.frames++; p.frames > 4 { // after Boot
		p.longest = max(p.longest, p.Clock.Now()-p.woke)
	}
}

// BenchmarkHundredMaps starts a game of 100 maps of 200 by 200 tiles, and goes through a door twice a second.
// It reports the longest work of a frame, the time that play waited at a door, and the heap after 5 and 20 doors.
func BenchmarkHundredMaps(b *testing.B) {
	layer := `<layer width="200" height="200"><data encoding="csv">` + strings.Repeat("1,", 200*200-1) + `1</data></layer>`
	file := &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="200" height="200" tilewidth="8" tileheight="8">` +
		`<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="t.png" width="8" height="8"/></tileset>` +
		strings.Repeat(layer, 3) + `</map>`)}
	files := fstest.MapFS{}
	for i := range 100 {
		files[fmt.Sprintf("%d.tmx", i)] = file
	}
	maps := sim.Parts[tilemap.Map]{Files: "*.tmx", Read: tilemap.Read}
	type world struct{ Room, Width int64 }
	rules := sim.Rules[world]{Parts: []sim.PartReader{maps}, Step: func(w *world, t *sim.Tick) {
		w.Room = t.N / 30
		w.Width = int64(maps.Of(t, fmt.Sprint(w.Room)).Width)
	}}
	rules.Init = rules.Step
	for _, prefetch := range []bool{true, false} {
		b.Run(fmt.Sprint("prefetch=", prefetch), func(b *testing.B) {
			for b.Loop() {
				var ahead *loader.Group
				var firstFrame, firstTime time.Duration
				room, platform := int64(-1), &timing{Platform: headless.New()}
				scene := func(f *states.Frame, v loop.View[world]) {
					if room == v.Cur.Room {
						return
					}
					switch room = v.Cur.Room; room {
					case 1:
						firstFrame, firstTime = f.Real.Now(), v.Time
					case 5, 20:
						longest := platform.longest
						runtime.GC()
						var memory runtime.MemStats
						runtime.ReadMemStats(&memory)
						b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprintf("MiB-at-door-%d", room))
						platform.longest, platform.woke = longest, platform.Clock.Now()
					}
					if old := ahead; prefetch {
						ahead = f.Assets.Group()
						if states.LoadPart(f, ahead, maps, fmt.Sprint(room+1)); old != nil {
							old.Release()
						}
					}
					if room == 20 {
						b.ReportMetric((f.Real.Now()-firstFrame-(v.Time-firstTime)).Seconds()*1000/19, "ms-waited/door")
						f.Signal(states.Quit)
					}
				}
				if err := playInRealTime(b, platform, rules, scene, files); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(platform.longest.Seconds()*1000, "ms-longest-frame")
			}
		})
	}
}
