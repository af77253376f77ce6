package main

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/effects"
	"github.com/escapement/escapement/gfx/shader"
)

var pages = []struct {
	name string
	draw func(*gfx.Canvas, *art)
}{
	{"Flash", flash},
	{"Outline", outline},
	{"Palette", palette},
	{"Dissolve", dissolve},
	{"Blur", blur},
	{"Bloom", bloom},
	{"CRT", crt},
	{"Colour matrix", recolor},
	{"Multiply", multiply},
	{"A sprite's shader", sway},
	{"A filter", lamps},
}

// Page: Flash

func flash(c *gfx.Canvas, a *art) {
	a.night(c)
	effects.Flash{Amount: a.swing()}.Draw(c, a.hero)
}

// Page: Outline

func outline(c *gfx.Canvas, a *art) {
	a.night(c)
	effects.Outline{Width: 1, Color: gfx.Hex(0xffd040)}.Draw(c, a.hero)
}

// Page: Palette

func palette(c *gfx.Canvas, a *art) {
	a.night(c)
	effects.Palette{Table: a.colors, Row: int(2.99 * a.swing())}.Draw(c, a.hero)
}

// Page: Dissolve

func dissolve(c *gfx.Canvas, a *art) {
	a.night(c)
	effects.Dissolve{Amount: a.swing(), Edge: gfx.Hex(0xffa030)}.Draw(c, a.hero)
}

// Page: Blur

func blur(c *gfx.Canvas, a *art) {
	effects.Blur{Radius: 2 + 14*a.swing()}.Draw(c, a.scene)
}

// Page: Bloom

func bloom(c *gfx.Canvas, a *art) {
	effects.Bloom{Strength: 1.5 * a.swing()}.Draw(c, a.scene)
}

// Page: CRT

func crt(c *gfx.Canvas, a *art) {
	effects.CRT{Curve: 0.6}.Draw(c, a.scene)
}

// Page: Colour matrix

func recolor(c *gfx.Canvas, a *art) {
	c.Recolor(gfx.Saturation(0), a.night)
	c.Recolor(gfx.HueRotation(a.angle), a.hero)
}

// Page: Multiply

// A light in the dark needs no shader.
func multiply(c *gfx.Canvas, a *art) {
	a.scene(c)
	c.DrawTo(a.darkness, func(c *gfx.Canvas) {
		c.Clear(gfx.Hex(0x202038))
		c.Glow(geom.V(60+120*a.swing(), 150), 130, gfx.Hex(0xffe0b0))
	})
	c.SetBlend(gfx.Multiply)
	c.Sprite(a.darkness, geom.Vec{}, gfx.Sprite{})
}

// Page: A sprite's shader

//escapement:shader
func Wave(in shader.Input, u struct{ Angle float32 }) shader.Color {
	uv := in.UV
	uv.X += 0.1 * (1 - uv.Y) * shader.Sin(u.Angle+5*uv.Y)
	if !uv.Inside() {
		return shader.Color{}
	}
	return in.Image(0).At(uv)
}

func sway(c *gfx.Canvas, a *art) {
	a.night(c)
	WaveShader.WithMargin(2).Draw(c, WaveUniforms{Angle: float32(a.angle)}, a.hero)
}

// Page: A filter

type Lamp struct {
	At    shader.Vec2
	Color shader.Color
}

type Lamps struct {
	Count int32
	List  [16]Lamp
}

//escapement:shader
func Light(in shader.Input, u Lamps) shader.Color {
	light := shader.Color{R: 0.1, G: 0.1, B: 0.2}
	for i := range u.Count {
		near := shader.Smoothstep(130, 0, in.Pos.Sub(u.List[i].At).Len())
		light = light.Add(u.List[i].Color.Scale(1.5 * near))
	}
	light.A = 1
	return in.Image(0).At(in.UV).Mul(light)
}

func lamps(c *gfx.Canvas, a *art) {
	u := Lamps{Count: 3}
	for i, hex := range [...]uint32{0xff4020, 0x20ff60, 0x4060ff} {
		at := geom.V(120, 130).Add(geom.Polar(70, a.angle+2.1*float64(i)))
		u.List[i] = Lamp{shader.FromVec(at), shader.FromColor(gfx.Hex(hex))}
	}
	LightShader.Filter(c, u, a.scene)
}
