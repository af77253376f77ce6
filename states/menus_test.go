package states_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/store"
	"github.com/escapement/escapement/ui"
)

func withMenus(menus states.Menus) app.Config {
	config := testtitle.Standard()
	config.States.Menus(menus)
	return config
}

// A watchedMenu is the stock Menu, with a hook before its Enter.
type watchedMenu struct {
	states.Menu
	entering func(*states.Frame)
}

func (m *watchedMenu) Enter(f *states.Frame) error {
	m.entering(f)
	return m.Menu.Enter(f)
}

func labels(menu *ui.Menu) string {
	var labels []string
	for _, row := range menu.Rows {
		labels = append(labels, row.Label)
	}
	return strings.Join(labels, ",")
}

func TestPausedAsksBeforeLeaving(t *testing.T) {
	game := play(t, withMenus(states.Menus{ConfirmLeaving: true})).Run(time.Second).Tap(input.Escape)
	tick := game.Status().Tick
	for _, refuse := range []input.Control{input.Return, input.Escape, input.PadStart} {
		for _, row := range [][]input.Control{{input.Home, input.Down}, {input.End}} {
			equal(t, "the state after refusing", game.Tap(row...).Tap(input.Return, refuse).Status().State, "Paused")
		}
	}
	equal(t, "the tick", game.Status().Tick, tick)
	choose(choose(game.Tap(input.Home), 1), 1).Await("Playing")
	equal(t, "a new game", game.Status().Tick < tick, true)
	choose(game.Tap(input.Escape, input.End, input.Return), 1).Await("Menu")
}

func TestTheQuestionSaysWhetherTheGameIsAutosaved(t *testing.T) {
	for _, played := range []time.Duration{time.Second, 11 * time.Second} {
		ask := func(text map[string]string) *apptest.Game {
			config := withMenus(states.Menus{ConfirmLeaving: true})
			config.Text = text
			return play(t, config).Run(played).Tap(input.Escape, input.End, input.Return).Run(5 * time.Second)
		}
		game, reworded := ask(nil), ask(map[string]string{"paused.autosaved": "Kept"})
		promised := !bytes.Equal(game.Screenshot().Pix, reworded.Screenshot().Pix)
		equal(t, "the error", choose(game, 1).Await("Menu").Close(), nil)
		_, saved := slots(t, game)["auto"]
		equal(t, fmt.Sprint("the autosave after ", played), saved, played > 10*time.Second)
		equal(t, fmt.Sprint("the promise after ", played), promised, saved)
	}
}

func TestContinueCanComeFirst(t *testing.T) {
	config := withMenus(states.Menus{ContinueFirst: true})
	first := play(t, config).Tap(input.Space).Run(time.Second).Tap(input.F5)
	first.Tap(input.Escape, input.End, input.Return).Await("Menu").Tap(input.Return).Await("Playing")
	equal(t, "the jumps", apptest.World[world](first).Jumps, 1)
	equal(t, "the error", first.Close(), nil)

	second := play(t, withMenus(states.Menus{ContinueFirst: true}), "--data-dir", first.Dir())
	equal(t, "the jumps in another process", apptest.World[world](second).Jumps, 1)
	choose(second.Tap(input.Escape, input.End, input.Return).Await("Menu"), 1).Await("Playing")
	equal(t, "the jumps of a new game", apptest.World[world](second).Jumps, 0)
}

func TestALateContinueTakesTheFocusUnlessThePlayerHasMovedIt(t *testing.T) {
	for moves, want := range []string{"Continue", "Saves"} {
		dir := t.TempDir()
		lock := flock.New(filepath.Join(dir, ".lock")) // the list waits for a write, which waits for this
		if err := lock.Lock(); err != nil {
			t.Fatal(err)
		}
		menu := &watchedMenu{entering: func(f *states.Frame) {
			f.Store.Save("late", store.Save{Payload: func() ([]byte, error) { return nil, nil }})
		}}
		config := withMenus(states.Menus{ContinueFirst: true})
		config.States.Replace("Menu", func() states.State { return menu })
		game := apptest.Start(t, config, "--data-dir", dir).Await("Menu")
		for range moves {
			game.Tap(input.Down)
		}
		equal(t, "the rows at first", labels(&menu.Panel), "New game,Saves,Options,Controls,Quit")
		equal(t, "the error", lock.Close(), nil)
		game.Run(time.Second)
		equal(t, "the rows", labels(&menu.Panel), "Continue,New game,Saves,Options,Controls,Quit")
		for _, row := range menu.Panel.Rows {
			equal(t, "the focus on "+row.Label, row.ID == menu.Panel.Focused(), row.Label == want)
		}
	}
}

// rowsLeft returns the rows of Menu, Paused and Options, when there is a save.
func rowsLeft(t *testing.T, own []states.Option, hide ...string) string {
	t.Helper()
	var options []string
	menu, paused := &watchedMenu{entering: func(f *states.Frame) { options = states.OptionRows(f) }}, new(states.Paused)
	config := onlineTitle()
	config.States.Menus(states.Menus{Hide: hide})
	config.States.Options(own...).
		Replace("Menu", func() states.State { return menu }).
		Replace("Paused", func() states.State { return paused })
	game := apptest.Start(t, config).Await("Menu").Signal(states.Play).Await("Playing").Tap(input.F5, input.Escape).Await("Paused")
	game.Signal(states.Home).Await("Menu").Run(time.Second)
	return labels(&menu.Panel) + " | " + labels(&paused.Panel) + " | " + strings.Join(options, ",")
}

func TestAnyStockRowCanBeHidden(t *testing.T) {
	equal(t, "what is left of all", rowsLeft(t, nil, states.StockRows()...), " |  | ")

	all := rowsLeft(t, nil)
	for _, key := range states.StockRows() {
		if rowsLeft(t, nil, key) == all {
			t.Errorf("%s hides nothing", key)
		}
	}

	own := []states.Option{states.Toggle{Key: "game.shake", Label: "Shake"}}
	equal(t, "what is left", rowsLeft(t, own, "menu.continue", "paused.restart", "controls.title", "options.window",
		"audio.ui", "interface.size", "interface.reduced_motion", "options.game"),
		"New game,Play online,Saves,Options,Quit | Resume,Saves,Options,Main menu | Sound,audio.master,audio.music,audio.effects,Game,game.shake,back")
}

func TestHidingWhatIsNoRowIsAMistake(t *testing.T) {
	graph := states.Standard(testtitle.Game(new(testtitle.Scene))).Menus(states.Menus{Hide: []string{"game.loops", "notice.saved"}})
	contains(t, fmt.Sprint(graph.Check()), `Hide has "game.loops"`, `Hide has "notice.saved"`)
}
