package states

import (
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/ui"
)

// optionsScreen edits the stock options and the title's. Changes apply at once.
type optionsScreen struct {
	panel
	commits    map[string]func()
	fullscreen bool // the value that the rows show; Alt+Enter can change the real one
}

func (s *optionsScreen) Enter(f *Frame) error {
	s.build(f)
	return nil
}

func (s *optionsScreen) build(f *Frame) {
	s.menu.Title, s.menu.Width, s.menu.Rows = f.text("options.title"), 380, nil
	s.commits, s.fullscreen = map[string]func(){}, f.machine.preferences.window.Fullscreen

	mode, scale, limit, loops := windowMode(), windowScale(), frameCap(), loopChoice()
	mode.Labels = []string{f.text("window.mode.windowed"), f.text("window.mode.fullscreen")}
	scale.zero, limit.zero = f.text("window.scale.free"), f.text("window.frame_cap.display")
	for _, value := range loops.Values {
		loops.Labels = append(loops.Labels, f.text("game.loop."+value))
	}

	s.heading(f, "options.window", mode, scale, vsync(), limit)
	s.heading(f, "options.audio")
	for _, bus := range buses() {
		s.add(f, volume(bus))
	}
	s.heading(f, "options.interface", uiSize(), reducedMotion())
	s.heading(f, "options.game")
	if !f.machine.graph.turnBased {
		s.add(f, loops)
	}
	s.add(f, pauseUnfocused())
	s.add(f, rumble())
	for _, option := range f.machine.graph.options {
		s.add(f, option)
	}
	s.menu.Rows = append(s.menu.Rows, f.button("back"))
}

func (s *optionsScreen) heading(f *Frame, key string, options ...Option) {
	s.menu.Rows = append(s.menu.Rows, ui.Heading(f.text(key)))
	for _, option := range options {
		s.add(f, option)
	}
}

func (s *optionsScreen) add(f *Frame, option Option) {
	row, commit := option.edit(f.Store.Settings())
	if row.Label == "" {
		row.Label = f.text(row.ID)
	}
	s.menu.Rows, s.commits[row.ID] = append(s.menu.Rows, row), commit
}

func (s *optionsScreen) Update(f *Frame) error {
	m := f.machine
	if s.fullscreen != m.preferences.window.Fullscreen {
		s.build(f)
	}
	switch id := s.menu.Update(f.UI); id {
	case "":
	case "back", ui.Cancelled:
		f.Signal(Back)
	default:
		s.commits[id]()
		m.applyPreferences()
		f.Redraw()
		// What the player chooses now outranks what the command line chose.
		if id == loopChoice().Key {
			m.host.Loop = loop.NoTicks
		} else if id == frameCap().key {
			m.host.MaxFPS = 0
		}
	}
	return nil
}
