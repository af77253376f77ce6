package gfx_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

func upload(s screen, pixels *image.NRGBA) *gfx.Image {
	u := s.Upload(gfx.Prepare(pixels), gfx.ImageOptions{})
	must(u.Step(math.MaxInt))
	return u.Image()
}

func TestSpriteOptionsAloneAndInAMesh(t *testing.T) {
	s := newScreen(t, 8, 8)
	img := s.image(quarters(4))
	half := func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R / 2, c.G / 2, c.B / 2, 255} }
	for name, test := range map[string]struct {
		gfx.Sprite
		want [4]color.NRGBA
	}{
		"plain":          {gfx.Sprite{}, [4]color.NRGBA{red, green, blue, white}},
		"flip x":         {gfx.Sprite{FlipX: true}, [4]color.NRGBA{green, red, white, blue}},
		"flip y":         {gfx.Sprite{FlipY: true}, [4]color.NRGBA{blue, white, red, green}},
		"transpose":      {gfx.Sprite{Transpose: true}, [4]color.NRGBA{red, blue, green, white}},
		"tile turned":    {gfx.Sprite{Transpose: true, FlipX: true}, [4]color.NRGBA{blue, red, white, green}},
		"rotated":        {gfx.Sprite{Rotation: math.Pi / 2, Origin: geom.V(0, 1)}, [4]color.NRGBA{blue, red, white, green}},
		"centred":        {gfx.Sprite{Centered: true}, [4]color.NRGBA{white, black, black, black}},
		"source, scaled": {gfx.Sprite{Source: image.Rect(4, 0, 8, 4), Scale: 2}, [4]color.NRGBA{green, green, green, green}},
		"stretched":      {gfx.Sprite{Size: geom.V(16, 8)}, [4]color.NRGBA{red, red, blue, blue}},
		"tinted":         {gfx.Sprite{Tint: color.RGBA{255, 0, 255, 255}}, [4]color.NRGBA{red, black, blue, gfx.Hex(0xff00ff)}},
		"faded":          {gfx.Sprite{Fade: 0.5}, [4]color.NRGBA{half(red), half(green), half(blue), half(white)}},
	} {
		t.Run(name, func(t *testing.T) {
			mesh := gfx.Mesh{Image: img}
			mesh.Sprite(geom.Vec{}, test.Sprite)
			for _, draw := range []func(*gfx.Canvas){sprite(img, test.Sprite), func(c *gfx.Canvas) { c.Mesh(&mesh, geom.Vec{}) }} {
				p := picture{s.shot(draw).NRGBA, t}
				for i, want := range test.want {
					p.want(1+i%2*5, 1+i/2*5, want)
				}
			}
		})
	}
}

func TestAdditiveSpritesAddLight(t *testing.T) {
	s := newScreen(t, 4, 4)
	img := s.image(filled(4, 4, red))
	s.shot(func(c *gfx.Canvas) { c.Clear(blue); c.Sprite(img, geom.Vec{}, gfx.Sprite{Additive: true}) }).want(1, 1, gfx.Hex(0xff00ff))
}

func TestSmallImagesShareOneDrawCallWithShapes(t *testing.T) {
	s := newScreen(t, 64, 64)
	a, b := s.image(filled(16, 16, red)), upload(s, filled(9, 30, green))
	p := s.shot(func(c *gfx.Canvas) {
		c.Rect(geom.R(60, 0, 4, 4), blue)
		for range 1000 {
			c.Sprite(a, geom.V(0, 40), gfx.Sprite{})
			c.Sprite(b, geom.V(20, 0), gfx.Sprite{})
		}
	})
	p.want(61, 1, blue)
	if got := s.Stats(); got.DrawCalls != 1 || got.Triangles != 4002 {
		t.Errorf("got %+v, want one call of 4002 triangles", got)
	}
}

func TestNeighboursNeverBleed(t *testing.T) {
	s := newScreen(t, 40, 40)
	s.image(filled(4, 4, green))
	onPage := s.image(filled(4, 4, red))
	s.image(filled(4, 4, blue))
	for _, img := range []*gfx.Image{onPage, s.image(quarters(4)).Sub(image.Rect(0, 0, 4, 4))} {
		if p := s.shot(sprite(img, gfx.Sprite{Scale: 10})); !bytes.Equal(p.Pix, filled(40, 40, red).Pix) {
			t.Errorf("an enlarged red square has corners of %v and %v", p.At(0, 0), p.At(39, 39))
		}
	}
}

func TestTransparentPixelsLeaveNoDarkFringe(t *testing.T) {
	s := newScreen(t, 30, 30)
	dot := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	dot.SetNRGBA(1, 1, white)
	for _, img := range []*gfx.Image{s.image(dot), upload(s, dot)} {
		p := s.shot(func(c *gfx.Canvas) { c.Clear(white); c.Sprite(img, geom.Vec{}, gfx.Sprite{Scale: 10}) })
		if _, _, soft := p.ink(); soft != 0 {
			t.Errorf("white on white has %d grey pixels", soft)
		}
	}
}

func TestFreedAtlasSpaceIsUsedAgain(t *testing.T) {
	s := newScreen(t, 8, 8)
	anchor := s.image(filled(2, 2, red))
	for i := range 300 {
		s.image(image.NewNRGBA(image.Rect(0, 0, 200-i%50, 20+i%90))).Free()
		if n := s.Stats().Textures; n != 1 {
			t.Fatalf("%d textures after %d images", n, i)
		}
	}
	s.shot(sprite(anchor, gfx.Sprite{})).want(0, 0, red)
	if anchor.Free(); s.Stats().Textures != 0 || s.Stats().TextureBytes != 0 || s.Stats().Images != 0 {
		t.Errorf("left over: %+v", s.Stats())
	}
}

