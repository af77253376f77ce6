package game

import (
	"fmt"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// gameOver is the screen at the end of a game: the dawn picture after a win, or an overlay on the garden after a loss.
type gameOver struct {
	result rules.Result
	// rank is the place among the best scores, from 1, or 0 for none.
	rank       int
	dawn       backdrop
	menu       ui.Menu
	inputDelay loop.Timer
}

func newGameOver() states.State { return new(gameOver) }

func (g *gameOver) Policy() loop.Policy {
	if g.result.Won {
		return loop.Policy{Redraw: loop.OnDemand}
	}
	return loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen}
}

func (g *gameOver) Enter(f *states.Frame) error {
	f.Hold()
	g.result, _ = rules.Ended.Open(f.Arrival)
	g.rank = recordScore(f, g.result)
	g.inputDelay = loop.After(f.Real, ignoreInputFor)
	jingle, first := "lose", ui.Button("Try again").WithID(string(states.Play))
	if g.result.Won {
		jingle, first = "win", ui.Button("Continue").WithID(string(daybreak))
		g.dawn = newBackdrop(f, dawnPicture)
	}
	f.Audio.StopMusic(time.Second)
	f.Audio.Play(sound(f.Assets, jingle).Get(), audio.Options{Bus: audio.UI})
	g.menu = ui.Menu{
		Bare: true, Area: geom.Around(geom.V(g.textCenterX(), 300), geom.V(220, 110)), Width: 170,
		Rows: []ui.Row{first, ui.Button("Main menu").WithID(string(states.Home))},
	}
	return nil
}

// textCenterX returns the middle of the text. After a win that is on the left, so as not to cover the picture.
func (g *gameOver) textCenterX() float64 {
	if g.result.Won {
		return 180
	}
	return 320
}

func (g *gameOver) Update(f *states.Frame) error {
	if g.result.Won {
		g.dawn.update(f)
	}
	if !g.inputDelay.Done() {
		g.menu.Animate(f.UI)
	} else if id := g.menu.Update(f.UI); id != ui.Cancelled {
		f.Signal(sim.Signal(id))
	}
	return nil
}

func (g *gameOver) Draw(c *gfx.Canvas, f *states.Frame) {
	r, x := g.result, g.textCenterX()
	title, line := "The dark closes in", stageStyles[r.Stage].name+" has taken your light."
	if r.Won {
		title, line = "Dawn", "Every lamp is lit, and the moths have gone to sleep."
		g.dawn.draw(c)
	} else {
		c.Rect(c.Bounds(), gfx.Alpha(ink, 0.6))
	}
	c.Text(title, geom.V(x, 44), heading(f, 28, cream))
	drawDivider(c, geom.V(x, 64), 130)
	c.Text(line, geom.V(x, 77), caption(10, cream))

	box := geom.R(x-105, 98, 210, 156)
	c.RoundRect(box, 10, gfx.Alpha(slate, 0.9))
	c.TextBytes(appendScore(nil, r.Score), geom.V(x, box.Y+26), heading(f, 26, gold))
	c.Text(g.rankText(), geom.V(x, box.Y+50), heading(f, 10, cream))
	for i, row := range [...][2]string{
		{"Lamps lit", fmt.Sprint(r.Lamps)},
		{"Moths burnt", string(appendScore(nil, r.Burned))},
		{"Greatest flare", fmt.Sprint("×", r.Chain)},
		{"Time", string(appendClock(nil, r.Time.Floor()))},
	} {
		y := box.Y + 70 + 19*float64(i)
		c.Text(row[0], geom.V(box.X+22, y), gfx.TextStyle{Size: 11, Color: mist})
		c.Text(row[1], geom.V(box.Max().X-22, y), gfx.TextStyle{Size: 11, Color: cream, Align: gfx.Right})
	}
	g.menu.Draw(c, f.UI)
}

func (g *gameOver) rankText() string {
	switch {
	case g.result.Practice:
		return "Practice"
	case g.rank == 1:
		return "Your best score"
	case g.rank > 1:
		return fmt.Sprintf("Number %d of your best", g.rank)
	}
	return "Points"
}
