//go:build !js

package pictures_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/escapement/escapement/app/desktop/internal/sdlgl"
	"github.com/escapement/escapement/app/desktop/internal/sdlgl/sdlgltest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
	"github.com/escapement/escapement/internal/backend/opengl"
)

func onEachVersion(t *testing.T, test func(*testing.T, *sdlgl.Context, *fixture)) {
	for _, version := range []opengl.Version{opengl.Core33, opengl.ES30} {
		t.Run(string(version), func(t *testing.T) {
			context := sdlgltest.Open(t, version, image.Pt(side, side))
			test(t, context, newFixture(t, context.Backend))
		})
	}
}

func near(got, want color.NRGBA) bool {
	pixel := func(c color.NRGBA) *image.NRGBA { return &image.NRGBA{Pix: []byte{c.R, c.G, c.B, c.A}} }
	wrong, _ := differences(pixel(got), pixel(want), 2)
	return wrong == 0
}

// shrunk returns the colour of an image of 64 by 64 when it is drawn on black at an eighth of its size.
func shrunk(t *testing.T, s *fixture, draw func(*gfx.Canvas, func(*gfx.Canvas)), img *gfx.Image) color.NRGBA {
	return s.shot(t, func(c *gfx.Canvas, _ *fixture) {
		c.Clear(color.Black)
		draw(c, func(c *gfx.Canvas) { c.Sprite(img, geom.Vec{}, gfx.Sprite{Scale: 1.0 / 16}) })
	}).NRGBAAt(4, 12)
}

func TestMipmapsAverageWhatIsVisibleAndFollowChanges(t *testing.T) {
	plainly := func(c *gfx.Canvas, draw func(*gfx.Canvas)) { draw(c) }
	throughShader := func(c *gfx.Canvas, draw func(*gfx.Canvas)) { c.Recolor(gfx.Saturation(1), draw) }
	onEachVersion(t, func(t *testing.T, _ *sdlgl.Context, s *fixture) {
		// One column in eight is red, and none of those is near the centre of a pixel that is drawn.
		columns := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		for i := range 64 * 8 {
			columns.SetNRGBA(i%8*8, i/8, gfx.Hex(0xff0000))
		}
		img := must(s.NewImage(columns, gfx.ImageOptions{Mipmaps: true}))
		if got := shrunk(t, s, throughShader, img); got != gfx.Hex(0) {
			t.Errorf("a shader reads %v, which is from a smaller copy", got)
		}
		if got := shrunk(t, s, plainly, img); !near(got, gfx.Hex(0x200000)) {
			t.Errorf("an eighth of red is %v", got)
		}
		target := must(s.NewTarget(image.Pt(64, 64), gfx.ImageOptions{Mipmaps: true}))
		for _, want := range []color.NRGBA{gfx.Hex(0x200000), gfx.Hex(0x400000)} {
			s.DrawTo(target, func(c *gfx.Canvas) { c.Sprite(img, geom.V(float64(want.R/32-1), 0), gfx.Sprite{}) })
			if got := shrunk(t, s, plainly, target); !near(got, want) {
				t.Errorf("the target is %v, want %v", got, want)
			}
		}
	})
}

func TestAShaderThatDoesNotCompileIsNamedAndSpoilsNothingElse(t *testing.T) {
	broken := gfx.NewShader("Ripple", func(shader.Input, struct{}) shader.Color { return shader.White },
		"vec4 shade(vec2 uv, vec2 pos) {\n return misspelt;\n}")
	onEachVersion(t, func(t *testing.T, context *sdlgl.Context, s *fixture) {
		before := s.shot(t, eachSprite)
		broken.Draw(s.Begin(), struct{}{}, s.world)
		for _, err := range []error{s.End(), context.Backend.Prepare(broken.Program())} {
			if err == nil || !strings.Contains(err.Error(), "Ripple: 0:2") || !strings.Contains(err.Error(), "misspelt") {
				t.Errorf("the error is %v", err)
			}
		}
		if err := s.PrepareShader(lookUp.Program()); err != nil {
			t.Error(err)
		}
		if wrong, _ := differences(s.shot(t, eachSprite), before, 0); wrong > 0 {
			t.Errorf("afterwards %d channels differ", wrong)
		}
	})
}

func TestOpenGLRefusesWhatItCannotDo(t *testing.T) {
	onEachVersion(t, func(t *testing.T, context *sdlgl.Context, s *fixture) {
		if _, err := context.Backend.NewTexture(gfx.TextureSpec{Size: image.Pt(context.Backend.MaxTextureSize()+1, 1)}); err == nil {
			t.Error("a texture that is too large is no error")
		}
		s.Begin().DrawTo(s.target, func(c *gfx.Canvas) { stripes.WithImages(nil, nil, s.target).Draw(c, struct{}{}, s.world) })
		if err := s.End(); err == nil || !strings.Contains(err.Error(), "into itself") {
			t.Errorf("reading the target gives %v", err)
		}
	})
}

func TestEveryPictureIsTheSameInANewContext(t *testing.T) {
	onEachVersion(t, func(t *testing.T, context *sdlgl.Context, old *fixture) {
		var before []*image.NRGBA
		for _, p := range pictures {
			before = append(before, old.shot(t, p.draw))
		}
		if err := context.Replace(); err != nil || context.Lost() {
			t.Fatal("there is no new context:", err)
		}
		// The new textures have the names that the old ones had, so using or freeing the old ones must not touch them.
		s := newFixture(t, context.Backend)
		old.draw(t, targets)
		old.Close()
		for i, p := range pictures {
			if wrong, _ := differences(s.shot(t, p.draw), before[i], 0); wrong > 0 {
				t.Errorf("%s: %d channels differ", p.name, wrong)
			}
		}
	})
}
