package main

import (
	"fmt"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

// victory fades in beside the board, which keeps running so that the last marble lands.
type victory struct {
	menu ui.Menu
	fade loop.Timer
}

func (*victory) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand, Below: loop.Running} }

func (v *victory) Enter(f *states.Frame) error {
	undos, _ := solved.Open(f.Arrival)
	v.fade = loop.After(f.Real, 600*time.Millisecond)
	v.menu = ui.Menu{
		Title: "Solved", Text: fmt.Sprintf("Moves taken back: %d", undos),
		Rows: ui.Buttons("New board", "Main menu"), Area: geom.R(20, 90, 230, 210), Width: 200,
	}
	return nil
}

func (v *victory) Update(f *states.Frame) error {
	switch v.menu.Update(f.UI) {
	case "New board":
		f.Signal(states.Play)
	case "Main menu", ui.Cancelled:
		f.Signal(states.Home)
	}
	if !v.fade.Done() {
		f.Redraw()
	}
	return nil
}

func (v *victory) Draw(c *gfx.Canvas, f *states.Frame) {
	c.SetAlpha(v.fade.Tween(0, 1, loop.EaseIn))
	v.menu.Draw(c, f.UI)
}
