package apptest_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var frames = flag.Int64("frames", 20_000, "how many frames the random player plays")

func TestARandomPlayerBreaksNothingAndIsNeverStuck(t *testing.T) {
	var seen []string
	var played, quits int64
	for seed := uint64(0); played < *frames && !t.Failed(); seed++ {
		t.Run("", func(t *testing.T) {
			config := testtitle.Standard()
			config.Bindings = config.Bindings[:len(config.Bindings)-1] // all but Crash
			game := apptest.Start(t, config)
			fresh := game.Await("Menu").Status()
			seen = append(seen, game.Monkey(seed, 3000)...)
			if played += game.Status().Frames; game.Status().State == "" {
				quits++
				return
			}
			goHome(game)
			if end := game.Await("Menu").Run(time.Second).Status(); end.Graphics.Images != fresh.Graphics.Images || end.Loader.References != fresh.Loader.References {
				t.Errorf("back at Menu there are %+v and %+v, and at first %+v and %+v", end.Graphics, end.Loader, fresh.Graphics, fresh.Loader)
			}
		})
	}
	slices.Sort(seen)
	seen = slices.Compact(seen)
	if t.Logf("%d frames and %d quits, through %v", played, quits, seen); len(seen) < 6 {
		t.Error("not every state was reached")
	}
}

// goHome leaves by the keys that a player would try.
func goHome(game *apptest.Game) {
	for range 10 {
		switch game.Status().State {
		case "Menu":
			return
		case "Paused":
			game.Tap(input.End, input.Return)
		default:
			game.Tap(input.Escape)
		}
	}
}
