package ui_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/input"
)

func editName(t *testing.T) (*settings, *player) {
	s := newSettings()
	s.Focus("Name")
	p := newPlayer(t, s.Update)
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
