// Package testtitle is the small game that the tests of the app and its states play.
package testtitle

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// The actions, on Space, X, R and P.
const (
	Jump  input.Action = "jump"
	Die   input.Action = "die"
	Undo  input.Action = "undo"
	Crash input.Action = "crash"
)

// The command Pay adds coins. The signal Over ends the game, and carries the number of coins.
const (
	Pay  sim.Command[int32] = "pay"
	Over sim.Message[int32] = "Over"
)

// World is a ball that moves at 120 units a second, and some counts.
type World struct {
	Ball         sim.Smooth[fixed.Vec]
	Pointer      fixed.Vec
	Jumps, Coins int32
	Luck         uint64
}

// Jumped is the event of a jump.
type Jumped struct{}

// Rules returns the rules.
func Rules() sim.Rules[World] {
	return sim.Rules[World]{
		Name: "test", Version: 1, History: 2 * time.Second,
		Init: func(w *World, _ *sim.Tick) { w.Ball = sim.At(fixed.V(100, 100)) },
		Step: step,
	}
}

func step(w *World, t *sim.Tick) {
	in := t.Input(0)
	w.Ball.Set(w.Ball.Value.Add(in.Stick(input.Move).Scale(t.DT.Times(120))))
	if !t.Whole {
		return
	}
	w.Pointer = in.Pointer
	w.Luck = t.Rand.Uint64()
	for range in.Button(Jump).Presses {
		w.Jumps++
		sim.Emit(t, Jumped{})
	}
	for coins := range Pay.Received(t) {
		w.Coins += coins
	}
	switch {
	case in.Pressed(Die):
		Over.Send(t, w.Coins)
	case in.Pressed(Undo):
		t.Rewind(30)
	case in.Pressed(Crash):
		panic("the ball burst")
	}
}

// Scene draws a white ball on blue, and plays music.
type Scene struct {
	Heard, Resets int
	music         loader.Handle[audio.Music]
}

// Sky is the colour behind the ball.
func Sky() color.NRGBA { return gfx.Hex(0x2040a0) }

// Reset implements [states.Scene].
func (s *Scene) Reset(f *states.Frame, _ *World) {
	s.Resets++
	f.Audio.PlayMusic(s.music.Get(), 0)
}

// Hear implements [states.Scene].
func (s *Scene) Hear(f *states.Frame, _ sim.Event) {
	s.Heard++
	f.Rumble(0, 1, time.Second)
}

// Update implements [states.Scene].
func (*Scene) Update(*states.Frame, loop.View[World]) {}

// Draw implements [states.Scene].
func (*Scene) Draw(c *gfx.Canvas, _ *states.Frame, v loop.View[World]) {
	c.Clear(Sky())
	c.Circle(sim.Blend(v.Prev.Ball, v.Cur.Ball, v.Alpha).Float(), 8, color.White)
}

// Game returns the game. Every run uses the one scene, so that a test can read it.
func Game(scene *Scene) states.Game[World] {
	return states.Game[World]{
		Rules:   Rules(),
		Summary: func(w *World) string { return fmt.Sprint(w.Jumps, " jumps") },
		Scene: func(f *states.Frame) states.Scene[World] {
			scene.music = loader.Load[audio.Music](f.Assets, "music.wav")
			return scene
		},
	}
}

// Config returns the title around a game. Its Over signal leads back to Menu.
func Config(game states.Playable) app.Config {
	return app.Config{
		Title:  "Test",
		States: states.Standard(game).Connect(states.Transition{From: "Playing", On: Over.Signal(), To: "Menu"}),
		Assets: fstest.MapFS{"music.wav": Tone(), "icon.png": Picture(16)},
		Bindings: input.Movement(
			input.Bind(Jump, "Jump", input.Space, input.PadA), input.Bind(Die, "Die", input.X),
			input.Bind(Undo, "Undo", input.R), input.Bind(Crash, "Crash", input.P),
		),
	}
}

// Standard returns the test title with no changes.
func Standard() app.Config { return Config(Game(new(Scene))) }

// Picture returns a square PNG, which differs for each size.
func Picture(side int) *fstest.MapFile {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(gfx.Hex(0xff8000)), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // writing to a buffer cannot fail
	return &fstest.MapFile{Data: file.Bytes()}
}

// Tone returns a WAV of one second of 400 Hz at half of full scale, which has an RMS of 0.354.
func Tone() *fstest.MapFile {
	const rate, size = audio.SampleRate, 2 * audio.SampleRate
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} {
		file = le.AppendUint32(file, word)
	}
	file = le.AppendUint32(append(file, "data"...), size)
	for i := range rate {
		file = le.AppendUint16(file, uint16(int16(16384*math.Sin(2*math.Pi*400*float64(i)/rate))))
	}
	return &fstest.MapFile{Data: file}
}
