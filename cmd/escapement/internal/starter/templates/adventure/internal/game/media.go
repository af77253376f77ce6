package game

import (
	"strings"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
)

// drawSprite draws an animation of sprites.json. A number after the name is ignored, so "Purse 2" looks like "Purse".
func drawSprite(c *gfx.Canvas, f *states.Frame, name string, elapsed time.Duration, at geom.Vec, style gfx.Sprite) {
	style.Centered = true
	c.Animation(loader.Load[gfx.Sheet](f.Assets, "sprites.json").Get().Animation(kindOf(name)), elapsed, at, style)
}

func kindOf(name string) string { return strings.TrimRight(name, " 0123456789") }

// playSound plays a sound that Config has preloaded.
func playSound(f *states.Frame, path string) {
	f.Audio.Play(loader.Load[audio.Sound](f.Assets, path).Get(), audio.Options{})
}

func drawPanel(c *gfx.Canvas, f *states.Frame, box geom.Rect) {
	c.RoundRect(box, 4, f.UI.Theme.Panel)
	c.StrokeRoundRect(box, 4, 1, f.UI.Theme.Muted)
}
