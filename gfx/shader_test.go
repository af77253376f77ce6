package gfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

type none struct{}

func cpuShader[U any](run func(shader.Input, U) shader.Color) gfx.Shader[U] {
	return gfx.NewShader("test", run, "")
}

var (
	swapRedAndBlue = cpuShader(func(in shader.Input, _ none) shader.Color {
		c := in.Image(0).At(in.UV)
		return shader.Color{R: c.B, G: c.G, B: c.R, A: c.A}
	})
	dimmed = cpuShader(func(in shader.Input, u struct{ By float32 }) shader.Color { return in.Image(0).At(in.UV).Scale(u.By) })
)

func TestBlendsFollowTheirFormulas(t *testing.T) {
	for blend, want := range map[gfx.Blend]color.NRGBA{ // 200, 100, 0 at an alpha of 0.4, on 100, 200, 50
		gfx.Normal: {140, 160, 30, 255}, gfx.Add: {180, 240, 50, 255}, gfx.Multiply: {91, 151, 30, 255},
		gfx.Screen: {149, 209, 50, 255}, gfx.Erase: {60, 120, 30, 255},
	} {
		newScreen(t, 4, 4).shot(func(c *gfx.Canvas) {
			c.Clear(color.NRGBA{100, 200, 50, 255})
			c.SetBlend(blend)
			c.Rect(c.Bounds(), color.NRGBA{200, 100, 0, 102})
		}).want(1, 1, want)
	}
}

func TestFillAndRecolorKeepASpritesShape(t *testing.T) {
	s, pixels := newScreen(t, 4, 4), quarters(2)
	pixels.SetNRGBA(3, 3, color.NRGBA{})
	img := s.image(pixels)
	recolored := func(m gfx.ColorMatrix) picture {
		return s.shot(func(c *gfx.Canvas) { c.Recolor(m, sprite(img, gfx.Sprite{})) })
	}
	p := s.shot(sprite(img, gfx.Sprite{Fill: color.NRGBA{0, 0, 255, 51}}))
	p.want(0, 0, color.NRGBA{204, 0, 51, 255})
	p.want(3, 3, black)
	recolored(gfx.HueRotation(2*math.Pi/3)).want(0, 0, green)
	p = recolored(gfx.Saturation(0))
	p.want(3, 0, gfx.Hex(0xb6b6b6))
	p.want(3, 3, black)
}

func TestAShaderSeesOnlyItsOwnPartOfAnAtlas(t *testing.T) {
	s := newScreen(t, 8, 8)
	s.image(filled(9, 9, white))
	sheet := s.image(quarters(4))
	var sizes [3]shader.Vec2
	farAway := cpuShader(func(in shader.Input, _ none) shader.Color {
		sizes = [...]shader.Vec2{in.Image(0).Size(), in.Image(1).Size(), in.Image(2).Size()}
		return in.Image(0).At(shader.V(5, -5)).Add(in.Image(1).At(shader.V(-5, 5))).Add(in.Image(2).At(in.UV))
	})
	s.shot(func(c *gfx.Canvas) {
		farAway.WithImages(sheet.Sub(image.Rect(5, 0, 8, 4))).Draw(c, none{}, sprite(sheet, gfx.Sprite{Source: image.Rect(0, 4, 4, 8)}))
	}).want(1, 1, gfx.Hex(0x00ffff))
	if want := [...]shader.Vec2{{X: 4, Y: 4}, {X: 3, Y: 4}, {X: 1, Y: 1}}; sizes != want {
		t.Errorf("the sizes are %v, want %v", sizes, want)
	}
}

func TestPosIsInLogicalUnitsAndUVCrossesARectangle(t *testing.T) {
	s := newScreen(t, 10, 10)
	s.Resize(image.Pt(60, 40)) // four times the size, with a bar of 10 pixels on each side
	places := cpuShader(func(in shader.Input, _ none) shader.Color {
		return shader.Color{R: in.Pos.X / 10, G: in.Pos.Y / 10, B: in.UV.X, A: 1}
	})
	s.shot(func(c *gfx.Canvas) {
		c.Translate(geom.V(5, 0))
		places.Draw(c, none{}, func(c *gfx.Canvas) { c.Rect(geom.R(0, 0, 5, 10), nil) })
	}).want(34, 9, color.NRGBA{156, 61, 57, 255}) // 6.125, 2.375 and 4.5/20
}

func TestTheInnermostShaderCountsAndTheOuterComesBack(t *testing.T) {
	column := func(c *gfx.Canvas, x float64) { c.Rect(geom.R(x, 0, 1, 1), red) }
	p := newScreen(t, 5, 1).shot(func(c *gfx.Canvas) {
		dimmed.Draw(c, struct{ By float32 }{0.2}, func(c *gfx.Canvas) {
			column(c, 0)
			swapRedAndBlue.Draw(c, none{}, func(c *gfx.Canvas) { column(c, 1) })
			dimmed.Draw(c, struct{ By float32 }{0.4}, func(c *gfx.Canvas) { column(c, 2) })
			column(c, 3)
		})
		column(c, 4)
	})
	for x, want := range []uint32{0x330000, 0x0000ff, 0x660000, 0x330000, 0xff0000} {
		p.want(x, 0, gfx.Hex(want))
	}
}

