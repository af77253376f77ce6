package gfx_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

func TestShrinkingTheWindowKeepsAllCornersAndMapsClicks(t *testing.T) {
	s := newScreen(t, 400, 300)
	s.Resize(image.Pt(1600, 1200))
	s.Resize(image.Pt(800, 600))
	p := s.shot(func(c *gfx.Canvas) { c.StrokeRect(c.Bounds(), 1, red) })
	for _, at := range []image.Point{{0, 0}, {799, 0}, {0, 599}, {799, 599}} {
		p.want(at.X, at.Y, red)
	}
	if got := s.ToLogical(geom.V(400, 300)); got != geom.V(200, 150) {
		t.Errorf("the click is at %v, want (200, 150)", got)
	}
}

func TestNothingIsDrawnOnTheBars(t *testing.T) {
	s := newScreen(t, 40, 20)
	s.Resize(image.Pt(80, 100))
	box, _, _ := s.shot(func(c *gfx.Canvas) { c.Clear(blue); c.Circle(geom.V(20, 10), 500, red) }).ink()
	if want := image.Rect(0, 30, 80, 70); box != want {
		t.Errorf("drew on %v, want %v", box, want)
	}
}

func TestPixelArtScalesByWholeNumbersWithHardEdges(t *testing.T) {
	b := raster.New()
	s := screen{gfx.NewDevice(b, gfx.Config{Size: geom.V(2, 2), PixelArt: true}), b, t}
	s.Resize(image.Pt(11, 7))
	box, area, soft := s.shot(sprite(s.image(quarters(1)), gfx.Sprite{})).ink()
	if box != image.Rect(2, 0, 8, 6) || area != 18 || soft != 0 {
		t.Errorf("got %v with %v red pixels and %d blurred, want 6×6 at (2, 0), 18 and 0", box, area, soft)
	}
}

func TestCameraMapsBothWays(t *testing.T) {
	cam := gfx.Camera{Center: geom.V(1000, 500), Zoom: 2, Rotation: math.Pi / 2}
	// Ten units right of the centre shows twenty pixels above the middle.
	world, shown := geom.V(1010, 500), geom.V(50, 10)
	newScreen(t, 100, 60).shot(func(c *gfx.Canvas) {
		c.SetCamera(cam)
		c.Circle(world, 2, red)
		v := c.Visible()
		for name, miss := range map[string]geom.Vec{
			"ToWorld": c.ToWorld(shown).Sub(world), "Camera.ToWorld": cam.ToWorld(shown, c.Size()).Sub(world),
			"ToScreen": c.ToScreen(world).Sub(shown), "Camera.ToScreen": cam.ToScreen(world, c.Size()).Sub(shown),
			"Visible's corner": v.Min().Sub(geom.V(985, 475)), "Visible's size": v.Size().Sub(geom.V(30, 50)),
		} {
			if miss.Len() > 1e-9 {
				t.Errorf("%s is off by %v", name, miss)
			}
		}
	}).want(50, 10, red)
}

func TestClipsNestAndResetDropsEverything(t *testing.T) {
	p := newScreen(t, 30, 10).shot(func(c *gfx.Canvas) {
		c.Clip(geom.R(0, 0, 20, 10))
		c.Push()
		c.Clip(geom.R(10, 0, 20, 5))
		c.Clear(red)
		c.Clip(geom.Rect{})
		c.Clear(white)
		c.Pop()
		c.SetAlpha(0.5)
		c.Rect(geom.R(0, 5, 30, 5), green)
		c.Translate(geom.V(100, 0))
		c.Push()
		c.Reset()
		c.Pop()
		c.Rect(geom.R(29, 0, 1, 1), blue)
	})
	p.want(5, 2, black)
	p.want(15, 2, red)
	p.want(25, 2, black)
	p.want(5, 7, gfx.Hex(0x008000))
	p.want(25, 7, black)
	p.want(29, 0, blue)
}

func TestTranslucentDrawingLooksTheSameThroughATarget(t *testing.T) {
	s := newScreen(t, 8, 8)
	target := must(s.NewTarget(image.Pt(4, 8), gfx.ImageOptions{}))
	p := s.shot(func(c *gfx.Canvas) {
		c.Clear(blue)
		c.Translate(geom.V(4, 0))
		c.DrawTo(target, func(c *gfx.Canvas) { c.Rect(c.Bounds(), gfx.Alpha(red, 0.5)) })
		c.Sprite(target, geom.Vec{}, gfx.Sprite{})
	})
	p.want(2, 2, blue)
	p.want(6, 2, gfx.Hex(0x80007f))
	picture{must(target.Pixels()), t}.want(1, 1, color.NRGBA{255, 0, 0, 128})
}

