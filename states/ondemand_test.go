package states_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
)

func turnBased() app.Config {
	game := testtitle.Game(new(testtitle.Scene))
	game.Policy = loop.Policy{Redraw: loop.OnDemand}
	return testtitle.Config(game)
}

func TestThinkingIsNoBacklog(t *testing.T) {
	game := play(t, turnBased()).Run(20 * time.Second)
	before := game.Status().Tick
	equal(t, "the ticks for a key", game.Tap(input.Space).Run(20*time.Second).Status().Tick-before, 1)
	equal(t, "the warnings", game.Output(), "")
}

func TestAPressThatBringsTheFocusBackIsPlayedAtOnce(t *testing.T) {
	game := play(t, turnBased()).Run(time.Second).Send(app.Event{Kind: app.FocusLost}).Run(time.Second)
	game.Send(app.Event{Kind: app.FocusGained}, app.Event{Kind: app.InputReceived, Input: input.Press(input.Space)})
	equal(t, "the jumps", apptest.World[world](game.Run(time.Second)).Jumps, 1)

	before := game.Send(app.Event{Kind: app.FocusLost}).Run(time.Second).Status().Frames
	equal(t, "the frames while held", game.Run(time.Minute).Status().Frames-before, 0)
}

func TestAReplayNeedsNobodyToAskForFrames(t *testing.T) {
	file := filepath.Join(t.TempDir(), "replay")
	first := play(t, turnBased(), "--record", file)
	for range 40 {
		first.Tap(input.Space).Run(time.Second)
	}
	equal(t, "the error", first.Close(), nil)
	equal(t, "the replayed hash", apptest.Start(t, turnBased(), "--replay", file).Run(5*time.Second).Status().Hash, first.Status().Hash)
}

func TestLeavingATurnBasedGameSavesItsLastMove(t *testing.T) {
	game := play(t, turnBased()).Run(15 * time.Second).Tap(input.Space)
	equal(t, "the error", game.Close(), nil)
	equal(t, "the autosave of a new game", slots(t, game)["auto"].Summary, "1 jumps")

	resumed := choose(apptest.Start(t, turnBased(), "--data-dir", game.Dir()).Await("Menu"), 1).Run(time.Second).Tap(input.Space)
	equal(t, "the error", resumed.Close(), nil)
	equal(t, "the autosave of one that was continued", slots(t, game)["auto"].Summary, "2 jumps")
}

func TestATurnBasedGameOffersNoLoop(t *testing.T) {
	game := choose(apptest.Start(t, turnBased()).Await("Menu"), 2).Await("Options")
	game.Tap(input.End, input.Up, input.Up, input.Up, input.Right)
	equal(t, "the error", game.Close(), nil)
	settings, _ := os.ReadFile(filepath.Join(game.Dir(), "settings.toml"))
	contains(t, string(settings), "reduced_motion = true")
}
