package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/game"
	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// soakFile names where the game under soak keeps its latest reading.
const soakFile = "MOTHLIGHT_SOAK_FILE"

// A sample is what the soak knows of the inside of the game.
type sample struct {
	Intent pilot.Intent
	Stage  uint8
	// Usage is taken two seconds into each new game, when the same things should be alive.
	Usage []usage
	// Drift is game time less real time, over all frames at normal speed but the Stalls,
	// which are those long enough to drop time. Skew is the real clock less the system's.
	Drift, Skew, Played time.Duration
	Frames, Stalls      int
}

type usage struct{ HeapKiB, ResidentKiB, Textures, Goroutines, Files int }

func soakMain() {
	shared := new(soakState)
	desktop.Main(game.Through(func(scene states.Scene[rules.World]) states.Scene[rules.World] {
		return &samplingScene{Scene: scene, soakState: shared}
	}))
}

type soakState struct {
	sample
	began   time.Time
	written time.Duration
}

// A samplingScene is a scene that takes samples.
type samplingScene struct {
	states.Scene[rules.World]
	*soakState
	pilot    *pilot.Pilot
	measured bool

	steady      bool  // the last frame was at normal speed
	jumped      int32 // the tick of the last jump, which is drawn unblended, and so early
	real, shown time.Duration
}

func (w *samplingScene) Enter(f *states.Frame) error { return w.Scene.(states.Enterer).Enter(f) }

func (w *samplingScene) Exit(f *states.Frame) { w.Scene.(states.Exiter).Exit(f) }

func (w *samplingScene) Reset(f *states.Frame, world *rules.World) {
	w.steady, w.jumped = false, world.Ticks
	w.Scene.Reset(f, world)
}

func (w *samplingScene) Update(f *states.Frame, v loop.View[rules.World]) {
	w.Scene.Update(f, v)
	w.follow(f, v)
	if !w.measured && v.Cur.Stage == 0 && v.Cur.Ticks > 120 && v.Cur.Ticks < 180 {
		w.measured, w.Usage = true, append(w.Usage, measure(f))
	}
	if w.pilot == nil {
		player, _ := f.Player()
		w.pilot = pilot.New(v.Level, player)
	}
	if f.Real.Now()-w.written > 50*time.Millisecond {
		w.written, w.Intent, w.Stage = f.Real.Now(), w.pilot.Decide(v.Cur), v.Cur.Stage
		text, _ := json.Marshal(w.sample)
		_ = os.WriteFile(os.Getenv(soakFile), text, 0o644) // the soak fails if none arrives
	}
}

func (w *samplingScene) follow(f *states.Frame, v loop.View[rules.World]) {
	normal := f.Game.Rate() == 1 && f.Game.Delta() == f.Real.Delta() && v.Cur.Phase.Live()
	if delta := f.Real.Delta(); w.steady && normal && f.Real.Now()-w.real == delta {
		if w.Frames++; delta > time.Second/6 {
			w.Stalls++
		} else {
			w.Drift, w.Played = w.Drift+v.Time-w.shown-delta, w.Played+delta
		}
	}
	if w.Frames == 0 {
		w.began = time.Now().Add(-f.Real.Now())
	}
	w.Skew = f.Real.Now() - time.Since(w.began)
	w.steady, w.real, w.shown = normal && v.Cur.Ticks > w.jumped, f.Real.Now(), v.Time
}

func measure(f *states.Frame) usage {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/proc/self/fd")
	statm, _ := os.ReadFile("/proc/self/statm")
	var size, resident int
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return usage{int(memory.HeapAlloc >> 10), resident * os.Getpagesize() >> 10, f.Graphics.Stats().Textures, runtime.NumGoroutine(), len(files)}
}
