package ui_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/input"
)

func editName(t *testing.T) (*settings, *fakePlayer) {
	s := newSettings()
	s.Focus("Name")
	p := newFakePlayer(t, s.Update)
	p.tap(input.Return)
	return s, p
}

func TestTypingEditsWholeLettersAndMenuKeysAreLetters(t *testing.T) {
	s, p := editName(t)
	equal(t, "asking for text", p.Needs.Text, true)
	p.tap(input.Backspace, input.S, input.Space, input.Left)
	p.typeText("ж")
	p.tap(input.Home, input.Delete)
	p.want()
	p.tap(input.Return)
	p.want("Name")
	equal(t, "the name", s.name, "жo")
	equal(t, "asking for text afterwards", p.Needs.Text, false)
}

func TestEscapeUndoesTheEditAndKeepsTheMenu(t *testing.T) {
	s, p := editName(t)
	p.frame(input.Press(input.Backspace))
	p.wait(time.Second)
	equal(t, "the name under a held Backspace", s.name, "")
	p.tap(input.Escape)
	p.want()
	equal(t, "the name", s.name, "Zoë")
}

func TestTheClipboard(t *testing.T) {
	s, p := editName(t)
	p.chord(input.LeftShift, input.Left, input.Left)
	p.chord(input.LeftCtrl, input.X, input.V, input.V)
	equal(t, "the clipboard", p.clipboard, "oë")
	equal(t, "the name", s.name, "Zoëoë")
	p.clipboard = "\ufefftwo\r\nlines\x00 and more\n"
	p.chord(input.RightGUI, input.A, input.V)
	equal(t, "a paste past the limit", s.name, "two lines an")
}

func TestShortcutsFollowTheLayout(t *testing.T) {
	for name, c := range map[string]struct {
		labels                map[input.Control]string
		all, cut, copy, paste input.Control
	}{
		"AZERTY": {map[input.Control]string{input.Q: "A", input.A: "Q"}, input.Q, input.X, input.C, input.V},
		"Dvorak": {
			map[input.Control]string{input.B: "X", input.I: "C", input.Period: "V", input.X: "Q", input.C: "J", input.V: "K"},
			input.A, input.B, input.I, input.Period,
		},
		"Russian": {map[input.Control]string{input.A: "Ф", input.X: "Ч", input.C: "С", input.V: "М"}, input.A, input.X, input.C, input.V},
	} {
		s, p := editName(t)
		var labels map[input.Control]string
		p.devices = input.NewDevices(input.Config{KeyLabel: func(key input.Control) string { return labels[key] }})
		labels = c.labels
		p.frame(input.Event{Kind: input.LayoutChanged})
		p.chord(input.LeftCtrl, c.all, c.copy, c.paste, c.paste)
		equal(t, "the name under "+name, s.name, "ZoëZoë")
		p.chord(input.LeftCtrl, c.all, c.cut)
		equal(t, "the name after a cut under "+name, s.name, "")
	}
}

func TestAPadSpellsAName(t *testing.T) {
	s, p := editName(t)
	p.tap(input.PadX, input.PadDown, input.PadRight, input.PadUp, input.PadUp, input.PadA)
	p.want("Name")
	equal(t, "the name", s.name, "ZnC")
}

func TestThePointerSelectsAndAClickElsewhereCommits(t *testing.T) {
	s, p := editName(t)
	p.drag(along(s.RowBounds("Name"), 0.9), along(s.RowBounds("Name"), 0))
	p.typeText("Al")
	p.click(s.RowBounds("back").Center())
	p.want("Name")
	equal(t, "the name", s.name, "Al")
}