func TestLargeUniformsThatDifferSplitABatch(t *testing.T) {
	type many struct {
		Red [gfx.VertexUniformWords + 1]float32
	}
	last := cpuShader(func(_ shader.Input, u many) shader.Color { return shader.Color{R: u.Red[gfx.VertexUniformWords], A: 1} })
	s := newScreen(t, 3, 1)
	p := s.shot(func(c *gfx.Canvas) {
		for x, level := range []float32{0.2, 0.2, 1} {
			var u many
			u.Red[gfx.VertexUniformWords] = level
			last.Draw(c, u, func(c *gfx.Canvas) { c.Rect(geom.R(float64(x), 0, 1, 1), nil) })
		}
	})
	p.want(1, 0, gfx.Hex(0x330000))
	p.want(2, 0, red)
	if calls := s.Stats().DrawCalls; calls != 2 {
		t.Errorf("%d draw calls, want 2", calls)
	}
}

func TestAFilterSeesWhatWouldHaveBeenDrawn(t *testing.T) {
	s := newScreen(t, 8, 8)
	scene := func(c *gfx.Canvas) {
		c.Rect(geom.R(0, 0, 2, 2), red)
		c.Clear(gfx.Alpha(green, 0.2))
	}
	p := s.shot(func(c *gfx.Canvas) {
		c.Translate(geom.V(4, 4))
		swapRedAndBlue.Filter(c, none{}, func(c *gfx.Canvas) { dimmed.Filter(c, struct{ By float32 }{0.5}, scene) })
	})
	p.want(5, 5, color.NRGBA{0, 26, 102, 255})
	p.want(1, 1, color.NRGBA{0, 26, 0, 255})

	s.backend.SkipFilters = true
	s.shot(func(c *gfx.Canvas) { swapRedAndBlue.Filter(c, none{}, scene) }).want(1, 1, color.NRGBA{204, 51, 0, 255})
	if skipped := s.Stats().SkippedFilters; skipped != 1 {
		t.Errorf("%d filters were skipped, want 1", skipped)
	}
}

func TestFiltersReuseTheirTargetsAndFreeThemWhenUnused(t *testing.T) {
	s := newScreen(t, 8, 8)
	filtered := func(c *gfx.Canvas) { swapRedAndBlue.Filter(c, none{}, func(c *gfx.Canvas) { c.Clear(red) }) }
	for _, between := range []func(){func() {}, s.ResetTargets, s.Reset} {
		s.frame(filtered)
		between()
		s.shot(filtered).want(1, 1, blue)
		if n := s.Stats().Textures; n != 1 {
			t.Errorf("%d textures, want 1", n)
		}
	}
	for range 200 {
		s.frame(func(*gfx.Canvas) {})
	}
	if n := s.Stats().Images; n != 0 {
		t.Errorf("%d images are left", n)
	}
}

func TestAMarginShowsWhenItsSpriteIsJustOutOfView(t *testing.T) {
	s := newScreen(t, 8, 8)
	img := s.image(filled(4, 4, red))
	for _, look := range []gfx.Sprite{{Scale: 2}, {Scale: 2, Transpose: true}} {
		s.shot(func(c *gfx.Canvas) {
			swapRedAndBlue.WithMargin(3).Draw(c, none{}, func(c *gfx.Canvas) { c.Sprite(img, geom.V(12, 0), look) })
		}).want(7, 1, blue)
	}
}

func TestAShaderEndsWhenItsCallbackPanics(t *testing.T) {
	newScreen(t, 1, 1).shot(func(c *gfx.Canvas) {
		defer func() {
			_ = recover()
			c.Rect(c.Bounds(), red)
		}()
		swapRedAndBlue.Draw(c, none{}, func(*gfx.Canvas) { panic("in the title") })
	}).want(0, 0, red)
}

func TestAShadersImageCanChangeOrBeFreedInALongBatch(t *testing.T) {
	s := newScreen(t, 3, 1)
	img := s.image(filled(1, 1, red))
	second := cpuShader(func(in shader.Input, _ none) shader.Color { return in.Image(1).At(in.UV) })
	p := s.shot(func(c *gfx.Canvas) {
		second.WithImages(img).Draw(c, none{}, func(c *gfx.Canvas) {
			for x, next := range []func(){func() { _ = img.SetPixels(filled(1, 1, green)) }, img.Free, func() {}} {
				for range 20000 {
					c.Rect(geom.R(float64(x), 0, 1, 1), nil)
				}
				next()
			}
		})
	})
	for x, want := range []color.NRGBA{red, green, black} {
		p.want(x, 0, want)
	}
}
