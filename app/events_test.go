package app_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

// target notes where it is clicked.
type target struct{ clicks []geom.Vec }

func (*target) Policy() loop.Policy             { return loop.Policy{Redraw: loop.OnDemand} }
func (*target) Draw(*gfx.Canvas, *states.Frame) {}

func (s *target) Update(f *states.Frame) error {
	if f.Input.Control(input.MouseLeft).Pressed() {
		s.clicks = append(s.clicks, f.Input.Cursor.Pos)
	}
	return nil
}

func (s *target) config() app.Config {
	return app.Config{States: states.NewGraph("Target", func() states.State { return s })}
}

func TestQuickClicksLandWhereTheyWereMade(t *testing.T) {
	to := func(x float64) input.Event { return input.Event{Kind: input.PointerMoved, Pos: geom.V(x, 0)} }
	down, up := input.Press(input.MouseLeft), input.Release(input.MouseLeft)
	var s target
	apptest.Start(t, s.config()).Await("Target").Run(time.Second).Input(to(10), down, up, to(20), down, up, to(30)).Run(time.Second)
	equal(t, "the clicks", fmt.Sprint(s.clicks), "[{10 0} {20 0}]")
}

func TestAScriptPointsInLogicalUnits(t *testing.T) {
	var s target
	config := s.config()
	config.Window.X, config.Window.Y = 1280, 1000
	o := script(t, config, "await Target; point 100 50.5; tap Mouse Left; quit")
	equal(t, "the error", o.err, nil)
	equal(t, "the clicks", fmt.Sprint(s.clicks), "[{100 50.5}]")

	for _, step := range []string{"point", "point 1", "point 1 2 3", "point 1 NaN"} {
		script(t, config, step).fails(t, 2, "line 1", "two numbers")
	}
}
