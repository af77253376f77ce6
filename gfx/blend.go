package gfx

// Blend says how a colour s meets the colour d that is below it. In the formulas, both are multiplied by their alpha.
type Blend uint8

// The blends.
const (
	// Normal covers: s + d(1 - s.A).
	Normal Blend = iota
	// Add adds light: s + d. It keeps d's alpha.
	Add
	// Multiply darkens, as a shadow or a map of light does: sd + d(1 - s.A). It keeps d's alpha.
	Multiply
	// Screen brightens, but never past white: s + d(1 - s).
	Screen
	// Erase cuts a hole in a target: d(1 - s.A).
	Erase
)

// SetBlend sets how later drawing meets what is below it. [Sprite.Additive] overrides it.
func (c *Canvas) SetBlend(blend Blend) {
	s := c.settings
	if s.blend, s.additive = blend, blend == Add; s.additive {
		s.blend = Normal
	}
	c.applySettings(s)
}

// SetAdditive is SetBlend with Add or Normal.
//
// Deprecated: Use [Canvas.SetBlend].
func (c *Canvas) SetAdditive(on bool) {
	if on {
		c.SetBlend(Add)
	} else {
		c.SetBlend(Normal)
	}
}
