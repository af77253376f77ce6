package states_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/store"
)

func TestNothingWaitsForAnotherProcessThatHoldsTheLock(t *testing.T) {
	game := play(t, testtitle.Standard()).Tap(input.F5)
	lock := flock.New(filepath.Join(game.Dir(), ".lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	began := game.Status().Real
	game.Tap(input.Space, input.F5, input.Space, input.F9)
	equal(t, "the jumps of the save that is still unwritten", apptest.World[world](game).Jumps, 1)
	choose(game.Tap(input.Escape), 2).Await("Saves").Tap(input.Escape).Signal(states.Home).Await("Menu")
	choose(game, 1).Await("Playing") // Continue
	equal(t, "the jumps", apptest.World[world](game).Jumps, 1)
	equal(t, "all that taking under a second of the game's clock", game.Status().Real-began < time.Second, true)
	equal(t, "the error", lock.Close(), nil)
}

// slowToLoad is version 2 of the test title, which takes a second to migrate a save.
func slowToLoad() app.Config {
	game := testtitle.Game(new(testtitle.Scene))
	game.Rules.Version = 2
	game.Rules.Migrate = func(*world, sim.OldSave) error { time.Sleep(time.Second); return nil }
	return testtitle.Config(game)
}

func TestASlowLoadHoldsTheGameButNotTheFrames(t *testing.T) {
	old := play(t, testtitle.Standard()).Tap(input.Space).Run(time.Second).Tap(input.F5)
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		game := play(t, slowToLoad(), append(flags, "--data-dir", old.Dir())...).Tap(input.F9)
		before := game.Status()
		during := game.Run(time.Second / 2).Status()
		equal(t, "the tick", during.Tick, before.Tick)
		equal(t, "frames being drawn", during.Frames-before.Frames >= 29, true)
		contains(t, toasts(game), "Loading")
		equal(t, "the jumps", apptest.World[world](game.Run(time.Second)).Jumps, 1)
		game.Tap(input.X).Await("Menu") // which leaves no autosave for the next loop
	})
}

func TestAScriptWaitsForASlowLoad(t *testing.T) {
	old := play(t, testtitle.Standard()).Run(time.Second).Tap(input.F5)
	script := filepath.Join(t.TempDir(), "script")
	equal(t, "the error", os.WriteFile(script, []byte("await Menu\ntap F9\nmark loaded\nquit\n"), 0o644), nil)
	game := apptest.Start(t, slowToLoad(), "--data-dir", old.Dir(), "--script", script, "--report", "/dev/stdout")
	equal(t, "the error", game.AwaitEnd(), nil)
	contains(t, game.Output(), `"name":"loaded","state":"Playing"`)
}

func TestASlotWhoseWorldIsDamagedFallsBack(t *testing.T) {
	game := play(t, testtitle.Standard()).Tap(input.Space).Run(time.Second).Tap(input.F5).Tap(input.Space)
	s := store.Open(store.Config{Dir: game.Dir()})
	payload, _, err := s.Load(states.QuickSlot)
	s.Save(states.QuickSlot, store.Save{Version: 1, Payload: func() ([]byte, error) { return payload[:len(payload)-1], err }})
	s.Close()
	equal(t, "the jumps", apptest.World[world](game.Tap(input.F9)).Jumps, 1)
	contains(t, toasts(game), "Quick save was damaged")
}

func TestAWorldPastALimitIsNotSavedOverOneThatLoads(t *testing.T) {
	type nest []nest
	type cave struct{ Tunnels nest }
	rules := sim.Rules[cave]{Step: func(w *cave, t *sim.Tick) {
		for i := 0; t.N == 30 && i < 20_001; i++ {
			w.Tunnels = nest{w.Tunnels}
		}
	}}
	game := play(t, app.Config{States: states.Standard(states.Playing(rules, func(*gfx.Canvas, loop.View[cave]) {}))})
	game.Tap(input.F5).AwaitTick(30).Tap(input.F5, input.Escape)
	contains(t, toasts(game), "Quick save could not be written")
	contains(t, game.Output(), "quick.save", "nested deeper than the limit of 20000 levels")
	equal(t, "the tick", game.Tap(input.F9).Status().Tick, 0)
}

func TestALoadFromAMenuComesBeforeTheStatesOwnSignal(t *testing.T) {
	config := testtitle.Standard()
	pick := spy{enter: func(f *states.Frame) { f.Load(states.QuickSlot); f.Signal(states.Back) }}
	config.States.Overlay("Pick", pick.factory(), states.On("Menu", "Pick"))
	game := play(t, config).Tap(input.Space).Run(time.Second).Tap(input.F5).Signal(states.Home).Await("Menu").Signal("Pick").Await("Playing")
	equal(t, "the jumps", apptest.World[world](game).Jumps, 1)
}

func TestAnOverlayCanLoadAndLeave(t *testing.T) {
	config := testtitle.Standard()
	pick := spy{enter: func(f *states.Frame) { f.Load(states.QuickSlot); f.Signal(states.Home) }}
	config.States.Overlay("Pick", pick.factory(), states.On("Playing", "Pick"))
	equal(t, "the state", play(t, config).Tap(input.F5).Signal("Pick").Status().State, "Menu")
}

