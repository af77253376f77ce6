package ui

import (
	"slices"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// Spacing, in the theme's units.
const (
	screenMargin = 12 // around a panel
	panelPadding = 14 // inside it
	rowPadding   = 11 // between a row's ends and its text
	rowGap       = 2
	narrowPanel  = 220 // for plain buttons
	textPanel    = 320 // for buttons and paragraphs
	widePanel    = 400 // for rows with two sides
)

// layout is where a menu's parts are, in the theme's units.
type layout struct {
	unit     float64 // logical units to one of the theme's
	panel    geom.Rect
	list     geom.Rect // the visible area of the scrolling part
	rows     []rowLayout
	overflow float64 // how far the list can scroll
	centered bool    // every row is just a label
}

// rowLayout is a row's place, measured from the top of the scrolling part.
type rowLayout struct {
	y, height   float64
	fraction    float64 // Row.fraction as it is drawn, which eases towards the real value
	initialized bool    // fraction has been set
}

func (m *Menu) arrange(screen geom.Vec) {
	l := &m.layout
	l.unit = m.painter.Unit(screen)
	area := m.Area
	if area.Empty() {
		area = geom.R(0, 0, screen.X, screen.Y)
	}
	area = geom.R(area.X/l.unit, area.Y/l.unit, area.W/l.unit, area.H/l.unit)
	if m.Area.Empty() {
		area = area.Inset(screenMargin)
	}
	l.centered = !slices.ContainsFunc(m.Rows, func(r Row) bool { return !r.labelOnly() && r.kind != heading })
	width := min(m.naturalWidth(), area.W)
	inner := width - 2*panelPadding
	content := m.placeRows(inner)

	above, below := float64(panelPadding), float64(panelPadding)
	if m.Bare {
		above, below = rowGap, rowGap
	}
	if m.Title != "" {
		above += m.titleStyle(inner).Measure(m.Title).Y + 17
	}
	if m.Footer != "" {
		below += m.footerStyle(inner).Measure(m.Footer).Y + 8
	}
	shown := min(content, max(area.H-above-below, m.painter.RowHeight))
	l.panel = geom.Around(area.Center(), geom.V(width, above+shown+below))
	l.list = geom.R(l.panel.X+panelPadding, l.panel.Y+above, inner, shown)
	l.overflow = content - shown
	m.scroll = m.clampScroll(m.scroll)
}

func (m *Menu) naturalWidth() float64 {
	if m.Width > 0 {
		return m.Width
	}
	// Values are left out, so that the panel does not jump as they change.
	width, share := float64(narrowPanel), 1.0
	if !m.layout.centered {
		width, share = widePanel, 1-controlShare
	} else if m.Text != "" || slices.ContainsFunc(m.Rows, func(r Row) bool { return r.kind == label }) {
		width = textPanel
	}
	const padding = 2 * (panelPadding + rowPadding)
	width = max(width*m.painter.TextSize/14, min(m.titleStyle(0).Measure(m.Title).X+padding, widePanel))
	for i := range m.Rows {
		if r := &m.Rows[i]; r.kind != label {
			width = max(width, m.painter.width(r.Label)/share+padding+rowGap)
		}
	}
	return width
}

// placeRows places the rows one under another, and returns their height.
func (m *Menu) placeRows(width float64) (y float64) {
	l := &m.layout
	for len(l.rows) < len(m.Rows) {
		l.rows = append(l.rows, rowLayout{})
	}
	l.rows = l.rows[:len(m.Rows)]
	prose := m.painter.paragraph(nil, width-2*rowPadding)
	if m.Text != "" {
		y = prose.Measure(m.Text).Y + 14
	}
	for i := range m.Rows {
		r, height := &m.Rows[i], m.painter.RowHeight
		switch {
		case r.Thumbnail != nil:
			height *= 1.75
		case r.Detail != "":
			height += m.painter.TextSize
		case r.kind == heading && i == 0:
			height *= 0.75
		case r.kind == label && r.labelOnly():
			height = prose.Measure(r.Label).Y + 6
		case r.kind == label:
			height *= 0.8
		}
		l.rows[i].y, l.rows[i].height = y, height
		y += height + rowGap
	}
	return max(y-rowGap, 0)
}

func (m *Menu) titleStyle(width float64) gfx.TextStyle {
	return gfx.TextStyle{Font: m.painter.TitleFont, Size: m.painter.TitleSize, Align: gfx.Center, Width: width, MaxLines: 2, Spacing: 0.3}
}

func (m *Menu) footerStyle(width float64) gfx.TextStyle {
	style := m.painter.paragraph(m.painter.Muted, width)
	style.Size, style.MaxLines = m.painter.TextSize*0.75, 3
	return style
}

func (m *Menu) clampScroll(scroll float64) float64 { return max(0, min(scroll, m.layout.overflow)) }

// scrollFor returns the nearest scroll position that shows row i and part of its neighbours, so the player sees there is more.
func (m *Menu) scrollFor(i int) float64 {
	s, shown := m.layout.rows[i], m.layout.list.H
	glimpse := max(min(m.painter.RowHeight+rowGap, (shown-s.height)/2), 0)
	return m.clampScroll(min(max(m.scroll, s.y+s.height+glimpse-shown), s.y-glimpse))
}

// rowRect returns where row i is drawn.
func (m *Menu) rowRect(i int) geom.Rect {
	list, s := m.layout.list, m.layout.rows[i]
	return geom.R(list.X, list.Y+s.y-m.motion.scroll, list.W, s.height)
}

// controlShare is how much of a row's width its control takes.
const controlShare = 0.48

// controlRect returns the right-hand part of a row.
func controlRect(row geom.Rect) geom.Rect {
	w := (row.W - 2*rowPadding) * controlShare
	return geom.R(row.X+row.W-rowPadding-w, row.Y, w, row.H)
}

// trackRect returns the part of a slider's row that its knob runs along.
func (l *painter) trackRect(row geom.Rect) geom.Rect {
	r := controlRect(row)
	return geom.R(r.X+knobRadius, r.Center().Y-2, max(r.W-knobRadius-3.2*l.TextSize, 1), 4)
}

// fieldRect returns the box in a field's row.
func (l *painter) fieldRect(row geom.Rect) geom.Rect {
	r := controlRect(row)
	return geom.Around(r.Center(), geom.V(r.W, l.TextSize*1.5))
}

// thumbRect returns the handle of the scroll bar.
func (m *Menu) thumbRect() geom.Rect {
	l := &m.layout
	height := max(l.list.H*l.list.H/(l.list.H+l.overflow), min(16, l.list.H/2))
	return geom.R(l.list.X+l.list.W+panelPadding/2-1.5, l.list.Y+(l.list.H-height)*m.motion.scroll/l.overflow, 3, height)
}
