// This program runs the game in a window. Tests run internal/game without one.
package main

import (
	"github.com/escapement/escapement/app/desktop"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/adventure/internal/game"
)

func main() { desktop.Main(game.Config()) }
