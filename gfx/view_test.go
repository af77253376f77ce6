package gfx_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

func (s screen) hardImage(src image.Image) *gfx.Image {
	return must(s.NewImage(src, gfx.ImageOptions{Filter: gfx.Nearest}))
}

// cropped returns the pixels in the box around all that is not black.
func (p picture) cropped() (pixels []byte) {
	box, _, _ := p.ink()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		pixels = append(pixels, p.Pix[p.PixOffset(box.Min.X, y):p.PixOffset(box.Max.X, y)]...)
	}
	return pixels
}

func TestStillThingsMoveAsOneUnderAGlidingCamera(t *testing.T) {
	for seed := range uint64(12) {
		d := dice{rand.New(rand.NewPCG(seed, 2))}
		s, zoom := newScreen(t, 100+d.whole(0, 1), 100), []float64{1, 2, 1.37}[seed%3]
		img := s.hardImage(quarters(3))
		mesh := gfx.Mesh{Image: img}
		mesh.Sprite(geom.Vec{}, gfx.Sprite{})
		at := []geom.Vec{d.point(), d.point(), d.point(), d.point(), d.point(), d.point(), {X: 14.5, Y: -14.5}}
		var first []byte
		for frame := range 15 {
			got := s.shot(func(c *gfx.Canvas) {
				cam := gfx.Camera{Center: geom.V(0.13, -0.1).Scale(float64(frame)), Zoom: zoom}
				c.SetCamera(cam)
				c.Sprite(img, at[0], gfx.Sprite{})
				c.Sprite(img, at[1], gfx.Sprite{Centered: true, Transpose: true}.ScaleXY(-1, 1.5))
				c.Mesh(&mesh, at[2])
				cam.SnapTogether = true
				c.SetCamera(cam)
				c.NineSlice(img, geom.Around(at[3], geom.V(9, 7)), gfx.NineSlice{Left: 1, Right: 1})
				c.Text("a", at[4], gfx.TextStyle{Size: 8})
				c.StrokeRoundRect(geom.Around(at[5], geom.V(9, 7)), 2, 1, red)
				c.Clip(geom.Around(at[6], geom.V(4, 4)))
				c.Clear(green)
			}).cropped()
			if first == nil {
				first = got
			} else if !bytes.Equal(got, first) {
				t.Fatalf("seed %d: the picture changed in frame %d", seed, frame)
			}
		}
	}
}

func TestAFollowedSpriteIsSteadyAndTilesHaveNoSeams(t *testing.T) {
	s := newScreen(t, 41, 40)
	hero, tile := s.hardImage(quarters(3).SubImage(image.Rect(0, 0, 5, 5))), s.hardImage(filled(8, 8, red))
	for _, zoom := range []float64{1, 1.37, 2.5} {
		var first []byte
		for frame := range 20 {
			cam := gfx.Camera{Center: geom.V(0.13, 0.25).Scale(float64(frame)), Zoom: zoom}
			got := s.shot(func(c *gfx.Canvas) {
				c.SetCamera(cam)
				c.Sprite(hero, cam.Center, gfx.Sprite{Centered: true})
			}).Pix
			if first == nil {
				first = got
			} else if !bytes.Equal(got, first) {
				t.Fatalf("at zoom %v the sprite moved in frame %d", zoom, frame)
			}
			// Tiles that are placed by a corner do not overlap either, so they can be translucent.
			for _, look := range []gfx.Sprite{{Fade: 0.8}, {Centered: true}} {
				_, area, _ := s.shot(func(c *gfx.Canvas) {
					c.SetCamera(cam)
					for i := range 81 {
						look.Transpose = i%2 == 0
						c.Sprite(tile, geom.V(float64(i%9-4), float64(i/9-4)).Scale(8), look)
					}
				}).ink()
				if want := 41 * 40 * (1 - look.Fade); math.Abs(area-want) > 0.01 {
					t.Fatalf("at zoom %v, frame %d, tiles cover %v, want %v", zoom, frame, area, want)
				}
			}
		}
	}
}

func TestAViewportConfinesAndCentresDrawingUntilTheCameraIsReset(t *testing.T) {
	s := newScreen(t, 40, 20)
	s.Resize(image.Pt(80, 40))
	right := gfx.Camera{Center: geom.V(500, 500), Zoom: 2, Viewport: geom.R(20, 0, 20, 20)}
	p := s.shot(func(c *gfx.Canvas) {
		c.Clip(geom.R(0, 0, 40, 18))
		c.SetCamera(gfx.Camera{Viewport: geom.R(0, 0, 10, 20)})
		c.Clear(red)
		c.SetCamera(right)
		if got := c.Visible(); got != geom.R(495, 495, 10, 9) {
			t.Errorf("%v is visible", got)
		}
		c.Rect(geom.R(0, 0, 1000, 1000), blue)
		c.Rect(geom.R(500, 500, 1, 1), green)
		c.ResetCamera()
		c.Rect(geom.R(12, 0, 2, 20), white)
	})
	p.want(19, 0, red)
	p.want(20, 0, black)
	p.want(39, 0, black)
	p.want(40, 0, blue)
	p.want(59, 19, blue)
	p.want(60, 20, green)
	p.want(25, 35, white)
	p.want(25, 36, black)
	world, screen := geom.V(502, 499), geom.V(34, 8)
	if right.ToScreen(world, s.Size()) != screen || right.ToWorld(screen, s.Size()) != world {
		t.Errorf("%v and %v are not the same point", world, screen)
	}
}

