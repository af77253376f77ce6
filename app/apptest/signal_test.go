package apptest_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/states"
)

func TestASignalMovesAGameThatIsAtRest(t *testing.T) {
	menu := func() states.State { return new(states.Menu) }
	graph := states.NewGraph("Menu", menu).Screen("Secret", menu, states.On("Menu", "Knock"))
	game := apptest.Start(t, app.Config{States: graph}).Await("Menu").Run(time.Minute)
	if state := game.Signal("Knock").Status().State; state != "Secret" {
		t.Errorf("%s is on top", state)
	}
}
