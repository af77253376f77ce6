package main

import (
	"image/color"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

type square struct{ X sim.Smooth[fixed.Num] }

func pace() states.Game[square] {
	step := func(w *square, t *sim.Tick) {
		if w.X.Set(w.X.Value + t.DT.Times(120)); w.X.Value > fixed.Int(640-32) {
			w.X.Teleport(0)
		}
	}
	return states.Playing(sim.Rules[square]{Step: step}, func(c *gfx.Canvas, v loop.View[square]) {
		c.Clear(background)
		c.Rect(geom.R(sim.Blend(v.Prev.X, v.Cur.X, v.Alpha).Float(), 164, 32, 32), color.White)
	})
}

func idle() app.Config { return app.Config{States: states.Standard(pace())} }

type lamp struct{ On bool }

// latency turns the screen white while Space is held. It reads the key in a tick, as a game does, or with atRest in a state
// that is drawn on demand.
func latency(atRest bool) app.Config {
	if atRest {
		return app.Config{States: states.NewGraph("Lamp", func() states.State { return new(onDemandLamp) })}
	}
	const light input.Action = "light"
	rules := sim.Rules[lamp]{Step: func(w *lamp, t *sim.Tick) { w.On = t.Input(0).Held(light) }}
	config := straightToPlay(states.Playing(rules, func(c *gfx.Canvas, v loop.View[lamp]) { v.Cur.draw(c) }))
	config.Bindings = input.Bindings{input.Bind(light, "Light", input.Space)}
	return config
}

func (l *lamp) draw(c *gfx.Canvas) {
	if l.On {
		c.Clear(color.White)
	}
}

type onDemandLamp struct{ lamp }

func (*onDemandLamp) Policy() loop.Policy { return loop.Policy{Redraw: loop.OnDemand} }

func (l *onDemandLamp) Update(f *states.Frame) error {
	l.On = f.Input.Control(input.Space).Held
	return nil
}

func (l *onDemandLamp) Draw(c *gfx.Canvas, _ *states.Frame) { l.draw(c) }

// straightToPlay is a title whose menu starts the game by itself, since a benchmark has no player.
func straightToPlay(game states.Playable) app.Config {
	return app.Config{States: states.Standard(game).Replace("Menu", func() states.State { return new(autoStartMenu) })}
}

type autoStartMenu struct{ states.Menu }

func (*autoStartMenu) Enter(f *states.Frame) error {
	f.Signal(states.Play)
	return nil
}
