package app

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
)

// debugOverlay is what F3 shows: where each frame's time goes. F4 to F10 work only while it is shown.
type debugOverlay struct {
	shown bool
	hold  hold
	drawn gfx.Stats // of the frame before, since this one is not over
	text  []byte
}

func (o *debugOverlay) handleKeys(a *app, in *input.Snapshot) {
	pressed := func(key input.Control) bool { return in.Control(key).Pressed() }
	switch {
	case pressed(input.F3):
		o.shown, a.stopwatch.frames, a.stopwatch.since = !o.shown, [len(a.stopwatch.frames)]frameTimes{}, a.Clock.Now()
		o.hold.keep(false)
	case !o.shown:
	case a.Game.Shared() && (pressed(input.F6) || pressed(input.F7) || pressed(input.F8) || pressed(input.F10)):
		top, _ := a.machine.Top()
		top.Toasts.Show(a.machine.Phrase("online.refused_action", ""))
	case pressed(input.F4):
		modes := loop.Modes()
		if _, online := a.machine.Online(); online {
			modes = modes[slices.Index(modes, loop.Interpolate):]
		}
		a.Loop = modes[(slices.Index(modes, cmp.Or(a.Loop, a.machine.Policy().Mode))+1)%len(modes)]
	case pressed(input.F6):
		a.Game.SetSpeed(a.Game.Speed() / 2)
	case pressed(input.F7):
		a.Game.SetSpeed(a.Game.Speed() * 2)
	case pressed(input.F8):
		wanted := o.hold.release == nil
		o.hold.take(&a.Game, wanted)
		o.hold.keep(wanted)
	case pressed(input.F10):
		o.hold.take(&a.Game, true)
		a.machine.Step()
	}
}

// The overlay is laid out for a screen whose shorter side is 360.
const (
	overlayWidth = 180
	graphHeight  = 44
	graphSpan    = time.Second / 30
	lineHeight   = 9
)

func stepColor(p frameStep) color.NRGBA {
	return gfx.Hex([stepCount]uint32{0x39404f, 0xe8d44d, 0xb583f0, 0x5fd08a, 0x56a8f5, 0xf07868}[p])
}

func (o *debugOverlay) draw(a *app, c *gfx.Canvas) {
	if !o.shown {
		return
	}
	c.Reset()
	c.Scale(min(c.Size().X, c.Size().Y) / 360)
	c.Translate(geom.V(8, 8))
	session, online := a.machine.Online()
	height := graphHeight + 8*lineHeight + 12.0
	if online {
		height += lineHeight
	}
	c.RoundRect(geom.R(-4, -4, overlayWidth+8, height), 3, gfx.Alpha(color.Black, 0.8))
	o.drawGraph(c, &a.stopwatch)
	c.Translate(geom.V(0, graphHeight+3))
	o.drawMeans(c, &a.stopwatch)

	o.add(a.state).add("   ").add(a.machine.Policy().Mode.String()).add("   speed ").number(a.Game.Rate(), -1).line(c)
	o.add("tick ").number(float64(a.machine.Progress(false).Tick), 0).add("   this frame ").count(a.machine.FrameTicks().Ticks)
	o.add("   dropped ").number(a.dropped.Seconds(), 2).add(" s").line(c)
	o.add("draw calls ").count(o.drawn.DrawCalls).add("   voices ").count(a.Mixer.Stats().Voices)
	o.add("   loading ").count(a.Loader.Stats().Queued).line(c)
	o.add("textures ").count(o.drawn.Textures).add(", ").number(float64(o.drawn.TextureBytes)/(1<<20), 1).add(" MiB").line(c)
	if online {
		o.add("round trip ").count(int(session.RoundTrip.Milliseconds())).add(" ms   loss ").number(100*session.Loss, 0)
		o.add("%   delay ").count(session.Delay).add("   rollback ").count(session.Depth).line(c)
	}
	c.SetAlpha(0.6)
	o.add("F4 loop   F6 slower   F7 faster   F8 hold   F10 step").line(c)
}

// drawGraph draws a column for each frame, with the wait on top, and a line at 60 a second.
func (o *debugOverlay) drawGraph(c *gfx.Canvas, w *stopwatch) {
	for ago := 1; ago < len(w.frames); ago++ {
		floor := float64(graphHeight)
		for i := range stepCount {
			p := (i + 1) % stepCount
			if height := min(graphHeight*float64(w.back(ago)[p])/float64(graphSpan), floor); height > 0.1 {
				floor -= height
				c.Rect(geom.R(float64(overlayWidth-ago), floor, 1, height), stepColor(p))
			}
		}
	}
	c.Rect(geom.R(0, graphHeight/2, overlayWidth, 0.5), gfx.Alpha(color.White, 0.4))
}

// drawMeans draws the graph's legend, with each step's mean time over the last 30 frames.
func (o *debugOverlay) drawMeans(c *gfx.Canvas, w *stopwatch) {
	const frames = 30
	var whole float64
	for p := range stepCount {
		var mean float64
		for ago := 1; ago <= frames; ago++ {
			mean += w.back(ago)[p].Seconds() * 1000 / frames
		}
		at := geom.V(float64(p%3)*overlayWidth/3, float64(p/3)*lineHeight)
		c.Rect(geom.R(at.X, at.Y+2, 4, 4), stepColor(p))
		o.add(p.String()).add(" ").number(mean, 2).write(c, at.Add(geom.V(6, 0)))
		whole += mean
	}
	c.Translate(geom.V(0, 2*lineHeight))
	o.add("frame ").number(whole, 2).add(" ms   ").number(1000/max(whole, 0.01), 0).add(" a second").line(c)
}

func (o *debugOverlay) add(s string) *debugOverlay {
	o.text = append(o.text, s...)
	return o
}

func (o *debugOverlay) number(n float64, decimals int) *debugOverlay {
	o.text = strconv.AppendFloat(o.text, n, 'f', decimals, 32)
	return o
}

func (o *debugOverlay) count(n int) *debugOverlay { return o.number(float64(n), 0) }

func (o *debugOverlay) write(c *gfx.Canvas, at geom.Vec) {
	c.TextBytes(o.text, at, gfx.TextStyle{Size: 7})
	o.text = o.text[:0]
}

func (o *debugOverlay) line(c *gfx.Canvas) {
	o.write(c, geom.Vec{})
	c.Translate(geom.V(0, lineHeight))
}
