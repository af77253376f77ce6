package states_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

type world = testtitle.World

// A spy is a state that notes its hooks, and does what a test gives it.
type spy struct {
	name   string
	log    *[]string
	policy loop.Policy
	keys   map[input.Control]sim.Signal

	prepare, enter, exit func(*states.Frame)
	update               func(*states.Frame) error
	draw                 func(*gfx.Canvas)
}

func (s spy) factory() states.Factory { return func() states.State { return &s } }

func (s *spy) note(hook string, do func(*states.Frame), f *states.Frame) {
	if s.log != nil {
		*s.log = append(*s.log, s.name+"."+hook)
	}
	if do != nil {
		do(f)
	}
}

func (s *spy) Policy() loop.Policy     { return s.policy }
func (s *spy) Exit(f *states.Frame)    { s.note("Exit", s.exit, f) }
func (s *spy) Cover(f *states.Frame)   { s.note("Cover", nil, f) }
func (s *spy) Uncover(f *states.Frame) { s.note("Uncover", nil, f) }

func (s *spy) Prepare(f *states.Frame) {
	if s.prepare != nil {
		s.prepare(f)
	}
}

func (s *spy) Enter(f *states.Frame) error {
	s.note("Enter", s.enter, f)
	return nil
}

func (s *spy) Update(f *states.Frame) error {
	f.Signal(s.keys[f.Input.First])
	if s.update != nil {
		return s.update(f)
	}
	return nil
}

func (s *spy) Draw(c *gfx.Canvas, _ *states.Frame) {
	if s.draw != nil {
		s.draw(c)
	}
}

type keys = map[input.Control]sim.Signal

func play(t *testing.T, config app.Config, flags ...string) *apptest.Game {
	t.Helper()
	return apptest.Start(t, config, flags...).Await("Menu").Tap(input.Return).Await("Playing")
}

// choose presses the row so many below the focus.
func choose(game *apptest.Game, below int) *apptest.Game {
	return game.Tap(slices.Repeat([]input.Control{input.Down}, below)...).Tap(input.Return)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func toasts(game *apptest.Game) string { return strings.Join(game.Status().Toasts, "\n") }

func count(shot *image.NRGBA, c color.NRGBA) (pixels int) {
	for pixel := range slices.Chunk(shot.Pix, 4) {
		if (color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]}) == c {
			pixels++
		}
	}
	return pixels
}

func rms(frames [][2]float32) float64 {
	var sum float64
	for _, frame := range frames {
		sum += float64(frame[0] * frame[0])
	}
	return math.Sqrt(sum / float64(max(len(frames), 1)))
}
