// Mothlight is a short game about a lantern, a night garden and a great many moths.
package main

import (
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/cmd/mothlight/internal/game"
)

func main() { desktop.Main(game.Config()) }
