package states_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/states"
)

func down(rows int) []input.Control { return slices.Repeat([]input.Control{input.Down}, rows) }

func withSettings(t *testing.T, text string) *apptest.Game {
	game := apptest.Start(t, testtitle.Standard())
	if err := os.WriteFile(filepath.Join(game.Dir(), "settings.toml"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return game
}

func settings(game *apptest.Game) string {
	text, _ := os.ReadFile(filepath.Join(game.Dir(), "settings.toml"))
	return string(text)
}

func TestOptionsApplyAtOnceAndPersist(t *testing.T) {
	game := choose(play(t, testtitle.Standard(), "--fps", "120").Tap(input.Escape), 3).Await("Options")
	game.Tap(input.Right, input.Down, input.Right, input.Right, input.Down, input.Down, input.Right) // full screen, 2×, 30 fps
	game.Tap(input.Down).Tap(slices.Repeat([]input.Control{input.Left}, 10)...)                      // half volume
	game.Tap(input.Escape, input.Escape)

	again := play(t, testtitle.Standard(), "--data-dir", game.Dir())
	for _, g := range []*apptest.Game{game, again} {
		before := g.Run(time.Second).Status()
		equal(t, "full screen", before.Window.Fullscreen, true)
		equal(t, "the scale", before.Window.Scale, 2)
		if level := rms(g.Listen(time.Second)); math.Abs(level-0.354/4) > 0.005 {
			t.Errorf("the music's RMS is %.3f at half volume", level)
		}
		equal(t, "the frames in a second", g.Status().Frames-before.Frames, 30)
	}
}

func TestFlagsNeverPersist(t *testing.T) {
	game := play(t, testtitle.Standard(), "--fps", "30", "--loop", "simple", "--speed", "2")
	equal(t, "the error", choose(game.Tap(input.Escape), 3).Await("Options").Close(), nil)
	equal(t, "the settings", settings(game), "")
}

func TestATitleAddsOptions(t *testing.T) {
	shake := states.Toggle{Key: "game.shake", Label: "Shake", Default: true}
	level := states.Choice{Key: "game.level", Label: "Level", Values: []string{"easy", "hard"}}
	config := testtitle.Standard()
	config.States.Options(shake, level)
	game := choose(apptest.Start(t, config).Await("Menu"), 2).Await("Options")
	equal(t, "the error", game.Tap(input.End, input.Up, input.Right, input.Up, input.Return).Close(), nil)
	contains(t, settings(game), "shake = false", "level = 'hard'")
}

func TestOnlyAWrongSettingFallsBack(t *testing.T) {
	game := withSettings(t, "\ufeff[Window]\r\nframe_cap = 45\r\nscale = 99\r\n[controls]\r\njump = ['Warp']\r\ndie = 'k'\r\n")
	game.Await("Menu").Tap(input.Return).Run(time.Second)
	contains(t, game.Output(), "window.scale", "controls.jump")
	contains(t, toasts(game), "window.scale", "controls.jump")
	before := game.Status()
	equal(t, "the frames in a second", game.Run(time.Second).Status().Frames-before.Frames, 45)
	equal(t, "the jumps", apptest.World[world](game.Tap(input.Space).Run(time.Second)).Jumps, 1)
	game.Tap(input.K).Await("Menu")
}

func openControls(t *testing.T) *apptest.Game {
	return choose(play(t, testtitle.Standard()).Tap(input.Escape), 4).Await("Controls").Tap(down(5)...)
}

func jumpsBy(game *apptest.Game, c input.Control) int32 {
	before := apptest.World[world](game).Jumps
	return apptest.World[world](game.Tap(c).Run(time.Second)).Jumps - before
}

func TestRebindingReplacesAKeyAndKeepsThePad(t *testing.T) {
	game := openControls(t).Tap(input.Return, input.Return, input.F5, input.J, input.Escape, input.Escape).Await("Playing")
	for _, g := range []*apptest.Game{game, play(t, testtitle.Standard(), "--data-dir", game.Dir())} {
		equal(t, "the jumps by J, Space and A", [3]int32{jumpsBy(g, input.J), jumpsBy(g, input.Space), jumpsBy(g, input.PadA)}, [3]int32{1, 0, 1})
	}
	choose(game.Tap(input.Escape), 4).Tap(input.End, input.Up, input.Return, input.Escape, input.Escape)
	equal(t, "the jumps by Space after a reset", jumpsBy(game, input.Space), 1)
}

func TestNoBindingLocksThePlayerOutOfTheMenus(t *testing.T) {
	game := openControls(t).Tap(input.Return, input.Return, input.Return) // Return now jumps
	game.Tap(input.Return, input.Return, input.Escape)                    // Escape only cancels
	game.Tap(input.Return, input.Return, input.PadA).Run(7 * time.Second) // and so does waiting
	game.Tap(input.Escape, input.Home, input.Return).Await("Playing")
	equal(t, "the jumps by Return", jumpsBy(game, input.Return), 1)
	game.Tap(input.Escape).Await("Paused")
}