func TestUploadKeepsToItsBudgetAndArrivesWhole(t *testing.T) {
	s := newScreen(t, 300, 300)
	// The pixels need not start at the origin, nor fill their rows.
	part := quarters(160).SubImage(image.Rect(10, 10, 310, 310)).(*image.NRGBA)
	u := s.Upload(gfx.Prepare(part), gfx.ImageOptions{})
	for steps := 1; ; steps++ {
		before := s.backend.Stats().Written
		done := must(u.Step(12500))
		if n := s.backend.Stats().Written - before; n != 12000 || done != (steps == 30) {
			t.Fatalf("step %d wrote %d bytes, done %v", steps, n, done)
		}
		if done {
			break
		}
	}
	if !bytes.Equal(s.shot(sprite(u.Image(), gfx.Sprite{})).Pix, quarters(150).Pix) {
		t.Error("the picture differs")
	}
}

func TestACancelledUploadHoldsNothing(t *testing.T) {
	s := newScreen(t, 8, 8)
	u := s.Upload(gfx.Prepare(quarters(150)), gfx.ImageOptions{})
	must(u.Step(0))
	u.Cancel()
	if _, err := u.Step(0); err == nil || u.Image() != nil || s.Stats() != (gfx.Stats{}) {
		t.Errorf("error %v, stats %+v", err, s.Stats())
	}
}

func TestAnImageTooLargeIsRefusedWithTheLimit(t *testing.T) {
	s := newScreen(t, 8, 8)
	s.backend.MaxSize = 512
	_, err := s.Upload(gfx.Prepare(filled(513, 1, red)), gfx.ImageOptions{}).Step(0)
	if err == nil || !strings.Contains(err.Error(), "513×1") || !strings.Contains(err.Error(), "512") {
		t.Errorf("got %v", err)
	}
}

func TestReplacingAnImageReachesItsSubsAndMeshes(t *testing.T) {
	s := newScreen(t, 8, 8)
	img := s.image(quarters(2))
	sub := img.Sub(image.Rect(2, 0, 4, 4)).Sub(image.Rect(0, 2, 9, 9))
	s.shot(sprite(sub, gfx.Sprite{})).want(1, 1, white)
	mesh := gfx.Mesh{Image: sub}
	mesh.Sprite(geom.Vec{}, gfx.Sprite{})
	img.Replace(upload(s, filled(400, 4, green)))
	s.shot(func(c *gfx.Canvas) { c.Mesh(&mesh, geom.V(4, 4)) }).want(5, 5, green)
	if img.Size() != geom.V(400, 4) || sub.Size() != geom.V(2, 2) || s.Stats().Textures != 1 {
		t.Errorf("sizes %v and %v, %+v", img.Size(), sub.Size(), s.Stats())
	}
}

func TestChangingAnImageMidFrameLeavesEarlierDrawingAlone(t *testing.T) {
	s := newScreen(t, 12, 4)
	img := s.image(filled(4, 4, red))
	p := s.shot(func(c *gfx.Canvas) {
		c.Sprite(img, geom.V(0, 0), gfx.Sprite{})
		if err := img.SetPixels(filled(4, 4, green)); err != nil {
			t.Fatal(err)
		}
		c.Sprite(img, geom.V(4, 0), gfx.Sprite{})
		img.Free()
		c.Sprite(img, geom.V(8, 0), gfx.Sprite{})
		c.Sprite(nil, geom.V(8, 0), gfx.Sprite{})
	})
	p.want(1, 1, red)
	p.want(5, 1, green)
	p.want(9, 1, black)
}

func TestNineSliceKeepsItsCorners(t *testing.T) {
	s := newScreen(t, 50, 30)
	frame := filled(6, 6, green)
	for i := range 4 {
		frame.SetNRGBA(4+i%2, 4+i/2, red)
	}
	img := must(s.NewImage(frame, gfx.ImageOptions{Filter: gfx.Nearest}))
	p := s.shot(func(c *gfx.Canvas) {
		c.NineSlice(img, geom.R(5, 5, 40, 20), gfx.NineSlice{Left: 2, Top: 2, Right: 2, Bottom: 2, Scale: 2})
	})
	p.want(41, 21, red)
	p.want(20, 15, green)
	if box, area, _ := p.ink(); box != image.Rect(5, 5, 45, 25) || area != 16 {
		t.Errorf("covers %v with a corner of %v pixels", box, area)
	}
}

func TestParticlesFallFadeAndDie(t *testing.T) {
	s := newScreen(t, 40, 40)
	p := gfx.Particles{Image: s.image(filled(8, 8, white)), Gravity: geom.V(0, 40), Max: 1}
	p.Emit(gfx.Burst{At: geom.V(5, 5), Count: 9, Velocity: geom.V(10, 0), Life: 2 * time.Second, Color: red})
	for range 10 {
		p.Update(100 * time.Millisecond)
	}
	shot := s.shot(p.Draw)
	shot.want(15, 25, gfx.Hex(0x800000))
	if box, _, _ := shot.ink(); box != image.Rect(13, 23, 17, 27) {
		t.Errorf("drawn on %v", box)
	}
	if p.Update(1001 * time.Millisecond); p.Len() != 0 {
		t.Errorf("%d outlived their life", p.Len())
	}
}
