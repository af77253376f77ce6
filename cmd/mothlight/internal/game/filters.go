package game

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/gfx"
	stock "github.com/escapement/escapement/gfx/effects"
	"github.com/escapement/escapement/gfx/shader"
	"github.com/escapement/escapement/states"
)

var filtersOption = states.Choice{
	Key: "game.filters", Label: "filters.title",
	Values: []string{"auto", "on", "off"}, Labels: []string{"filters.auto", "filters.on", "filters.off"},
}

func wantsFilters(f *states.Frame) bool {
	choice := filtersOption.Get(f.Store.Settings())
	return choice == "on" || choice == "auto" && f.Graphics.ShaderSpeed() == gfx.Accelerated
}

// drawWithLook calls draw, makes its lights glow, and shows focus and a rewind.
func (s *scene) drawWithLook(c *gfx.Canvas, f *states.Frame, draw func(*gfx.Canvas)) {
	glowing := func(c *gfx.Canvas) { stock.Bloom{Strength: 0.55, Threshold: 0.75, Radius: 14}.Draw(c, draw) }
	u := bentTimeUniforms{Focus: float32(s.light.focus), Rewind: float32(s.effects.rewindFlash)}
	if !f.UI.Theme.ReducedMotion {
		u.Tearing = u.Rewind
	}
	switch {
	case !wantsFilters(f):
		draw(c)
	case u.Focus < 0.01 && u.Rewind == 0:
		glowing(c)
	default:
		bentTimeShader.Filter(c, u, glowing)
	}
}

// Each of these goes from 0 to 1.
type bentTimeUniforms struct{ Focus, Rewind, Tearing float32 }

// bentTime smears the edges of the picture towards its middle for focus. For a rewind it pales the picture, and tears it as a tape does.
//
//escapement:shader
func bentTime(in shader.Input, u bentTimeUniforms) shader.Color {
	const samples = 6
	uv := in.UV
	uv.X += 0.05 * u.Tearing * u.Tearing * (shader.Noise(shader.V(8*u.Rewind, 40*uv.Y)) - 0.5)
	toMiddle := shader.V(0.5, 0.5).Sub(uv)
	smear := 0.04 * u.Focus * shader.Smoothstep(0.2, 0.7, toMiddle.Len())
	var c shader.Color
	for i := range samples {
		c = c.Add(in.Image(0).At(uv.Add(toMiddle.Scale(smear * float32(i) / samples))).Scale(1.0 / samples))
	}
	pale := shader.Color{R: 0.95 * c.Luma(), G: 1.2 * c.Luma(), B: 1.45 * c.Luma(), A: c.A}
	return c.Mix(pale, max(0.85*u.Rewind, 12*smear))
}

// pond makes a garden's water ripple.
type pond struct {
	garden *gfx.TileMap
	// water has a pixel for each cell of the garden, which is opaque where it is wet. It is nil for a dry garden.
	water *gfx.Image
}

// follow finds the water when the garden changes: it is the walls that cast no shade.
func (p *pond) follow(d *gfx.Device, garden *gfx.TileMap) {
	if garden == p.garden {
		return
	}
	p.water.Free()
	*p = pond{garden: garden}
	if garden == nil || garden.Layer("walls") == nil || garden.Layer("shade") == nil {
		return
	}
	cells, wet := image.NewAlpha(image.Rect(0, 0, garden.Width, garden.Height)), false
	for cell := range garden.Layer("walls").Cells(cells.Rect) {
		if garden.Layer("shade").At(cell.X, cell.Y) == 0 {
			cells.Set(cell.X, cell.Y, color.Opaque)
			wet = true
		}
	}
	if wet {
		p.water, _ = d.NewImage(cells, gfx.ImageOptions{}) // without it, the water is still
	}
}

// draw calls draw, and ripples what that draws on the water. The canvas has the world's camera.
func (p *pond) draw(c *gfx.Canvas, f *states.Frame, v view, draw func(*gfx.Canvas)) {
	if p.water == nil || !wantsFilters(f) || f.UI.Theme.ReducedMotion {
		draw(c)
		return
	}
	visible := c.Visible()
	rippleShader.WithImages(p.water).Filter(c, rippleUniforms{
		Corner: shader.FromVec(visible.Min()), View: shader.FromVec(visible.Size()), Garden: shader.FromVec(gardenSize(v)),
		Angle: float32(math.Mod(v.Time.Seconds(), 2*math.Pi)),
	}, draw)
}

type rippleUniforms struct {
	Corner, View, Garden shader.Vec2 // the screen's top left corner and its size, and the garden's size, in world units
	Angle                float32
}

//escapement:shader
func ripple(in shader.Input, u rippleUniforms) shader.Color {
	at := u.Corner.Add(in.UV.Mul(u.View))
	wet := shader.Smoothstep(0.6, 0.95, in.Image(1).At(at.Div(u.Garden)).A)
	swell := shader.Sin(0.11*at.Y + 2*u.Angle + 6*shader.Noise(at.Scale(1.0/90)))
	shift := shader.V(3*swell, 1.5*shader.Sin(0.05*at.X-u.Angle)).Scale(wet)
	glint := 1 + 0.3*wet*swell
	return in.Image(0).At(in.UV.Add(shift.Div(u.View))).Mul(shader.Color{R: glint, G: glint, B: glint, A: 1})
}
