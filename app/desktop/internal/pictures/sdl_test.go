//go:build !js

package pictures_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/app/desktop/internal/render"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
	"github.com/escapement/escapement/internal/backend/raster"
)

type drawing = func(*gfx.Canvas, *fixture)

// compareSDL draws each scene with SDL and with the pure-Go backend, and allows a difference of so many levels.
func compareSDL(t *testing.T, levels int, scenes map[string]drawing) {
	for renderer, open := range map[string]func(testing.TB) *sdl.Renderer{"software": sdlSoftware, "opengl": sdlOpenGL} {
		t.Run(renderer, func(t *testing.T) {
			got, want := newFixture(t, render.New(open(t))), newFixture(t, raster.New())
			for name, scene := range scenes {
				if wrong, worst := differences(got.shot(t, scene), want.shot(t, scene), levels); wrong > 0 {
					t.Errorf("%s: %d channels differ, by up to %d", name, wrong, worst)
				}
			}
		})
	}
}

// SDL's software renderer rounds down after each multiplication, of which a blend has up to four.
const blendRounding = 4

func TestEveryBlendOfEverySourceOnEverySurface(t *testing.T) {
	layer := func(background color.Color, blend gfx.Blend) drawing {
		return func(c *gfx.Canvas, s *fixture) {
			c.DrawTo(s.target, func(c *gfx.Canvas) {
				c.Clear(background)
				c.SetBlend(blend)
				c.Rect(geom.R(4, 4, 9, 9), gfx.Hex(0x804000))
			})
			c.Sprite(s.target, geom.V(3, 3), gfx.Sprite{Scale: 2})
		}
	}
	sources := map[string]drawing{
		"rectangle": func(c *gfx.Canvas, _ *fixture) { c.Rect(geom.R(5, 5, 30, 30), amber) },
		"circle":    func(c *gfx.Canvas, _ *fixture) { c.Circle(geom.V(20, 20), 8, gfx.Alpha(amber, 0.6)) },
		"sprite": func(c *gfx.Canvas, s *fixture) {
			c.Sprite(s.checks, geom.V(4, 4), gfx.Sprite{Scale: 3, Fade: 0.3})
		},
		"opaque target":    layer(gfx.Hex(0x406080), gfx.Normal),
		"target with hole": layer(gfx.Hex(0x406080), gfx.Erase),
		"clear target":     layer(gfx.Alpha(amber, 0.4), gfx.Normal),
		"target of light":  layer(color.Transparent, gfx.Add),
	}
	scenes := map[string]drawing{}
	for name, source := range sources {
		for blend := range gfx.Erase + 1 {
			scenes[fmt.Sprint(name, " with blend ", blend)] = func(c *gfx.Canvas, s *fixture) {
				c.SetBlend(blend)
				source(c, s)
			}
		}
	}
	compareSDL(t, blendRounding, scenes)
}

func TestShadersRunOnTheCPU(t *testing.T) {
	// It changes only from one pixel of a sprite to the next, since that is how often it is run.
	bands := gfx.NewShader("bands", func(in shader.Input, u struct{ Width float32 }) shader.Color {
		return in.Image(0).At(in.UV).Mix(in.Image(1).At(in.UV), shader.Floor(2*shader.Fract((in.Pos.X-2)/u.Width)))
	}, "")
	sprites := func(c *gfx.Canvas, s *fixture, fill color.NRGBA) {
		for i, options := range []gfx.Sprite{{}, {FlipX: true, Tint: amber}, {Transpose: true}, {Rotation: math.Pi, Fade: 0.5}, {Additive: true}} {
			options.Centered, options.Scale, options.Fill = true, 2, fill
			c.Sprite(s.checks, geom.V(float64(10+16*i), 10), options)
		}
		c.Sprite(s.checks, geom.V(2, 30), gfx.Sprite{Scale: 0.5, Fill: fill})
	}
	compareSDL(t, blendRounding, map[string]drawing{
		"fill": func(c *gfx.Canvas, s *fixture) { sprites(c, s, color.NRGBA{255, 0, 0, 128}) },
		"recolor": func(c *gfx.Canvas, s *fixture) {
			c.Recolor(gfx.HueRotation(2), func(c *gfx.Canvas) {
				sprites(c, s, color.NRGBA{})
				c.Circle(geom.V(60, 52), 22, gfx.Alpha(amber, 0.5))
				c.VerticalGradient(geom.R(10, 40, 20, 20), amber, color.Black)
				c.Text("Déjà vu", geom.V(5, 70), gfx.TextStyle{Size: 8, Color: amber})
			})
		},
		"position and images": func(c *gfx.Canvas, s *fixture) {
			bands.WithImages(s.checks.Sub(image.Rect(4, 0, 8, 4))).WithMargin(1).Draw(c, struct{ Width float32 }{8}, func(c *gfx.Canvas) {
				sprites(c, s, color.NRGBA{})
				c.Rect(geom.R(10, 50, 64, 16), amber)
			})
		},
	})
}

