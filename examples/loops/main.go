// Loops runs one scene in all six loops at once, to show what each is good and bad at.
//
// The rules (rules.go) are the same in every lane. A title would pick one loop
// in its policy; here each lane has a [loop.Runner] of its own (lane.go).
package main

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

func config(s *screen) app.Config {
	return app.Config{
		Title:  "Six loops",
		Size:   geom.V(960, 540),
		States: states.NewGraph("Loops", func() states.State { return s }),
		Theme:  func(*loader.Group) ui.Theme { return ui.Theme{Scale: 0.6, Panel: card, Accent: gold} },
	}
}

func main() { desktop.Main(config(new(screen))) }
