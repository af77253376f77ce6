// Duel is a sumo match for two: dash into the other player, and push them out of the shrinking ring. Play
// on one keyboard (WASD and Space, the arrows and Return), on pads, or online. To feel rollback, run it twice:
//
//	go run ./examples/duel --host 127.0.0.1:7654 --players 2 --net-sim 150ms,30ms,5%
//	go run ./examples/duel --join 127.0.0.1:7654 --net-sim 150ms,30ms,5%
//
// Set Lockstep, below, to feel the same network without it.
package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/faiface/beep"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/online/rtc"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

const (
	dash   input.Action = "dash"
	radius              = 16 * fixed.One
)

type wrestler struct {
	Pos     sim.Smooth[fixed.Vec] // from the middle of the ring
	Vel     fixed.Vec
	Rest    fixed.Num // seconds until the next dash
	Score   int32
	Present bool
}

type world struct {
	Wrestlers [2]wrestler
	Ring      fixed.Num
}

// tone is the game's only event: a sound of that pitch.
type tone struct{ Hertz int32 }

func newRound(w *world, _ *sim.Tick) {
	w.Ring = 150 * fixed.One
	for i := range w.Wrestlers {
		w.Wrestlers[i].Pos.Teleport(fixed.V(140*i-70, 0))
		w.Wrestlers[i].Vel = fixed.Vec{}
	}
}

func step(w *world, t *sim.Tick) {
	for i := range w.Wrestlers {
		p, in := &w.Wrestlers[i], t.Input(i)
		push := in.Stick(input.Move)
		p.Present, p.Rest = t.Present(i), max(p.Rest-t.DT, 0)
		p.Vel = p.Vel.Add(push.Scale(t.DT.Times(700))).Scale(fixed.One - t.DT.Times(4))
		if in.Pressed(dash) && p.Rest == 0 {
			p.Vel, p.Rest = p.Vel.Add(push.Unit().Scale(380*fixed.One)), fixed.One
			sim.Emit(t, tone{660})
		}
		p.Pos.Set(p.Pos.Value.Add(p.Vel.Scale(t.DT)))
	}

	a, b := &w.Wrestlers[0], &w.Wrestlers[1]
	apart := b.Pos.Value.Sub(a.Pos.Value)
	if closing := a.Vel.Sub(b.Vel).Dot(apart.Unit()); closing > 0 && apart.Len() < 2*radius {
		shove := apart.Unit().Scale(closing + 40*fixed.One)
		a.Vel, b.Vel = a.Vel.Sub(shove), b.Vel.Add(shove)
		sim.Emit(t, tone{220})
	}

	if a.Present && b.Present {
		w.Ring = max(w.Ring-t.DT.Times(4), 3*radius)
	}
	for i, p := range w.Wrestlers {
		if t.Whole && p.Pos.Value.Len() > w.Ring {
			w.Wrestlers[1-i].Score++
			sim.Emit(t, tone{880})
			newRound(w, t)
			break
		}
	}
}

type scene struct{}

func (scene) Reset(*states.Frame, *world)            {}
func (scene) Update(*states.Frame, loop.View[world]) {}

func (scene) Hear(f *states.Frame, e sim.Event) {
	const length = audio.SampleRate / 8
	pitch, _ := sim.As[tone](e)
	played := 0.0
	f.Audio.PlayStreamer(beep.Take(length, beep.StreamerFunc(func(samples [][2]float64) (int, bool) {
		for i := range samples {
			level := 0.3 * (1 - played/length) * math.Sin(2*math.Pi*float64(pitch.Hertz)*played/audio.SampleRate)
			samples[i], played = [2]float64{level, level}, played+1
		}
		return len(samples), true
	})), audio.SampleRate, audio.Options{})
}

func (scene) Draw(c *gfx.Canvas, f *states.Frame, v loop.View[world]) {
	middle := c.Bounds().Center()
	c.Clear(gfx.Hex(0x14161f))
	c.Circle(middle, v.Cur.Ring.Float(), gfx.Hex(0x39404f))
	for i, p := range v.Cur.Wrestlers {
		paint, at := gfx.Hex([]uint32{0xf07868, 0x56a8f5}[i]), middle.Add(sim.Blend(v.Prev.Wrestlers[i].Pos, p.Pos, v.Alpha).Float())
		c.Circle(at, radius.Float(), paint)
		c.Circle(at, 6*(1-p.Rest.Float()), color.White)

		label := f.PlayerName(i)
		if _, here := f.Local(i); !p.Present {
			label = "Press a button to join"
		} else if here && label != "" {
			label = "You"
		}
		corner := geom.V(80+480*float64(i), 24)
		c.Text(fmt.Sprint(p.Score), corner, gfx.TextStyle{Size: 40, Color: paint, Align: gfx.Center})
		c.Text(label, corner.Add(geom.V(0, 48)), gfx.TextStyle{Size: 12, Color: paint, Align: gfx.Center})
	}
}

// keys returns one of the two sets of keys. Pads use the first.
func keys(set int, up, down, left, right, dashes []input.Control) input.Bindings {
	return input.Bindings{
		{Action: input.Move.Up(), Label: "Up", Controls: up, Player: set},
		{Action: input.Move.Down(), Label: "Down", Controls: down, Player: set},
		{Action: input.Move.Left(), Label: "Left", Controls: left, Player: set},
		{Action: input.Move.Right(), Label: "Right", Controls: right, Player: set},
		{Action: dash, Label: "Dash", Controls: dashes, Player: set},
	}
}

func config() app.Config {
	type on = []input.Control
	return app.Config{
		Title: "Duel", Players: 2, Seats: true,
		Bindings: append(
			keys(0, on{input.W, input.LeftStickUp}, on{input.S, input.LeftStickDown},
				on{input.A, input.LeftStickLeft}, on{input.D, input.LeftStickRight}, on{input.Space, input.PadA}),
			keys(1, on{input.Up}, on{input.Down}, on{input.Left}, on{input.Right}, on{input.Return})...,
		),
		States: states.Standard(states.Game[world]{
			Rules:  sim.Rules[world]{Name: "duel", Version: 1, Init: newRound, Step: step},
			Scene:  func(*states.Frame) states.Scene[world] { return scene{} },
			Online: rtc.Online(rtc.Options{Players: 2, Lockstep: false}),
		}),
	}
}

func main() { desktop.Main(config()) }
