package main

import (
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

// menuValues are the values that the menu edits.
type menuValues struct{ hz, fps, load float64 }

const (
	frameRow   = 2  // the frame rate's slider
	everyFrame = 60 // that slider's maximum, which means no limit
)

func (k menuValues) conditions() conditions {
	return conditions{hz: int(k.hz), fps: int(k.fps) % everyFrame, load: time.Duration(k.load) * time.Millisecond}
}

var experiments = []struct {
	name   string
	values menuValues
	watch  string
}{
	{"Easy going", menuValues{20, everyFrame, 0},
		"Simple moves in jerks, since it draws only when it ticks. The interpolating loops are smooth, but trail the ring by one tick. The rest sit inside it."},
	{"Slow frames", menuValues{20, 12, 0},
		"Simple slows down. Variable keeps time by taking long steps, and sooner or later its ball goes through the wall. The other four catch up in whole ticks, and stay right."},
	{"Heavy ticks", menuValues{20, everyFrame, 30},
		"Ticks now hold up frames, and partial pays for its extra step too. Only the threaded loops still draw every frame."},
	{"Overload", menuValues{20, everyFrame, 70},
		"A tick takes longer than it lasts. Only variable keeps time. The rest slow down; those that catch up on the main thread hardly draw, while the threaded ones go on drawing."},
}

// screen is the example's only state: six lanes, and a menu that restarts them.
type screen struct {
	lanes      []*lane
	stopped    bool
	menu       ui.Menu
	experiment int
	values     menuValues
	text       []byte // scratch for drawing numbers
}

func (*screen) Policy() loop.Policy { return loop.Policy{} }

func (s *screen) Enter(f *states.Frame) error {
	var names []string
	for _, e := range experiments {
		names = append(names, e.name)
	}
	s.menu = ui.Menu{Area: geom.R(716, 41, 244, 208), Width: 250, Rows: []ui.Row{
		ui.Choice("Try", &s.experiment, names...),
		ui.Slider("Ticks/s", &s.values.hz, 20, 120, 10),
		ui.Slider("Frames/s", &s.values.fps, 4, everyFrame, 4),
		ui.Slider("Load, ms", &s.values.load, 0, 100, 5),
		ui.Button("Restart"),
		ui.Button("Quit"),
	}}
	s.values = experiments[0].values
	return s.restart(f)
}

func (s *screen) Update(f *states.Frame) error {
	if err := s.updateLanes(f); err != nil {
		return err
	}
	switch s.menu.Update(f.UI) {
	case "":
		return nil
	case "Quit", ui.Cancelled:
		f.Signal(states.Quit)
	case "Try":
		s.values = experiments[s.experiment].values
	}
	// Stop waits for a slow tick to end. The new lanes start in the next frame, so that they do not start late.
	for _, l := range s.lanes {
		l.runner.Stop()
	}
	s.stopped = true
	return nil
}

func (s *screen) updateLanes(f *states.Frame) error {
	if s.stopped {
		return s.restart(f)
	}
	for _, l := range s.lanes {
		if err := l.update(f.Real.Now()); err != nil {
			return err
		}
	}
	return nil
}

// restart starts all the lanes afresh at the same moment, so that they can be compared.
func (s *screen) restart(f *states.Frame) error {
	s.Exit(f)
	if s.menu.Rows[frameRow].Value = ""; s.values.fps == everyFrame {
		s.menu.Rows[frameRow].Value = "all"
	}
	for _, mode := range loop.Modes() {
		l, err := newLane(mode, s.values.conditions(), f.Clock, f.Real.Now())
		if err != nil {
			return err
		}
		s.lanes = append(s.lanes, l)
	}
	return nil
}

func (s *screen) Exit(*states.Frame) {
	for _, l := range s.lanes {
		l.runner.Close()
	}
	s.lanes, s.stopped = nil, false
}
