package desktop_test

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/internal/testtitle"
	"github.com/escapement/escapement/states"
)

func ExampleMain() {
	game := testtitle.Game(new(testtitle.Scene))
	desktop.Main(app.Config{Title: "Ball", States: states.Standard(game)})
}
