package game

import (
	"image/color"
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// flapFrames is the number of frames in one wing beat. A moth's animation has that many for each direction.
const flapFrames = 4

var kindTags = [rules.Kinds]string{"dusk", "hawk", "luna", "emperor"}

// drawMoth draws a moth flying at the angle heading. If the sheet has only one direction it rotates the sprite, which is
// slower.
func drawMoth(c *gfx.Canvas, wings *gfx.Animation, at geom.Vec, heading float64, elapsed time.Duration) {
	headings := (wings.To - wings.From + 1) / flapFrames
	if headings == 0 {
		return
	}
	look := gfx.Sprite{Centered: true}
	if headings == 1 {
		look.Rotation = heading
	}
	turn := int((heading/(2*math.Pi)+1)*float64(headings)+0.5) % headings
	beat := int(elapsed/max(wings.Sheet.Frames[wings.From].Duration, 1)) % flapFrames
	c.Frame(wings.Sheet, wings.From+turn*flapFrames+beat, at, look)
}

// drawMoths draws the common (dusk) moths, and then the rare kinds on top.
func drawMoths(c *gfx.Canvas, sheet *gfx.Sheet, v view, light *lighting) {
	visible := c.Visible().Inset(-60)
	dark, lit := sheet.Animation("dusk"), sheet.Animation("dusk-lit")
	for _, rare := range [...]bool{false, true} {
		for e, m := range v.Cur.Moths.All() {
			at := m.Pos.Float()
			if (m.Kind != rules.Dusk) != rare || !visible.Contains(at) {
				continue
			}
			if before := v.Prev.Moths.Get(e); before != nil {
				at = before.Pos.Float().Lerp(at, v.Alpha)
			}
			wings := dark
			if rare {
				wings = sheet.Animation(kindTags[m.Kind])
				drawMothStatus(c, m, at)
			} else if light.at(at, v.Cur) > 0.15+float64(m.Whim&15)/40 {
				wings = lit
			}
			drawMoth(c, &wings, at, m.Vel.Float().Angle(), v.Time+time.Duration(m.Whim)*time.Millisecond)
		}
	}
}

// mothLight returns the light that a rare moth sheds on the ground.
func mothLight(m *rules.Moth) (reach float64, hue color.NRGBA) {
	switch {
	case m.Kind == rules.Emperor:
		return 120, kindColors[m.Kind]
	case m.Mood == rules.Aiming:
		return 90, kindColors[m.Kind]
	}
	return 50, kindColors[m.Kind]
}

// drawMothStatus shows a hawk moth's aim, the embers that a luna carries, and an emperor's lives.
func drawMothStatus(c *gfx.Canvas, m *rules.Moth, at geom.Vec) {
	hue := kindColors[m.Kind]
	switch {
	case m.Mood == rules.Aiming:
		const dots = 26
		aim, ready := m.Vel.Float().Unit(), 1-m.Timer.Div(rules.AimTime).Float()
		for i := range dots {
			along := float64(i+1) / dots
			c.Circle(at.Add(aim.Scale(along*rules.DartLength.Float())), 2+2.5*clamp01((ready-along)*8), gfx.Alpha(hue, 1-along/2))
		}
	case m.Kind == rules.Emperor:
		drawDots(c, at.Add(geom.V(0, -58)), rules.EmperorLives-int(m.Load), 4, hue)
	case m.Kind == rules.Luna:
		drawDots(c, at.Add(geom.V(0, -28)), int(m.Load), 3, gold)
	}
}

func drawDots(c *gfx.Canvas, middle geom.Vec, n int, r float64, hue color.NRGBA) {
	for i := range n {
		c.Circle(middle.Add(geom.V(float64(2*i+1-n)*r*1.6, 0)), r, hue)
	}
}