func TestScalingByAxisStretchesMirrorsAndReachesNothing(t *testing.T) {
	s := newScreen(t, 40, 40)
	img, mid := s.hardImage(quarters(4)), geom.V(20, 20)
	for name, draw := range map[string]func(c *gfx.Canvas, x, y float64){
		"sprite": func(c *gfx.Canvas, x, y float64) {
			c.Sprite(img, mid, gfx.Sprite{Scale: 2}.ScaleXY(x, 1).ScaleXY(0.5, y/2))
		},
		"mesh": func(c *gfx.Canvas, x, y float64) {
			m := gfx.Mesh{Image: img}
			m.Sprite(mid, gfx.Sprite{}.ScaleXY(x, y))
			c.Mesh(&m, geom.Vec{})
		},
		"canvas": func(c *gfx.Canvas, x, y float64) {
			c.Translate(mid)
			c.ScaleXY(x, y)
			c.Sprite(img, geom.Vec{}, gfx.Sprite{})
		},
	} {
		for factors, want := range map[geom.Vec]image.Rectangle{
			{X: 0.5, Y: 2}: image.Rect(20, 20, 24, 36), {X: -2, Y: 1}: image.Rect(4, 20, 20, 28), {X: 0, Y: 1}: {}, {}: {},
		} {
			p := s.shot(func(c *gfx.Canvas) { draw(c, factors.X, factors.Y) })
			if box, _, _ := p.ink(); box != want {
				t.Errorf("%s by %v covers %v, want %v", name, factors, box, want)
			} else if factors.X < 0 {
				p.want(19, 20, red)
				p.want(4, 20, green)
			}
		}
	}
}

func TestTextStretchesAndMirrorsWithTheCanvas(t *testing.T) {
	s := newScreen(t, 120, 60)
	ink := func(x, y float64) (image.Rectangle, float64) {
		box, area, _ := s.shot(func(c *gfx.Canvas) {
			c.Translate(geom.V(60, 50))
			c.ScaleXY(x, y)
			c.Text("FL", geom.Vec{}, gfx.TextStyle{Size: 48, VAlign: gfx.Baseline})
		}).ink()
		return box.Sub(image.Pt(60, 50)), area
	}
	plain, plainArea := ink(1, 1)
	got, area := ink(-1, 0.5)
	want := image.Rect(-plain.Max.X, plain.Min.Y/2, -plain.Min.X, plain.Max.Y/2)
	if !got.In(want.Inset(-1)) || !want.Inset(1).In(got) || math.Abs(2*area/plainArea-1) > 0.05 {
		t.Errorf("it covers %.0f pixels in %v, want %.0f in %v", area, got, plainArea/2, want)
	}
}

func TestWhatMovesWithTheCameraHoldsStill(t *testing.T) {
	s := newScreen(t, 60, 60)
	img := s.image(quarters(3))
	var mesh gfx.Mesh
	mesh.Triangle(gfx.Corner{}, gfx.Corner{At: geom.V(7.3, 1)}, gfx.Corner{At: geom.V(2, 5.6)})
	for name, draw := range map[string]func(*gfx.Canvas, geom.Rect){
		"rectangle":  func(c *gfx.Canvas, r geom.Rect) { c.Rect(r, red) },
		"label":      func(c *gfx.Canvas, r geom.Rect) { c.Text("Hero", r.Min(), gfx.TextStyle{Size: 8, Align: gfx.Center}) },
		"nine-slice": func(c *gfx.Canvas, r geom.Rect) { c.NineSlice(img, r, gfx.NineSlice{Left: 1}) },
		"mesh":       func(c *gfx.Canvas, r geom.Rect) { c.Mesh(&mesh, r.Min()) },
		"clip":       func(c *gfx.Canvas, r geom.Rect) { c.Clip(r); c.Clear(red) },
	} {
		for _, zoom := range []float64{1, 1.37} {
			pictures := map[string]bool{}
			for frame := range 20 {
				cam := gfx.Camera{Center: geom.V(0.13, 0.25).Scale(float64(frame)), Zoom: zoom}
				pictures[string(s.shot(func(c *gfx.Canvas) {
					c.SetCamera(cam)
					draw(c, geom.Around(cam.Center, geom.V(15, 9)))
				}).Pix)] = true
			}
			if len(pictures) > 1 {
				t.Errorf("at zoom %v a %s flickers between %d pictures", zoom, name, len(pictures))
			}
		}
	}
}
