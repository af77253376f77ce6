// Marbles is a game of solitaire for the mouse, and an example of a title that is
// drawn on demand: while the player thinks, it draws nothing and runs no tick.
//
// Its world is plain, so saves and replays come with it, and undo is a rewind.
package main

import (
	"fmt"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

func main() { desktop.Main(config()) }

func config() app.Config {
	game := states.Game[board]{
		Rules:   rules(),
		Scene:   func(*states.Frame) states.Scene[board] { return new(scene) },
		Policy:  loop.Policy{Redraw: loop.OnDemand},
		Summary: func(b *board) string { return fmt.Sprintf("%d marbles left", b.count()) },
	}
	return app.Config{
		Title: "Marbles",
		States: states.Standard(game).
			Overlay("Solved", func() states.State { return new(victory) }, states.On("Playing", solved.Signal())),
		Bindings: input.Bindings{input.Bind(undoAction, "Undo", input.MouseRight, input.Backspace)},
		Theme: func(*loader.Group) ui.Theme {
			return ui.Theme{Background: felt, Panel: gfx.Hex(0x0b211e), Accent: gold}
		},
	}
}
