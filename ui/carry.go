package ui

import (
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// Dropped is what [Menu.Update] returns when the player has put an item in another cell. See [Menu.LastDrop].
const Dropped = "ui.Dropped"

// Slot names a cell by its grid's ID and its index.
type Slot struct {
	Grid string
	Cell int
}

// Draggable returns r, a [Grid], with items that the player can move within it and to the menu's other draggable grids. Each
// needs an ID of its own. A drop swaps two cells in the caller's slices, and nothing changes before it.
func (r Row) Draggable() Row {
	r.draggable = true
	return r
}

// LastDrop returns the cells that were swapped when Update last returned [Dropped].
func (m *Menu) LastDrop() (from, to Slot) { return m.carry.from, m.carry.to }

// carry is the state of an item that the player has picked up.
type carry struct {
	active   bool
	source   Slot
	at       geom.Vec // the pointer, if that is dragging it
	from, to Slot     // of the last drop
}

// movableCell returns the cell at a spot if it may be picked up or dropped on, and otherwise nil.
func (m *Menu) movableCell(at spot) *Cell {
	if !m.focusable(at.row) {
		return nil
	}
	return m.layout.rows[at.row].row.movableCell(at.cell)
}

func (r *Row) movableCell(i int) *Cell {
	if !r.draggable || r.Disabled || i >= len(r.cells) || r.cells[i].Disabled {
		return nil
	}
	return &r.cells[i]
}

// carried returns the item that has been picked up, or nil. If the caller has taken it away, it ends the carrying.
func (m *Menu) carried() *Cell {
	if !m.carry.active {
		return nil
	}
	if r := find(m.Rows, func(r *Row) bool { return r.kind == grid && r.id() == m.carry.source.Grid }); r != nil {
		if cell := r.movableCell(m.carry.source.Cell); cell != nil && !cell.empty() {
			return cell
		}
	}
	m.carry.active = false
	return nil
}

// pickUp starts to carry the item at a spot, and reports whether there was one.
func (m *Menu) pickUp(ctx *Context, at spot) bool {
	if cell := m.movableCell(at); cell == nil || cell.empty() {
		return false
	}
	m.carry.active, m.carry.source = true, Slot{m.layout.rows[at.row].row.id(), at.cell}
	ctx.play(m.painter.ConfirmSound)
	return true
}

// putDown swaps the carried item with the cell at a spot. Anywhere else it goes back.
func (m *Menu) putDown(ctx *Context, at spot) string {
	source, target := m.carried(), m.movableCell(at)
	m.carry.active = false
	if source == nil || target == nil || source == target {
		ctx.play(m.painter.BackSound)
		return ""
	}
	*source, *target = *target, *source
	m.carry.from, m.carry.to = m.carry.source, Slot{m.layout.rows[at.row].row.id(), at.cell}
	ctx.play(m.painter.ConfirmSound)
	return Dropped
}

// scrollAtEdge scrolls the list while an item is dragged near its top or bottom, faster the further out it is.
func (m *Menu) scrollAtEdge(ctx *Context, y float64) {
	const speed = 20 // units a second, for each unit past the edge
	list := m.layout.list
	edge := min(m.painter.RowHeight/2, list.H/4)
	past := y - min(max(y, list.Y+edge), list.Y+list.H-edge)
	if past < 0 && m.scroll > 0 || past > 0 && m.scroll < m.layout.overflow {
		m.scroll = m.clampScroll(m.scroll + past*speed*min(ctx.DT, time.Second/30).Seconds())
		m.motion.scroll = m.scroll
		ctx.Redraw()
	}
}

// drawCarried draws the item under the pointer, or lifted a little above the focus.
func (m *Menu) drawCarried(c *gfx.Canvas) {
	cell, l := m.carried(), &m.painter
	if cell == nil {
		return
	}
	side := l.cellPitch() - rowGap
	at := m.highlightRect().Center().Add(geom.V(float64(l.forward(1)), -1).Scale(side / 4))
	if m.pointer.target == onItem {
		at = m.carry.at
	}
	r := geom.Around(at, geom.V(side, side))
	l.panel(c, r, l.Radius*0.4)
	l.drawCell(c, cell, r)
}
