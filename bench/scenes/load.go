package main

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

// load times a title's ordinary start-up, with the loading screen at the 60 fps that the benchmark asks for.
func load(dir string) app.Config {
	files := os.DirFS(dir)
	graph := states.NewGraph("Gallery", func() states.State { return &gallery{files: files} }).
		Replace("Loading", func() states.State { return &states.Loading{MaxFPS: 60} })
	return app.Config{States: graph, Assets: files}
}

type gallery struct {
	files     fs.FS
	pictures  []loader.Handle[gfx.Image]
	announced bool
}

func (*gallery) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand} }

func (g *gallery) Prepare(f *states.Frame) {
	names, _ := fs.Glob(g.files, "*.png") // only a bad pattern fails
	for _, name := range names {
		g.pictures = append(g.pictures, loader.Load[gfx.Image](f.Assets, name))
	}
}

// Update first runs after the frame that the state was entered in has been presented.
func (g *gallery) Update(*states.Frame) error {
	if !g.announced {
		g.announced = true
		fmt.Println("loaded")
	}
	return nil
}

func (g *gallery) Draw(c *gfx.Canvas, _ *states.Frame) {
	c.Clear(background)
	for i, picture := range g.pictures {
		c.Sprite(picture.Get(), geom.V(float64(8+i%32*18), float64(8+i/32*18)), gfx.Sprite{Size: geom.V(16, 16)})
	}
}