func TestCacheIsPixelIdenticalAndRecapturesOnlyWhenSpoiled(t *testing.T) {
	s := newScreen(t, 64, 36)
	var cache gfx.Cache
	captures := 0
	world := func(c *gfx.Canvas) {
		c.Circle(geom.V(20.3, 17.7), 11, gfx.Alpha(red, 0.7))
		c.Line(geom.V(1, 2), geom.V(60, 31), 1.3, green)
		c.Text("moth", geom.V(9, 9), gfx.TextStyle{})
	}
	for i, spoil := range []func(){
		func() { s.Resize(image.Pt(201, 150)) }, func() { s.Resize(image.Pt(333, 101)) }, s.Reset, s.ResetTargets, cache.Invalidate, cache.Free,
	} {
		spoil()
		want := s.shot(world)
		for range 3 {
			got := s.shot(func(c *gfx.Canvas) { cache.Draw(c, func(c *gfx.Canvas) { captures++; world(c) }) })
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Fatalf("round %d: the cached picture differs", i)
			}
		}
		if captures != i+1 || s.Stats().DrawCalls != 1 {
			t.Fatalf("round %d: %d captures and %d draw calls", i, captures, s.Stats().DrawCalls)
		}
	}
}

func TestAfterAResetImagesReturnAndTheRestReportLost(t *testing.T) {
	s := newScreen(t, 40, 20)
	made, target := s.image(filled(4, 4, red)), must(s.NewTarget(image.Pt(4, 4), gfx.ImageOptions{}))
	uploaded := upload(s, filled(4, 4, green))
	half := s.Upload(gfx.Prepare(filled(300, 2, blue)), gfx.ImageOptions{})
	must(half.Step(1))
	draw := func(c *gfx.Canvas) {
		c.Sprite(made, geom.Vec{}, gfx.Sprite{})
		c.Text("a", geom.V(20, 0), gfx.TextStyle{})
	}
	before := s.shot(draw)
	s.Reset()
	if made.Lost() || !uploaded.Lost() || !target.Lost() {
		t.Errorf("lost: made %v, uploaded %v, target %v", made.Lost(), uploaded.Lost(), target.Lost())
	}
	if !bytes.Equal(s.shot(draw).Pix, before.Pix) {
		t.Error("the image or the text did not come back")
	}
	must(half.Step(1 << 20))
	s.shot(sprite(half.Image(), gfx.Sprite{})).want(0, 0, blue)
	uploaded.Replace(upload(s, filled(4, 4, green)))
	s.frame(func(c *gfx.Canvas) { c.DrawTo(target, draw) })
	if uploaded.Lost() || target.Lost() {
		t.Error("still lost after being redone")
	}
}

func TestMisuseIsReportedByEndOnce(t *testing.T) {
	s := newScreen(t, 8, 8)
	s.Begin().DrawTo(s.image(quarters(1)), func(*gfx.Canvas) { t.Error("drew into a plain image") })
	if s.End() == nil {
		t.Error("no error")
	}
	s.frame(func(*gfx.Canvas) {})
}

func TestTheDeviceDrawsIntoATargetOutsideAndInsideAFrame(t *testing.T) {
	s := newScreen(t, 30, 10)
	target := must(s.NewTarget(image.Pt(10, 10), gfx.ImageOptions{}))
	s.ResetTargets()
	s.DrawTo(target, func(c *gfx.Canvas) { c.Rect(c.Bounds(), red) })
	if target.Lost() {
		t.Error("the target is still lost")
	}
	p := s.shot(func(c *gfx.Canvas) {
		c.Sprite(target, geom.V(0, 0), gfx.Sprite{})
		s.DrawTo(target, func(c *gfx.Canvas) { c.Rect(c.Bounds(), blue) })
		c.Sprite(target, geom.V(10, 0), gfx.Sprite{})
		s.DrawTo(nil, func(*gfx.Canvas) { t.Error("it drew into no target") })
	})
	p.want(5, 5, red)
	p.want(15, 5, blue)
}
