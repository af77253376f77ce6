package ui

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// Draw draws the menu at the canvas's alpha, whatever its camera.
func (m *Menu) Draw(c *gfx.Canvas, ctx *Context) {
	m.painter = ctx.painter()
	m.arrange(c.Size()) // the rows may have changed since Update
	if !m.motion.started {
		m.ease(&easer{})
	}
	l, lay := &m.painter, &m.layout
	c.Push()
	defer c.Pop()
	c.ResetCamera()
	c.Scale(lay.unit)

	if !m.Bare {
		l.panel(c, lay.panel, l.Radius)
	}
	middle := lay.panel.Center().X
	if m.Title != "" {
		style := m.titleStyle(lay.list.W)
		style.Color, style.VAlign = l.Text, gfx.Bottom
		c.Text(m.Title, geom.V(middle, lay.list.Y-16), style)
		reach, y := min(70, lay.list.W/2), lay.list.Y-11
		c.HorizontalGradient(geom.R(middle-reach, y, reach, 1), gfx.Alpha(l.Accent, 0), l.Accent)
		c.HorizontalGradient(geom.R(middle, y, reach, 1), l.Accent, gfx.Alpha(l.Accent, 0))
	}
	c.Text(m.Footer, geom.V(middle, lay.list.Y+lay.list.H+10), m.footerStyle(lay.list.W))
	if lay.overflow > 0 {
		thumb := m.thumbRect()
		c.RoundRect(geom.R(thumb.X, lay.list.Y, thumb.W, lay.list.H), l.Radius, gfx.Alpha(l.Text, 0.07))
		c.RoundRect(thumb, l.Radius, gfx.Alpha(l.Muted, 0.8))
		c.Clip(geom.R(lay.panel.X, lay.list.Y, lay.panel.W, lay.list.H))
	}
	m.drawList(c)
}

func (m *Menu) drawList(c *gfx.Canvas) {
	l, list := &m.painter, m.layout.list
	top := list.Y - m.motion.scroll
	c.Text(m.Text, geom.V(list.Center().X, top+2), l.paragraph(gfx.Mix(l.Muted, l.Text, 0.6), list.W-2*rowPadding))
	if m.focused() != nil {
		m.drawHighlight(c, geom.R(list.X, top+m.motion.y, list.W, m.motion.height))
	}
	alpha := c.Alpha()
	for i := range m.Rows {
		r := m.rowRect(i)
		// A row fades as the edge of the list cuts it.
		shown := min(r.Intersect(list).H/min(r.H, l.RowHeight), 1)
		if !(shown > 0) {
			continue
		}
		if shown *= shown; m.Rows[i].Disabled {
			shown *= 0.38
		}
		c.SetAlpha(alpha * shown)
		m.drawRow(c, i, r)
	}
}

func (m *Menu) drawHighlight(c *gfx.Canvas, r geom.Rect) {
	l, pulse := &m.painter, m.motion.pulse
	radius := l.Radius * 0.6
	if m.pointer.target == onRow && m.pointer.row == m.focus {
		pulse = 2
	}
	c.Shadow(r, radius, 6, gfx.Alpha(l.Accent, 0.07+0.06*pulse))
	c.RoundRect(r, radius, gfx.Alpha(l.Accent, 0.07+0.02*pulse))
	c.StrokeRoundRect(r, radius, 1, gfx.Alpha(l.Accent, 0.7+0.3*pulse))
}