func TestAClipNeitherMovesASpriteNorShowsItsNeighbours(t *testing.T) {
	random, scenes := rand.New(rand.NewPCG(1, 2)), map[string]drawing{}
	half := func(n int) float64 { return float64(random.IntN(2*n)) / 2 }
	for range 400 {
		clip := geom.R(20+half(8), 20+half(8), 0.5+half(16), 0.5+half(16))
		at := geom.V(16+half(8), 16+half(8))
		if random.IntN(2) == 0 { // at the edge of the window
			clip.X, at.X = clip.X-24, at.X-24
		}
		options := gfx.Sprite{Source: image.Rect(1, 1, 7, 7), Scale: 0.5 + half(4), FlipX: random.IntN(2) == 0, FlipY: random.IntN(2) == 0}
		scenes[fmt.Sprint(clip, at, options)] = func(c *gfx.Canvas, s *fixture) {
			c.Clip(clip)
			c.Sprite(s.checks, at, options)
		}
	}
	compareSDL(t, 0, scenes)
}

func BenchmarkFilledSprite(b *testing.B) {
	s := newFixture(b, render.New(sdlSoftware(b)))
	b.ReportAllocs()
	for b.Loop() {
		s.draw(b, func(c *gfx.Canvas, s *fixture) {
			c.Sprite(s.smooth, geom.Vec{}, gfx.Sprite{Source: image.Rect(0, 0, 32, 32), Fill: amber})
		})
	}
}

func BenchmarkTranslucentTarget(b *testing.B) {
	for _, name := range []string{"still", "changing", "light"} {
		b.Run(name, func(b *testing.B) {
			s := newFixture(b, render.New(sdlSoftware(b)))
			layer := must(s.NewTarget(image.Pt(side/2, side/2), gfx.ImageOptions{Filter: gfx.Nearest}))
			paint := func(c *gfx.Canvas) {
				c.Clear(color.Transparent)
				if name == "light" {
					c.SetBlend(gfx.Add)
				}
				c.Circle(geom.V(side/4, side/4), side/5, gfx.Alpha(amber, 0.5))
			}
			s.DrawTo(layer, paint)
			for b.Loop() {
				s.draw(b, func(c *gfx.Canvas, _ *fixture) {
					if name == "changing" {
						c.DrawTo(layer, paint)
					}
					c.Sprite(layer, geom.Vec{}, gfx.Sprite{})
				})
			}
		})
	}
}

func BenchmarkRecoloredScribble(b *testing.B) {
	s := newFixture(b, render.New(sdlSoftware(b)))
	for b.Loop() {
		s.draw(b, func(c *gfx.Canvas, _ *fixture) {
			c.Recolor(gfx.Saturation(0), func(c *gfx.Canvas) {
				c.StrokePolygon([]geom.Vec{{X: 5, Y: 5}, {X: 80, Y: 70}, {X: 80, Y: 9}, {X: 9, Y: 80}}, 2, amber)
			})
		})
	}
}
