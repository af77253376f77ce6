package states_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/store"
)

func slots(t *testing.T, game *apptest.Game) map[string]store.Slot {
	s := store.Open(store.Config{Dir: game.Dir()})
	t.Cleanup(s.Close)
	found := map[string]store.Slot{}
	for _, slot := range s.List() {
		found[slot.Name] = slot
	}
	return found
}

func TestQuickLoadReturnsToTheVeryTickThatWasSaved(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		game := play(t, testtitle.Standard(), flags...).Press(input.Right).Run(time.Second).Tap(input.Escape, input.F5)
		saved := game.Status()
		loaded := game.Tap(input.Escape).Run(time.Second).Tap(input.F9).Status()
		equal(t, "the tick", loaded.Tick, saved.Tick)
		equal(t, "the hash", loaded.Hash, saved.Hash)

		other := apptest.Start(t, testtitle.Standard(), "--data-dir", game.Dir(), "--seed", "2").Await("Menu").Tap(input.F9)
		equal(t, "the hash in another process", other.Status().Hash, saved.Hash)
	})
}

func TestASlotHasASummaryAndAThumbnail(t *testing.T) {
	slot := slots(t, play(t, testtitle.Standard()).Tap(input.Space).Run(time.Second).Tap(input.F5))["quick"]
	equal(t, "the summary", slot.Summary, "1 jumps")
	thumbnail := slot.Thumbnail()
	equal(t, "the size", thumbnail.Bounds().Size().String(), "(160,90)")
	_, _, blue, _ := thumbnail.At(150, 80).RGBA()
	equal(t, "the sky", uint8(blue>>8), testtitle.Sky().B)
}

func TestLeavingAutosavesAndContinueGoesOn(t *testing.T) {
	first := play(t, testtitle.Standard()).Tap(input.F5).Run(15 * time.Second)
	quick := slots(t, first)["quick"].Time
	equal(t, "the error", first.Close(), nil)
	equal(t, "the quick slot's time", slots(t, first)["quick"].Time, quick)

	// A new game that is left at once replaces nothing.
	equal(t, "the error", play(t, testtitle.Standard(), "--data-dir", first.Dir()).Run(time.Second).Close(), nil)
	third := choose(apptest.Start(t, testtitle.Standard(), "--data-dir", first.Dir()).Await("Menu"), 1)
	equal(t, "the hash", third.Status().Hash, first.Status().Hash)
}

func TestAutosaveComesRoundButNotAtTheEndOfAGame(t *testing.T) {
	game := play(t, testtitle.Standard()).Run(59 * time.Second)
	equal(t, "the slots before a minute", len(slots(t, game)), 0)
	game.Run(2 * time.Second).Tap(input.Space).Run(time.Second).Tap(input.X).Await("Menu")
	equal(t, "the autosave", slots(t, game)["auto"].Summary, "0 jumps")
}

func TestTheSavesScreenSavesLoadsAndDeletes(t *testing.T) {
	game := choose(play(t, testtitle.Standard()).Run(time.Second).Tap(input.Escape), 2).Await("Saves")
	saved := game.Status().Hash
	game.Tap(input.Up, input.Return).Type(" ../quick").Tap(input.Return, input.Down, input.Return).Run(time.Second)
	equal(t, "the slot's name", slots(t, game)["slot-Save 1 ../quick"].Name, "slot-Save 1 ../quick")

	game.Tap(input.Escape, input.Escape).Run(time.Second).Tap(input.Escape)
	choose(choose(game, 2).Await("Saves"), 1).Tap(input.Return).Await("Paused")
	equal(t, "the hash after loading", game.Status().Hash, saved)

	choose(choose(choose(game.Tap(input.Return).Await("Saves"), 1), 2), 1).Run(time.Second)
	equal(t, "the slots after deleting", len(slots(t, game)), 0)
}

func TestADamagedSaveFallsBackAndSaysSo(t *testing.T) {
	game := play(t, testtitle.Standard()).Tap(input.F5).Run(time.Second).Tap(input.Space).Run(time.Second).Tap(input.F5)
	if err := os.Truncate(filepath.Join(game.Dir(), "saves", "quick.save"), 30); err != nil {
		t.Fatal(err)
	}
	game.Tap(input.F9).Run(50 * time.Millisecond)
	equal(t, "the jumps", apptest.World[world](game).Jumps, 0)
	contains(t, toasts(game), "Quick save was damaged")
}

func TestASaveFromANewerVersionIsRefusedAndLeftAlone(t *testing.T) {
	newer := testtitle.Game(new(testtitle.Scene))
	newer.Rules.Version = 2
	first := play(t, testtitle.Config(newer)).Tap(input.F5)
	path := filepath.Join(first.Dir(), "saves", "quick.save")
	before, _ := os.ReadFile(path)

	game := apptest.Start(t, testtitle.Standard(), "--data-dir", first.Dir()).Await("Menu").Tap(input.F9)
	equal(t, "the state", game.Status().State, "Menu")
	contains(t, toasts(game), "newer version")
	game.Tap(input.Return).Await("Playing").Tap(input.F5, input.F5)
	after, _ := os.ReadFile(path)
	equal(t, "the file unchanged", len(before) > 0 && string(after) == string(before), true)
}

func TestPlayGoesOnWhenAWriteFails(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard())
	if err := os.WriteFile(filepath.Join(game.Dir(), "saves"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	game.Await("Menu").Tap(input.Return, input.F5).AwaitTick(30)
	contains(t, toasts(game), "Quick save could not be written")
	contains(t, game.Output(), "not a directory")
}

func TestF9WithNothingSavedStartsNoGame(t *testing.T) {
	scene := new(testtitle.Scene)
	game := apptest.Start(t, testtitle.Config(testtitle.Game(scene))).Await("Menu").Tap(input.F9).Run(time.Second)
	contains(t, toasts(game), "Nothing is saved yet")
	equal(t, "the games begun", scene.Resets, 0)
}

func TestAGameThatEndedOnItsGoroutineJustBeforeAPauseIsNotAutosaved(t *testing.T) {
	game := play(t, testtitle.Standard(), "--loop", "threaded-interpolate", "--fps", "5").Run(11 * time.Second)
	game.Tap(input.X, input.Escape).Await("Paused").Signal(states.Home).Await("Menu")
	equal(t, "the slots", len(slots(t, game)), 0)
}
