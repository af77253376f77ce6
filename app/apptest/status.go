package apptest

import (
	"image"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
)

// Status is a game at one moment.
type Status struct {
	// State is the name of the top state, and "" once the game has ended.
	State string
	// Frames counts those presented.
	Frames int64
	// Tick, Game and Hash are the world's. Hash is "" when there is none. Once the
	// game has ended, they are the last world's.
	Tick int64
	Game time.Duration
	Hash string
	// Real is the time since the start, and Audio the sound that has been mixed.
	Real, Audio time.Duration

	Toasts   []string
	Window   app.Window
	Graphics gfx.Stats
	Loader   loader.Stats
}

// inspect is do for a func that reads the app. It fails the test if the app did not start.
func (g *Game) inspect(call func()) {
	g.t.Helper()
	if g.do(func() {}); g.platform.probed.Machine == nil {
		g.errWanted = true
		g.t.Fatalf("the game did not start: %v", g.err)
	}
	g.bubble.do(call)
}

// Status returns the game's current status.
func (g *Game) Status() (s Status) {
	g.t.Helper()
	g.inspect(func() {
		probed, world := g.platform.probed, g.worldProgress(true)
		s = Status{
			State: g.state(), Frames: g.platform.Presented, Tick: world.Tick, Game: world.Time, Hash: world.Hash,
			Real: probed.Clock.Now(), Audio: probed.Mixer.Stats().Handed,
			Window: g.platform.Window, Graphics: probed.Graphics.Stats(), Loader: probed.Loader.Stats(),
		}
		if top, _ := probed.Machine.Top(); top != nil {
			s.Toasts = top.Toasts.Texts()
		}
	})
	return s
}

func (g *Game) state() (name string) {
	if machine := g.platform.probed.Machine; machine != nil {
		_, name = machine.Top()
	}
	return name
}

func (g *Game) worldProgress(hashed bool) host.Progress {
	if machine := g.platform.probed.Machine; machine != nil {
		return machine.Progress(hashed)
	}
	return host.Progress{}
}

// World returns a copy of the world, which later play does not change. It fails
// the test if no game of that type is in progress.
func World[W any](g *Game) *W {
	g.t.Helper()
	var world *W
	g.inspect(func() {
		if top, _ := g.platform.probed.Machine.Top(); top != nil {
			world = states.World[W](top)
		}
	})
	if world == nil {
		g.t.Fatalf("there is no %T, with %q on top", world, g.state())
	}
	codec, err := plain.For[W]()
	if err != nil {
		g.t.Fatal(err)
	}
	var kept plain.Copy[W]
	codec.Copy(&kept, world)
	return &kept.Value
}

// Screenshot draws the window as it is now.
func (g *Game) Screenshot() (shot *image.NRGBA) {
	g.t.Helper()
	var err error
	g.inspect(func() {
		if !g.ended.Load() {
			shot, err = g.platform.probed.Screenshot()
		}
	})
	if shot == nil {
		g.t.Fatalf("no screenshot, with %q on top: %v", g.state(), err)
	}
	return shot
}

// Listen is Run, and returns what was mixed meanwhile: frames of left and right
// at audio.SampleRate. With nothing playing, nothing is mixed.
func (g *Game) Listen(length time.Duration) (frames [][2]float32) {
	g.do(func() { g.platform.Sound.Keep(true) })
	g.Run(length)
	g.do(func() {
		frames = g.platform.Sound.Take()
		g.platform.Sound.Keep(false)
	})
	return frames
}
