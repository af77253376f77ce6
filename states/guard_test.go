package states_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

func TestAGuardRefusesATransitionUntilItAgrees(t *testing.T) {
	config := testtitle.Standard()
	hasJumped := func(f *states.Frame) bool { return states.World[world](f).Jumps > 0 }
	config.States.Guard("Playing", states.Pause, func(*states.Frame) bool { return true }).Guard("Playing", states.Pause, hasJumped)
	game := play(t, config).Tap(input.Escape).Run(time.Second)
	equal(t, "the state", game.Status().State, "Playing")
	equal(t, "the state after a jump", game.Tap(input.Space).Run(time.Second).Tap(input.Escape).Status().State, "Paused")
}

func TestAGuardCanLeadElsewhere(t *testing.T) {
	config := testtitle.Standard()
	config.States.Overlay("Sure", spy{}.factory(), states.On("Menu", "Ask")).
		Guard("Menu", states.Quit, func(f *states.Frame) bool { f.Signal("Ask"); return false }).
		Guard("Paused", states.Back, func(*states.Frame) bool { return false })
	game := play(t, config).Tap(input.Escape, input.Escape)
	equal(t, "the state that may not close", game.Status().State, "Paused")
	equal(t, "the state", game.Signal(states.Home).Signal(states.Quit).Status().State, "Sure")
	equal(t, "the state after it", game.Signal(states.Back).Status().State, "Menu")
}

func TestARefusedSignalFromUnderAnOverlayLeavesThatWorking(t *testing.T) {
	scene, asked := new(hooked), 0
	config := scene.config()
	config.States.Overlay("Map", spy{policy: loop.Policy{Below: loop.Running}}.factory(), states.On("Playing", "Map")).
		Guard("Playing", states.Home, func(*states.Frame) bool { asked++; return false })
	game := play(t, config).Signal("Map")
	scene.update = func(f *states.Frame) { f.Signal(states.Home); scene.update = nil }
	equal(t, "the state", game.Run(time.Second).Status().State, "Map")
	equal(t, "how often the guard was asked", asked, 1)
	equal(t, "the state after closing it", game.Signal(states.Back).Status().State, "Playing")
}

func TestAGuardOnNoTransitionIsAMistake(t *testing.T) {
	err := testtitle.Standard().States.Guard("Menu", "Dance", func(*states.Frame) bool { return true }).Check()
	contains(t, fmt.Sprint(err), "Menu has a guard on Dance, but no transition on it")
}
