package ui

import (
	"math"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
)

// dragThreshold is how far a press may wander and still be a click.
const dragThreshold = 6

// dragTarget is what the mouse or a finger went down on.
type dragTarget uint8

const (
	onNothing dragTarget = iota
	onRow                // a click, unless it becomes a drag
	onList
	onKnob
	onScrollBar
)

type pointer struct {
	target dragTarget
	row    int      // that was pressed, or -1
	from   geom.Vec // where it was pressed
	scroll float64  // at that time
}

func (m *Menu) cursor(ctx *Context) geom.Vec { return ctx.Input.Cursor.Pos.Scale(1 / m.layout.unit) }

// rowAt returns the row under p that can have the focus, or -1.
func (m *Menu) rowAt(p geom.Vec) int {
	if m.layout.list.Contains(p) {
		for i := range m.Rows {
			if m.Rows[i].focusable() && m.rowRect(i).Inset(-rowGap/2).Contains(p) {
				return i
			}
		}
	}
	return -1
}

// handlePointer applies the mouse and touch, and returns what Update should.
func (m *Menu) handlePointer(ctx *Context) (id string) {
	in, p := ctx.Input, m.cursor(ctx)
	left, under := in.Control(input.MouseLeft), m.rowAt(p)
	m.scroll = m.clampScroll(m.scroll - in.Cursor.Wheel.Y*1.5*m.painter.RowHeight)

	// A mouse that is not moving must not take the focus away from the row chosen with the keys.
	if under >= 0 && under != m.focus && (left.Pressed() || in.Cursor.Moved && m.pointer.target == onNothing) {
		m.focus = under
		ctx.play(m.painter.MoveSound)
	}
	if left.Pressed() {
		m.pointer = pointer{target: m.targetAt(p, under), row: under, from: p, scroll: m.motion.scroll}
	}
	if !left.Held && !left.Released() { // released while this menu was not being updated
		m.pointer = pointer{}
	}
	id = m.drag(ctx, p)
	if !left.Held {
		if m.pointer.target == onRow && under >= 0 && under == m.pointer.row {
			m.focus = under
			id = m.click(ctx, p)
		}
		m.pointer = pointer{}
	}
	return id
}

func (m *Menu) targetAt(p geom.Vec, row int) dragTarget {
	list := m.layout.list
	if row >= 0 && m.Rows[row].kind == slider {
		if track := m.painter.trackRect(m.rowRect(row)).Inset(-2 * knobRadius); p.X >= track.X && p.X < track.X+track.W {
			return onKnob
		}
	}
	switch {
	case list.Contains(p):
		return onRow
	case m.layout.overflow > 0 && geom.R(list.X+list.W, list.Y, panelPadding, list.H).Contains(p):
		return onScrollBar
	}
	return onNothing
}

func (m *Menu) drag(ctx *Context, p geom.Vec) string {
	ptr, l := &m.pointer, &m.layout
	if ptr.target == onRow && l.overflow > 0 && math.Abs(p.Y-ptr.from.Y) > dragThreshold {
		ptr.target = onList
	}
	switch {
	case ptr.target == onList:
		m.scroll = m.clampScroll(ptr.scroll + ptr.from.Y - p.Y)
		m.motion.scroll = m.scroll
	case ptr.target == onScrollBar && l.overflow > 0:
		thumb := m.thumbRect()
		m.scroll = m.clampScroll((p.Y - l.list.Y - thumb.H/2) / (l.list.H - thumb.H) * l.overflow)
	case ptr.target == onKnob && ptr.row < len(m.Rows) && m.Rows[ptr.row].kind == slider && !m.Rows[ptr.row].Disabled:
		row, track := &m.Rows[ptr.row], m.painter.trackRect(m.rowRect(ptr.row))
		if row.slide(row.min + (p.X-track.X)/track.W*(row.max-row.min)) {
			ctx.play(m.painter.MoveSound)
			return row.id()
		}
	}
	return ""
}

// click presses the focused row at p.
func (m *Menu) click(ctx *Context, p geom.Vec) string {
	row, control := &m.Rows[m.focus], controlRect(m.rowRect(m.focus))
	if row.kind == choice && p.X > control.X-dragThreshold && p.X < control.X+control.W/3 && row.stepValue(-1) {
		ctx.play(m.painter.ConfirmSound)
		return row.id()
	}
	return m.press(ctx, row)
}