func TestAutosaveKeepsGameTimeAtAnyRate(t *testing.T) {
	for _, test := range []struct {
		hz    int
		flags []string
	}{{10, nil}, {1, nil}, {10, []string{"--fps", "144", "--loop", "threaded-partial"}}, {240, []string{"--fps", "30"}}} {
		title := testtitle.Game(new(testtitle.Scene))
		title.Rules.Hz, title.Autosave = test.hz, 3*time.Second
		game := play(t, testtitle.Config(title), test.flags...).Run(2 * time.Second).Tap(input.Escape).Run(time.Minute).Tap(input.Escape)
		equal(t, fmt.Sprint("the slots after 2.8 s of play, at ", test), len(slots(t, game.Run(800*time.Millisecond))), 0)
		equal(t, fmt.Sprint("the slots after 3.2 s of play, at ", test), len(slots(t, game.Run(400*time.Millisecond))), 1)
	}
}

// hooked is a scene whose update and drawing a test can add to.
type hooked struct {
	testtitle.Scene
	update, draw func(*states.Frame)
}

func (h *hooked) Update(f *states.Frame, _ loop.View[world]) {
	if h.update != nil {
		h.update(f)
	}
}

func (h *hooked) Draw(_ *gfx.Canvas, f *states.Frame, _ loop.View[world]) {
	if h.draw != nil {
		h.draw(f)
	}
}

func (h *hooked) config() app.Config {
	game := testtitle.Game(&h.Scene)
	game.Scene = func(*states.Frame) states.Scene[world] { return h }
	return testtitle.Config(game)
}

func TestOnlyAFailureOfTheRulesLeavesTheGameUnsaved(t *testing.T) {
	burst := func(*states.Frame) { panic("out of paint") }
	for name, test := range map[string]struct {
		fail func(*apptest.Game, *hooked)
		want string
	}{
		"drawing":             {func(_ *apptest.Game, h *hooked) { h.draw = burst }, "1 jumps"},
		"drawing, on leaving": {func(g *apptest.Game, h *hooked) { h.draw = burst; g.Signal(states.Home) }, "1 jumps"},
		"an update":           {func(_ *apptest.Game, h *hooked) { h.update = burst }, "1 jumps"},
		"a state":             {func(g *apptest.Game, _ *hooked) { g.Signal("Broken") }, "1 jumps"},
		"a tick":              {func(g *apptest.Game, _ *hooked) { g.Tap(input.P) }, ""},
	} {
		for _, mode := range []string{"interpolate", "threaded-interpolate"} {
			scene := new(hooked)
			config := scene.config()
			broken := spy{update: func(*states.Frame) error { return errors.New("no exit") }}
			config.States.Overlay("Broken", broken.factory(), states.On("Playing", "Broken"))
			game := play(t, config, "--loop", mode, "--speed", "16").Tap(input.Space).Run(time.Second)
			test.fail(game, scene)
			equal(t, "failing in "+name, game.AwaitEnd() != nil, true)
			equal(t, "the autosave after a failure in "+name, slots(t, game)[states.AutoSlot].Summary, test.want)
		}
	}
}

func TestAPanicInInitIsReported(t *testing.T) {
	game := testtitle.Game(new(testtitle.Scene))
	game.Rules.Init = func(*world, *sim.Tick) { panic("no level") }
	err := apptest.Start(t, testtitle.Config(game)).Await("Menu").Tap(input.Return).AwaitEnd()
	contains(t, fmt.Sprint(err), "panic: no level", "TestAPanicInInitIsReported")
}

// playerFiles returns all that is in a data folder but the log.
func playerFiles(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != "logs/latest.log" {
			files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	equal(t, "the error", err, nil)
	return files
}

func TestAReplayWritesNoneOfThePlayersFiles(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "run.replay")
	played := play(t, new(hooked).config(), "--record", replay).Run(5 * time.Second).Tap(input.F5)
	equal(t, "the error", played.Close(), nil)
	equal(t, "the error", os.WriteFile(filepath.Join(played.Dir(), "settings.toml"), []byte("= broken"), 0o644), nil)
	before := playerFiles(t, played.Dir())

	scene := &hooked{update: func(f *states.Frame) {
		f.Store.WriteData("scores", []byte("9000"))
		f.Store.Settings().SetBool("game.seen_intro", true)
	}}
	watch := func() *apptest.Game {
		return apptest.Start(t, scene.config(), "--data-dir", played.Dir(), "--replay", replay).AwaitTick(20)
	}
	game := watch().Tap(input.F5)
	contains(t, toasts(game), "Saves cannot be used during a replay")
	choose(game.Tap(input.Escape), 2).Await("Saves").Tap(input.Return) // a new save
	choose(choose(choose(game, 1), 2), 1).Run(time.Second)             // deleting the quick save
	equal(t, "the error", game.Close(), nil)
	if after := playerFiles(t, played.Dir()); !maps.EqualFunc(before, after, bytes.Equal) {
		t.Errorf("the files changed, and are now %v", slices.Sorted(maps.Keys(after)))
	}

	// A scene that leaves by itself does not end the protection.
	config := (&hooked{update: func(f *states.Frame) { f.Signal("Score") }}).config()
	config.States.Screen("Score", spy{enter: scene.update}.factory(), states.On("Playing", "Score"))
	equal(t, "the error", apptest.Start(t, config, "--data-dir", played.Dir(), "--replay", replay).Await("Score").Close(), nil)
	equal(t, "the files being unchanged", maps.EqualFunc(before, playerFiles(t, played.Dir()), bytes.Equal), true)

	own := watch().Tap(input.Escape).Signal(states.Play).Await("Playing").Tap(input.Space).Run(time.Second).Tap(input.F5)
	equal(t, "the error", own.Close(), nil)
	equal(t, "the save of a game that follows a replay", slots(t, played)[states.QuickSlot].Summary, "1 jumps")
}
