package main

import (
	"math"
	"slices"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

const undoAction input.Action = "undo"

// scene holds what the rules need not know: which marble is picked, and which is being animated.
type scene struct {
	before, now board // the animation goes from one to the other
	moves       []jump
	motion      loop.Timer
	jumping     *jump
	picked      *hole
}

func (s *scene) Reset(f *states.Frame, b *board) { s.animate(f, *b, nil) }

func (s *scene) Hear(f *states.Frame, e sim.Event) {
	if j, ok := sim.As[jump](e); ok {
		next := s.now
		next.play(j)
		next.MovedAt = e.Tick
		s.animate(f, next, &j)
	}
}

// animate runs on real time, since game time is only a count of the frames that were drawn.
func (s *scene) animate(f *states.Frame, to board, jumping *jump) {
	*s = scene{before: s.now, now: to, moves: to.moves(), jumping: jumping}
	if !f.UI.Theme.ReducedMotion && !f.Game.Held() { // game time is held during a load, which is shown with no animation
		s.motion = loop.After(f.Real, 350*time.Millisecond)
	}
}

func (s *scene) Update(f *states.Frame, _ loop.View[board]) {
	at, click := f.Input.Cursor.Pos, f.Input.Control(input.MouseLeft).Pressed()
	switch {
	case f.Input.Pressed(undoAction), click && undoButton.Contains(at):
		undo.Send(f, struct{}{})
	case click && menuButton.Contains(at):
		f.Signal(states.Pause)
	case click:
		s.click(f, holeAt(at))
	}
	if !s.motion.Done() {
		f.Redraw()
	}
}

func (s *scene) click(f *states.Frame, h *hole) {
	switch {
	case h != nil && s.reaches(*h):
		move.Send(f, jump{*s.picked, *h})
	case h != nil && *s.now.at(*h) != 0:
		s.picked = h
	default:
		s.picked = nil
	}
}

// reaches reports whether the picked marble can jump to h.
func (s *scene) reaches(h hole) bool {
	return s.picked != nil && slices.Contains(s.moves, jump{*s.picked, h})
}

func (s *scene) Draw(c *gfx.Canvas, f *states.Frame, _ loop.View[board]) {
	drawTable(c)
	if s.now.count() > 1 { // otherwise the win screen is drawn here
		drawCaption(c, s.now.count(), len(s.moves) == 0)
		drawButton(c, f, undoButton, "Undo", s.now.MovedAt > 0)
		drawButton(c, f, menuButton, "Menu", true)
	}

	p := s.motion.Tween(0, 1, loop.EaseInOut)
	pointed := holeAt(f.Input.Cursor.Pos)
	for h := range holes {
		was, is := *s.before.at(h), *s.now.at(h)
		if s.reaches(h) || s.picked == nil && is != 0 && pointed != nil && *pointed == h {
			c.StrokeCircle(h.centre(), radius+3, 1.5, gold)
		}
		switch {
		case s.jumping != nil && p < 1 && (h == s.jumping.From || h == s.jumping.To): // drawn last
		case s.picked != nil && *s.picked == h:
			c.Glow(h.centre(), 2.4*radius, gfx.Alpha(gold, 0.6))
			drawMarble(c, h.centre(), is, 1, 0.3)
		case is == was:
			drawMarble(c, h.centre(), is, 1, 0)
		case is != 0:
			drawMarble(c, h.centre(), is, p, 0)
		default:
			drawMarble(c, h.centre(), was, 1-p, 0)
		}
	}
	if j := s.jumping; j != nil && p < 1 {
		drawMarble(c, j.From.centre().Lerp(j.To.centre(), p), *s.now.at(j.To), 1, math.Sin(p*math.Pi))
	}
}

func (h hole) centre() geom.Vec {
	return middle.Add(geom.V(float64(h.X), float64(h.Y)).Scale(holeSpacing))
}

func holeAt(p geom.Vec) *hole {
	for h := range holes {
		if h.centre().Sub(p).Len() < holeSpacing/2 {
			return &h
		}
	}
	return nil
}
