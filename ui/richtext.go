package ui

import (
	"cmp"
	"image/color"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
)

// tagNames is what the tags of markup refer to. A context keeps one, so that making a style allocates nothing.
type tagNames struct {
	ctx     *Context
	colors  map[string]color.Color
	keyName func(action string) string
}

// RichStyle returns a style for markup as widgets draw it: [key=…] shows the player's control, and the colours accent, warning
// and muted are the theme's. The font and the language are the context's, unless plain has its own.
// The context keeps Colors, so clone it to add to it.
func (c *Context) RichStyle(plain gfx.TextStyle) gfx.RichStyle {
	if c.tags == nil || c.tags.ctx != c { // a copy of a context has its own keys and theme
		c.tags = &tagNames{ctx: c, colors: map[string]color.Color{}, keyName: c.keyName}
	}
	theme, colors := c.Theme.WithDefaults(), c.tags.colors
	colors["accent"], colors["warning"], colors["muted"] = theme.Accent, theme.Warning, theme.Muted
	plain.Font, plain.Language = cmp.Or(plain.Font, theme.Font), cmp.Or(plain.Language, c.Language)
	return gfx.RichStyle{TextStyle: plain, Colors: colors, KeyName: c.tags.keyName}
}

func (c *Context) keyName(action string) string {
	if c.Keys == nil {
		return ""
	}
	return c.Keys.KeyName(input.Action(action))
}
