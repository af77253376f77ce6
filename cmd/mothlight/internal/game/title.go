package game

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

// title is the stock menu, over the garden.
type title struct {
	states.Menu
	backdrop backdrop
	logo     loader.Handle[gfx.Image]
}

func newTitle() states.State {
	return &title{Menu: states.Menu{
		Music: menuMusic,
		Panel: ui.Menu{Bare: true, Area: geom.R(70, 92, 220, 268), Width: 170},
	}}
}

func (t *title) Prepare(f *states.Frame) {
	t.Menu.Prepare(f)
	t.backdrop, t.logo = newBackdrop(f, nightPicture), logo(f)
}

func (t *title) Update(f *states.Frame) error {
	t.backdrop.update(f)
	return t.Menu.Update(f)
}

func (t *title) Draw(c *gfx.Canvas, f *states.Frame) {
	t.backdrop.draw(c)
	drawLogo(c, t.logo)
	t.Menu.Draw(c, f)
}

func logo(f *states.Frame) loader.Handle[gfx.Image] {
	return loader.Load[gfx.Image](f.Assets, "menu/logo.png")
}

func drawLogo(c *gfx.Canvas, logo loader.Handle[gfx.Image]) {
	c.Sprite(logo.Get(), geom.V(180, 62.5), gfx.Sprite{Centered: true, Scale: zoom})
}
