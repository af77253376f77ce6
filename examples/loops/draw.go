package main

import (
	"image/color"
	"math"
	"strconv"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

var (
	night, card, trackColor = gfx.Hex(0x0d111c), gfx.Hex(0x182032), gfx.Hex(0x0f1522)
	textColor, muted        = gfx.Hex(0xe8edf7), gfx.Hex(0x8f9cb8)
	gold, violet            = gfx.Hex(0xffc857), gfx.Hex(0xb18cff)
	good, bad               = gfx.Hex(0x7fdca4), gfx.Hex(0xff7b72)
)

var verdicts = map[loop.Mode]struct{ strength, flaw string }{
	loop.Simple:              {"Nothing to blend", "Slow frames slow the game"},
	loop.Variable:            {"On time, one step a frame", "Long steps miss the wall"},
	loop.Interpolate:         {"Smooth and repeatable", "One tick late"},
	loop.Partial:             {"Smooth, with no delay", "An extra step in each frame"},
	loop.ThreadedInterpolate: {"Ticks never hold up a frame", "Late by a tick and its cost"},
	loop.ThreadedPartial:     {"No delay, even under load", "A long guess can be wrong"},
}

const legend = "Dots are the frames that a loop drew. No loop draws the ball between the two portals on its way back. " +
	"The charts show how far behind the picture is. Load is the cost of one tick; a partial step costs a quarter of it."

func (s *screen) Draw(c *gfx.Canvas, f *states.Frame) {
	c.Clear(night)
	c.Text("One step function, six loops", geom.V(16, 14), gfx.TextStyle{Font: gfx.BoldFont(), Size: 22, Color: textColor})
	c.Text("The ring is where the ball should be now.", geom.V(344, 22), gfx.TextStyle{Size: 12, Color: muted})
	for i, l := range s.lanes {
		c.Push()
		c.Translate(geom.V(16, 52+80*float64(i)))
		s.drawLane(c, l)
		c.Pop()
	}
	s.menu.Draw(c, f.UI)
	c.Text(legend, geom.V(732, 526), gfx.TextStyle{Size: 11, Color: muted, Width: 208, LineHeight: 1.2, VAlign: gfx.Bottom})
	if e := experiments[s.experiment]; e.values == s.values {
		c.Text(e.watch, geom.V(732, 256), gfx.TextStyle{Size: 13, Color: textColor, Width: 208, LineHeight: 1.2})
	}
}

func (s *screen) drawLane(c *gfx.Canvas, l *lane) {
	verdict := verdicts[l.policy.Mode]
	c.RoundRect(geom.R(0, 0, 700, 74), 8, card)
	c.Text(l.policy.Mode.String(), geom.V(12, 8), gfx.TextStyle{Font: gfx.BoldFont(), Size: 14, Color: textColor})
	c.Text(verdict.strength, geom.V(190, 10), gfx.TextStyle{Size: 12, Color: good})
	c.Text(verdict.flaw, geom.V(360, 10), gfx.TextStyle{Size: 12, Color: bad})

	fps, late := l.recentStats()
	s.drawNumber(c, geom.V(548, 10), math.Round(fps), " fps", textColor)
	s.drawNumber(c, geom.V(604, 10), math.Round(late.Seconds()*1000), " ms late", textColor)
	drawDelay(c, l.history, geom.R(544, 32, 144, 34))

	c.Translate(geom.V(25, 49))
	drawTrack(c)
	if n := l.escapes(); n > 0 && l.latest().ball < wall.Float() {
		s.drawNumber(c, geom.V(wall.Float()+12, -7), float64(n), " through", bad)
	}
	drawBall(c, l)
}

func (s *screen) drawNumber(c *gfx.Canvas, at geom.Vec, n float64, unit string, col color.NRGBA) {
	s.text = append(strconv.AppendInt(s.text[:0], int64(n), 10), unit...)
	c.TextBytes(s.text, at, gfx.TextStyle{Size: 12, Color: col})
}

func drawTrack(c *gfx.Canvas) {
	c.RoundRect(geom.R(-13, -17, trackEnd.Float()+30, 34), 6, trackColor)
	in, out := geom.V(portalIn.Float(), 0), geom.V(portalOut.Float(), 0)
	c.Line(in.Add(geom.V(0, -14)), out.Add(geom.V(0, -14)), 1, gfx.Alpha(violet, 0.4))
	for _, portal := range [...]geom.Vec{in, out} {
		c.Glow(portal, 26, gfx.Alpha(violet, 0.45))
		c.StrokeRoundRect(geom.Around(portal, geom.V(12, 30)), 6, 2, violet)
	}
	c.Rect(geom.Around(geom.V(wall.Float(), 0), geom.V(2*(reach-radius).Float(), 34)), textColor)
}

// drawBall leaves a dot wherever the lane has lately drawn the ball: even dots are smooth motion.
func drawBall(c *gfx.Canvas, l *lane) {
	const trail = 400 * time.Millisecond
	now := l.latest()
	col := gold
	if now.ball > wall.Float() {
		col = bad
	}
	for _, s := range l.history {
		if age := now.at - s.at; s.fresh && age < trail {
			c.Circle(geom.V(s.ball, 0), 2.2, gfx.Alpha(col, 1-float64(age)/float64(trail)))
		}
	}
	c.Glow(geom.V(now.ball, 0), 28, gfx.Alpha(col, 0.4))
	c.Circle(geom.V(now.ball, 0), radius.Float(), col)
	c.StrokeCircle(geom.V(ideal(now.at).Float(), 0), radius.Float()+3, 1.2, textColor)
}

// drawDelay charts how far behind the picture has been. It is red off the scale.
func drawDelay(c *gfx.Canvas, history []sample, area geom.Rect) {
	const scale = 150 * time.Millisecond
	c.RoundRect(area, 6, trackColor)
	area = area.Inset(4)
	now := history[len(history)-1].at
	for i, s := range history[1:] {
		x := func(s sample) float64 { return area.Max().X - area.W*float64(now-s.at)/float64(historyLength) }
		left := x(history[i])
		height := 1 + (area.H-1)*float64(min(max(s.late, 0), scale))/float64(scale)
		col := muted
		if s.late > scale {
			col = bad
		}
		c.Rect(geom.R(left, area.Max().Y-height, x(s)-left, height), col)
	}
}
