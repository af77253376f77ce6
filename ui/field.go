package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
)

// padLetters is the characters that a pad's up and down buttons cycle through, to enter text without a keyboard.
const padLetters = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-"

const fieldPadding = 6

// editor is the state of the text field that is being edited.
type editor struct {
	active        bool
	original      string
	caret, anchor int     // in bytes; the selection lies between them
	scrollX       float64 // how far the text is scrolled left
	selecting     bool    // the pointer is dragging out a selection

	arrows, erasing, cycling repeatAxis
}

func (e *editor) begin(text string) {
	*e = editor{active: true, original: text, caret: len(text), anchor: len(text)}
}

// edit gives a frame's input to the focused field. It reads keys and not menu
// actions, since W, A, S, D and Space are letters here.
func (m *Menu) edit(ctx *Context) string {
	in, e, row := ctx.Input, &m.editor, &m.Rows[m.focus]
	e.clamp(*row.text)
	e.insert(row, in.Text)
	e.shortcuts(ctx, row)
	e.keys(ctx, row)
	clickedAway := m.pointInField(ctx, row)
	pressed := func(controls ...input.Control) bool {
		return slices.ContainsFunc(controls, func(c input.Control) bool { return in.Control(c).Pressed() })
	}
	switch {
	case pressed(input.Escape, input.PadB):
		*row.text, e.active = e.original, false
		ctx.play(m.painter.BackSound)
	case clickedAway || pressed(input.Return, input.KeypadEnter, input.Tab, input.PadA) && !ctx.held(input.LeftAlt, input.RightAlt):
		e.active = false
		ctx.play(m.painter.ConfirmSound)
		return row.id()
	}
	return ""
}

