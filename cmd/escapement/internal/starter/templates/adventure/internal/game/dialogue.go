package game

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/adventure/internal/rules"
)

// dialogue is the scene of the phase Dialogue: a box over the room. The rules turn its pages.
type dialogue struct{}

func newDialogue(*states.Frame) states.Scene[rules.World] { return dialogue{} }

func (dialogue) Policy() loop.Policy { return loop.Policy{Below: loop.Running} }

func (dialogue) Reset(*states.Frame, *rules.World)            {}
func (dialogue) Hear(*states.Frame, sim.Event)                {}
func (dialogue) Update(*states.Frame, loop.View[rules.World]) {}

func (dialogue) Draw(c *gfx.Canvas, f *states.Frame, v loop.View[rules.World]) {
	d := v.Cur.Dialogue
	shown := []rune(d.Speech.Lines[0])[:int(d.Letters.Float())]
	drawPanel(c, f, geom.R(20, 126, 280, 48))
	drawSprite(c, f, d.Speech.Who, v.Time, geom.V(44, 150), gfx.Sprite{Scale: 2})
	c.Text(kindOf(d.Speech.Who), geom.V(68, 131), gfx.TextStyle{Font: gfx.BoldFont(), Size: 9, Color: f.UI.Theme.Accent})
	c.Text(string(shown), geom.V(68, 144), gfx.TextStyle{Size: 9, Width: 224})
}
