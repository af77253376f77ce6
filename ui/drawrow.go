package ui

import (
	"image/color"
	"math"
	"strconv"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

const knobRadius = 5.5

func (m *Menu) drawRow(c *gfx.Canvas, i int, r geom.Rect) {
	l, row := &m.painter, &m.Rows[i]
	focused := i == m.focus && row.focusable()
	textColor, side := gfx.Mix(l.Muted, l.Text, 0.75), gfx.Alpha(l.Muted, 1)
	if focused {
		textColor, side = gfx.Mix(l.Accent, l.Text, 0.25), gfx.Alpha(l.Text, 1)
	}
	if row.Warn && row.Value != "" {
		side = gfx.Alpha(l.Warning, 1)
	} else if row.Warn {
		textColor = gfx.Alpha(l.Warning, 1)
	}
	text := geom.R(r.X+rowPadding, r.Y, r.W-2*rowPadding, r.H)
	switch {
	case row.kind == heading:
		l.drawHeading(c, row.Label, text, m.layout.centered)
		return
	case row.kind == label && row.labelOnly():
		c.Text(row.Label, geom.V(r.Center().X, r.Y+3), l.paragraph(textColor, text.W))
		return
	case row.labelOnly() && (m.layout.centered || m.trailing(i)):
		c.Text(row.Label, r.Center(), l.body(textColor, gfx.Center, text.W))
		return
	}

	taken, fraction := controlRect(r).W, m.layout.rows[i].fraction
	switch row.kind {
	case toggle:
		taken = l.drawToggle(c, controlRect(r), fraction)
	case slider:
		l.drawSlider(c, row, r, fraction, side)
	case choice:
		l.drawChoice(c, row, controlRect(r), focused, side)
	case field:
		m.drawField(c, row, r, focused && m.editor.active)
	default:
		style := l.body(side, gfx.Right, max(taken, text.W-l.width(row.Label)-rowPadding))
		taken = style.Measure(row.Value).X
		c.Text(row.Value, geom.V(text.X+text.W, r.Center().Y), style)
	}
	text.W -= taken + rowGap
	if row.Thumbnail != nil {
		used := l.drawThumbnail(c, row.Thumbnail, r) + 5
		text.X, text.W = text.X+used, text.W-used
	}
	l.drawLabel(c, row, text, textColor)
}

// trailing reports whether row i is among the plain buttons that end a menu, such
// as Back, which stand apart from the rows above by being centred.
func (m *Menu) trailing(i int) bool {
	for ; i < len(m.Rows); i++ {
		if !m.Rows[i].labelOnly() {
			return false
		}
	}
	return true
}

func (l *painter) drawLabel(c *gfx.Canvas, row *Row, r geom.Rect, textColor color.NRGBA) {
	at := geom.V(r.X, r.Center().Y)
	if row.Detail != "" {
		style := l.body(l.Muted, gfx.Left, r.W)
		style.Size = l.TextSize * 0.78
		c.Text(row.Detail, at.Add(geom.V(0, l.TextSize*0.62)), style)
		at.Y -= l.TextSize * 0.5
	}
	c.Text(row.Label, at, l.body(textColor, gfx.Left, r.W))
}

func (l *painter) drawHeading(c *gfx.Canvas, text string, r geom.Rect, centered bool) {
	style := l.body(gfx.Alpha(l.Accent, 0.9), gfx.Left, r.W)
	style.Font, style.Size, style.Spacing = l.TitleFont, l.TextSize*0.78, 0.6
	at, width := geom.V(r.X, r.Y+r.H-l.TextSize*0.7), style.Measure(text).X
	rule := gfx.Alpha(l.Text, 0.12)
	if text == "" {
		c.Rect(geom.R(r.X, r.Center().Y, r.W, 0.75), rule)
		return
	}
	if centered {
		at.X += (r.W - width) / 2
		c.Rect(geom.R(r.X, at.Y, at.X-r.X-8, 0.75), rule)
	}
	c.Text(text, at, style)
	c.Rect(geom.R(at.X+width+8, at.Y, r.X+r.W-at.X-width-8, 0.75), rule)
}

// drawThumbnail fits a picture into a box at the left of a row, and returns the box's width.
func (l *painter) drawThumbnail(c *gfx.Canvas, img *gfx.Image, row geom.Rect) float64 {
	const margin = 5
	height := row.H - 2*margin
	frame := geom.R(row.X+margin+1, row.Y+margin, height*16/9, height)
	c.Rect(frame, l.Background)
	if size := img.Size(); size.X > 0 {
		c.Sprite(img, frame.Center(), gfx.Sprite{Centered: true, Scale: min(frame.W/size.X, frame.H/size.Y)})
	}
	c.StrokeRect(frame, 0.75, gfx.Alpha(l.Text, 0.2))
	return frame.W
}

// drawToggle draws a switch at the right of r, and returns its width.
func (l *painter) drawToggle(c *gfx.Canvas, r geom.Rect, on float64) float64 {
	h := l.TextSize * 8 / 7
	track := geom.R(r.X+r.W-h*1.875, r.Center().Y-h/2, h*1.875, h)
	c.RoundRect(track, l.Radius*h, gfx.Mix(gfx.Mix(l.Panel, l.Muted, 0.3), l.Accent, on))
	knob := geom.R(track.X+on*(track.W-h), track.Y, h, h).Inset(2)
	c.RoundRect(knob, l.Radius*h, gfx.Mix(l.Muted, gfx.Alpha(l.Background, 1), on))
	return track.W
}

func (l *painter) drawSlider(c *gfx.Canvas, row *Row, r geom.Rect, fraction float64, textColor color.NRGBA) {
	track := l.trackRect(r)
	c.RoundRect(track, l.Radius, gfx.Alpha(l.Muted, 0.3))
	track.W *= fraction
	c.RoundRect(track, l.Radius, l.Accent)
	knob := geom.Around(geom.V(track.X+track.W, track.Center().Y), geom.V(2*knobRadius, 2*knobRadius))
	c.RoundRect(knob, l.Radius*knobRadius, l.Text)

	at, style := geom.V(r.X+r.W-rowPadding, r.Center().Y), l.body(textColor, gfx.Right, 3*l.TextSize-knobRadius)
	if style.Size = l.small(); row.Value != "" {
		c.Text(row.Value, at, style)
		return
	}
	var buffer [32]byte
	c.TextBytes(row.appendNumber(buffer[:0]), at, style)
}

// appendNumber writes a slider's value with as many decimals as its step has.
func (r *Row) appendNumber(b []byte) []byte {
	if r.min >= 0 && r.max <= 1 {
		return append(strconv.AppendFloat(b, *r.number*100, 'f', 0, 64), '%')
	}
	decimals := 0
	for step := r.step; decimals < 3 && math.Abs(step-math.Round(step)) > 1e-6; step *= 10 {
		decimals++
	}
	return strconv.AppendFloat(b, *r.number, 'f', decimals, 64)
}

func (l *painter) drawChoice(c *gfx.Canvas, row *Row, r geom.Rect, focused bool, textColor color.NRGBA) {
	if i := *row.index; i >= 0 && i < len(row.options) {
		style := l.body(textColor, gfx.Center, r.W-24)
		if l.width(row.options[i]) > style.Width {
			style.Size = l.small()
		}
		c.Text(row.options[i], r.Center(), style)
	}
	arrow := gfx.Alpha(l.Muted, 0.6)
	if focused {
		arrow = gfx.Alpha(l.Accent, 1)
	}
	for _, side := range [...]float64{-1, 1} {
		tip := r.Center().Add(geom.V(side*(r.W/2-2), 0))
		c.Polyline([]geom.Vec{tip.Add(geom.V(-side*4, -4)), tip, tip.Add(geom.V(-side*4, 4))}, 1.5, arrow)
	}
}