// clamp keeps the caret and the anchor on character boundaries within text, which the caller may have changed.
func (e *editor) clamp(text string) {
	for _, i := range [...]*int{&e.caret, &e.anchor} {
		for *i = min(*i, len(text)); *i > 0 && *i < len(text) && !utf8.RuneStart(text[*i]); {
			*i--
		}
	}
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// insert types s over the selection, as one line and as far as there is room.
func (e *editor) insert(row *Row, s string) {
	if s == "" {
		return
	}
	from, to := e.selection()
	room := row.maxLetters - utf8.RuneCountInString((*row.text)[:from]) - utf8.RuneCountInString((*row.text)[to:])
	var typed strings.Builder
	for _, r := range strings.Trim(s, "\r\n") {
		if room <= 0 {
			break
		}
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if !unicode.IsControl(r) && r != utf8.RuneError && r != '\ufeff' {
			typed.WriteRune(r)
			room--
		}
	}
	e.replace(row, typed.String())
}

func (e *editor) replace(row *Row, s string) {
	from, to := e.selection()
	*row.text = (*row.text)[:from] + s + (*row.text)[to:]
	e.caret, e.anchor = from+len(s), from+len(s)
}

func (e *editor) shortcuts(ctx *Context, row *Row) {
	// Windows reports AltGr, which types letters, as Ctrl and Alt together.
	command := ctx.held(input.LeftCtrl, input.RightCtrl) || ctx.held(input.LeftGUI, input.RightGUI)
	if !command || ctx.held(input.LeftAlt, input.RightAlt) {
		return
	}
	in := ctx.Input
	from, to := e.selection()
	switch cut := in.Letter(input.X).Pressed(); {
	case in.Letter(input.A).Pressed():
		e.anchor, e.caret = 0, len(*row.text)
	case ctx.Clipboard == nil:
	case in.Letter(input.V).Pressed():
		e.insert(row, ctx.Clipboard.Clipboard())
	case from < to && (cut || in.Letter(input.C).Pressed()):
		ctx.Clipboard.SetClipboard((*row.text)[from:to])
		if cut {
			e.replace(row, "")
		}
	}
}

func (e *editor) keys(ctx *Context, row *Row) {
	either := func(a, b input.Control) input.Button {
		x, y := ctx.Input.Control(a), ctx.Input.Control(b)
		return input.Button{Held: x.Held || y.Held, Presses: max(x.Presses, y.Presses)}
	}
	if n := e.erasing.steps(ctx, either(input.Backspace, input.PadX), ctx.Input.Control(input.Delete)); n != 0 {
		if e.caret == e.anchor {
			e.caret = moveLetters(*row.text, e.caret, n)
		}
		e.replace(row, "")
	}
	if n := e.cycling.steps(ctx, ctx.Input.Control(input.PadDown), ctx.Input.Control(input.PadUp)); n != 0 {
		e.cycleLetter(row, n)
	}

	extend := ctx.held(input.LeftShift, input.RightShift)
	n := e.arrows.steps(ctx, either(input.Left, input.PadLeft), either(input.Right, input.PadRight))
	switch from, to := e.selection(); {
	case ctx.Input.Control(input.Home).Pressed():
		e.caret = 0
	case ctx.Input.Control(input.End).Pressed():
		e.caret = len(*row.text)
	case n == 0:
		return
	case from < to && !extend && n < 0:
		e.caret = from
	case from < to && !extend:
		e.caret = to
	case e.caret == len(*row.text) && ctx.Input.Control(input.PadRight).Pressed():
		e.insert(row, "A")
	default:
		e.caret = moveLetters(*row.text, e.caret, n)
	}
	if !extend {
		e.anchor = e.caret
	}
}

// cycleLetter changes the letter before the caret to the one n places on in padLetters.
func (e *editor) cycleLetter(row *Row, n int) {
	e.anchor = moveLetters(*row.text, e.caret, -1)
	i := max(strings.Index(padLetters, (*row.text)[e.anchor:e.caret]), 0)
	i = ((i+n)%len(padLetters) + len(padLetters)) % len(padLetters)
	e.insert(row, padLetters[i:i+1])
}

// moveLetters returns the offset n letters after i, within s.
func moveLetters(s string, i, n int) int {
	for ; n > 0; n-- {
		_, size := utf8.DecodeRuneInString(s[i:])
		i += size
	}
	for ; n < 0; n++ {
		_, size := utf8.DecodeLastRuneInString(s[:i])
		i -= size
	}
	return i
}

// pointInField places the caret with the pointer, and reports a press elsewhere.
func (m *Menu) pointInField(ctx *Context, row *Row) (away bool) {
	e, left, p := &m.editor, ctx.Input.Control(input.MouseLeft), m.cursor(ctx)
	box := m.painter.fieldRect(m.rowRect(m.focus))
	if left.Pressed() && !box.Contains(p) {
		return true
	}
	if left.Pressed() || e.selecting {
		text, x := *row.text, p.X-box.X-fieldPadding+e.scrollX
		for e.caret = 0; e.caret < len(text); {
			next := moveLetters(text, e.caret, 1)
			if (m.painter.width(text[:e.caret])+m.painter.width(text[:next]))/2 > x {
				break
			}
			e.caret = next
		}
		if left.Pressed() {
			e.anchor = e.caret
		}
		e.selecting = left.Held
	}
	return false
}

func (m *Menu) drawField(c *gfx.Canvas, row *Row, r geom.Rect, editing bool) {
	l, e, text := &m.painter, &m.editor, *row.text
	box, edge := l.fieldRect(r), gfx.Alpha(l.Text, 0.18)
	if editing {
		edge = gfx.Alpha(l.Accent, 1)
	}
	c.RoundRect(box, l.Radius/3, gfx.Alpha(l.Background, 0.8))
	c.StrokeRoundRect(box, l.Radius/3, 0.75, edge)
	at, room := geom.V(box.X+fieldPadding, box.Center().Y), box.W-2*fieldPadding
	if text == "" {
		c.Text(row.Value, at, l.body(gfx.Alpha(l.Muted, 0.7), gfx.Left, room))
	}
	if !editing {
		c.Text(text, at, l.body(l.Text, gfx.Left, room))
		return
	}
	e.clamp(text)
	caret, anchor := l.width(text[:e.caret]), l.width(text[:e.anchor])
	e.scrollX = max(min(e.scrollX, caret, l.width(text)-room), caret-room, 0)
	at.X -= e.scrollX
	c.Push()
	c.Clip(box.Inset(2))
	c.Rect(geom.R(at.X+min(caret, anchor), box.Y+3, max(caret, anchor)-min(caret, anchor), box.H-6), gfx.Alpha(l.Accent, 0.35))
	style := l.body(l.Text, gfx.Left, 0)
	style.Width = 0
	c.Text(text, at, style)
	if m.motion.caretOn {
		c.Rect(geom.R(at.X+caret, box.Y+3, 1, box.H-6), l.Accent)
	}
	c.Pop()
}
