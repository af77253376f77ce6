// Package game puts the title together: its screens, and how the rules look and sound.
package game

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/topdown/assets"
	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/topdown/internal/rules"
)

// Config describes the title, for main and for tests.
func Config() app.Config {
	graph := states.Standard(states.Game[rules.World]{Rules: rules.Rules, Scene: newScene})
	graph.Menus(states.Menus{ConfirmLeaving: true, ContinueFirst: true, Hide: []string{"game.loop"}})
	graph.Overlay("Tally", newTally, states.On("Playing", rules.Over.Signal()))
	return app.Config{
		Title:    "Untitled",
		States:   graph,
		Assets:   assets.Files,
		Bindings: input.Movement(),
		Size:     geom.V(320, 180),
		PixelArt: true,
	}
}
