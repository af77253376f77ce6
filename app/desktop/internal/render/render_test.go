package render

import (
	"image"
	"image/color"
	"math"
	"os"
	"runtime"
	"testing"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

const side = 192

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// software returns SDL's software renderer, which needs no display.
func software(t testing.TB) *sdl.Renderer {
	surface := must(sdl.CreateRGBSurfaceWithFormat(0, side, side, 32, sdl.PIXELFORMAT_RGB888))
	r := must(sdl.CreateSoftwareRenderer(surface))
	t.Cleanup(func() { _ = r.Destroy(); surface.Free() })
	return r
}

func openGL(t testing.TB) *sdl.Renderer {
	if os.Getenv("DISPLAY") == "" {
		t.Skip("OpenGL needs an X display; run under xvfb-run")
	}
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		t.Skip("no video:", err)
	}
	t.Cleanup(sdl.Quit)
	sdl.SetHint(sdl.HINT_RENDER_DRIVER, "opengl")
	window := must(sdl.CreateWindow("render", 0, 0, side, side, 0))
	t.Cleanup(func() { _ = window.Destroy() })
	r, err := sdl.CreateRenderer(window, -1, 0)
	if err != nil {
		t.Skip("no OpenGL:", err)
	}
	t.Cleanup(func() { _ = r.Destroy() })
	return r
}

// testRenderer is a device with some things to draw.
type testRenderer struct {
	*gfx.Device
	checks, smooth, target *gfx.Image
	cache                  gfx.Cache
}

func newTestRenderer(t testing.TB, b gfx.Backend) *testRenderer {
	d := gfx.NewDevice(b, gfx.Config{Size: geom.V(side/2, side/2-8)})
	t.Cleanup(d.Close)
	d.Resize(image.Pt(side, side))
	checks, smooth := image.NewNRGBA(image.Rect(0, 0, 8, 8)), image.NewNRGBA(image.Rect(0, 0, 300, 32))
	for i := range 64 {
		checks.SetNRGBA(i%8, i/8, color.NRGBA{uint8(i % 8 * 36), uint8(i / 8 * 36), uint8(i % 3 * 120), 255})
	}
	for i := range 300 * 32 {
		smooth.SetNRGBA(i%300, i/300, color.NRGBA{uint8(i % 300 / 2), uint8(i / 300 * 4), 90, 200})
	}
	upload := d.Upload(gfx.Prepare(smooth), gfx.ImageOptions{})
	for upload.Image() == nil {
		must(upload.Step(5000))
	}
	return &testRenderer{
		Device: d, smooth: upload.Image(),
		checks: must(d.NewImage(checks, gfx.ImageOptions{Filter: gfx.Nearest})),
		target: must(d.NewTarget(image.Pt(20, 20), gfx.ImageOptions{Filter: gfx.Nearest})),
	}
}

func (s *testRenderer) draw(t testing.TB, scene func(*gfx.Canvas, *testRenderer)) {
	c := s.Begin()
	c.Clear(gfx.Hex(0x204060))
	scene(c, s)
	if err := s.End(); err != nil {
		t.Fatal(err)
	}
}

var amber = gfx.Hex(0xffc46b)

func shapes(c *gfx.Canvas, _ *testRenderer) {
	c.VerticalGradient(geom.R(0, 0, 20, 80), amber, color.Transparent)
	c.HorizontalGradient(geom.R(20, 0, 70, 9), color.Black, amber)
	c.Circle(geom.V(50.2, 50), 35, gfx.Alpha(amber, 0.5))
	c.Circle(geom.V(20, 20), 8, amber)
	c.Line(geom.V(3, 80), geom.V(90, 21), 2, nil)
	c.Shadow(geom.R(50, 50, 30, 20), 4, 4, color.Black)
	c.StrokeRoundRect(geom.R(50, 50, 30, 20), 4, 1, nil)
	c.Glow(geom.V(30, 60), 16, amber)
	c.Text("Déjà vu", geom.V(25, 12), gfx.TextStyle{})
}

var scenes = map[string]func(*gfx.Canvas, *testRenderer){
	"shapes": shapes,
	"sprites": func(c *gfx.Canvas, s *testRenderer) {
		for i, options := range []gfx.Sprite{
			{},
			{FlipX: true},
			{FlipY: true, Tint: amber},
			{Transpose: true},
			{Transpose: true, FlipX: true, Fade: 0.5},
			{Rotation: math.Pi},
			{Additive: true},
			{Scale: -2},
			{Source: image.Rect(2, 4, 6, 8), Scale: 4},
			{Source: image.Rect(2, 4, 6, 8), Scale: 4, Transpose: true},
		} {
			if options.Centered = true; options.Scale == 0 {
				options.Scale = 2
			}
			c.Sprite(s.checks, geom.V(float64(10+i%5*18), float64(10+i/5*18)), options)
		}
		c.Sprite(s.smooth, geom.V(-20, 50), gfx.Sprite{})
	},
	"targets": func(c *gfx.Canvas, s *testRenderer) {
		c.Clip(geom.R(10, 10, 60, 60))
		for i := range 2 {
			c.DrawTo(s.target, func(c *gfx.Canvas) {
				c.Clear(gfx.Alpha(amber, 0.2*float64(i)))
				c.Circle(geom.V(10, 10), 8, gfx.Alpha(nil, 0.5))
			})
			c.Sprite(s.target, geom.V(float64(40*i), 0), gfx.Sprite{Scale: 2})
			c.Sprite(s.target, geom.V(float64(40*i), 40), gfx.Sprite{Scale: 2, Fade: 0.5, Additive: i == 1})
		}
	},
	"cache":       func(c *gfx.Canvas, s *testRenderer) { s.cache.Draw(c, func(c *gfx.Canvas) { shapes(c, s) }) },
	"faded cache": func(c *gfx.Canvas, s *testRenderer) { c.SetAlpha(0.5); s.cache.Draw(c, nil) },
}

func TestSDLDrawsWhatThePureGoBackendDoes(t *testing.T) {
	for name, open := range map[string]func(testing.TB) *sdl.Renderer{"software": software, "opengl": openGL} {
		t.Run(name, func(t *testing.T) {
			runtime.LockOSThread()
			got, want := newTestRenderer(t, New(open(t))), newTestRenderer(t, raster.New())
			for _, scene := range []string{"shapes", "sprites", "targets", "cache", "faded cache", "reset", "sprites", "targets", "cache"} {
				if scene == "reset" {
					got.Reset()
					want.Reset()
					continue
				}
				got.draw(t, scenes[scene])
				want.draw(t, scenes[scene])
				a, b := must(got.Screenshot()), must(want.Screenshot())
				wrong := 0
				for i := range a.Pix {
					if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 12 {
						wrong++
					}
				}
				if wrong > 10 {
					t.Errorf("%s: %d channels differ", scene, wrong)
				}
			}
		})
	}
}

func TestATargetCanBeDrawnIntoBetweenFrames(t *testing.T) {
	for name, open := range map[string]func(testing.TB) *sdl.Renderer{"software": software, "opengl": openGL} {
		t.Run(name, func(t *testing.T) {
			runtime.LockOSThread()
			renderer := open(t)
			s := newTestRenderer(t, New(renderer))
			for _, when := range []string{"before any frame", "after a frame and a reset"} {
				s.DrawTo(s.target, func(c *gfx.Canvas) { c.Clear(color.White) })
				_ = renderer.SetRenderTarget(nil) // as the platform does to measure the window
				s.DrawTo(s.target, func(c *gfx.Canvas) { c.Rect(geom.R(0, 0, 10, 20), amber) })
				s.draw(t, func(c *gfx.Canvas, _ *testRenderer) { c.Sprite(s.target, geom.Vec{}, gfx.Sprite{}) })
				shot := must(s.Screenshot())
				if left, right := shot.NRGBAAt(10, 20), shot.NRGBAAt(30, 20); left != amber || right != gfx.Hex(0xffffff) {
					t.Errorf("%s: it shows %v and %v", when, left, right)
				}
				s.ResetTargets()
			}
		})
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	s := newTestRenderer(t, New(software(t)))
	for _, name := range []string{"shapes", "sprites", "targets", "cache"} {
		// The count is the whole process's: with few runs, a thread that the runtime starts would show.
		if n := testing.AllocsPerRun(40, func() { s.draw(t, scenes[name]) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestVerticesAreLaidOutAsSDLs(t *testing.T) {
	ours := gfx.Vertex{X: 1, Y: 2, Color: color.NRGBA{3, 4, 5, 6}, U: 7, V: 8}
	want := sdl.Vertex{Position: sdl.FPoint{X: 1, Y: 2}, Color: sdl.Color{R: 3, G: 4, B: 5, A: 6}, TexCoord: sdl.FPoint{X: 7, Y: 8}}
	if unsafe.Sizeof(ours) != unsafe.Sizeof(want) || *(*sdl.Vertex)(unsafe.Pointer(&ours)) != want {
		t.Error("the layouts differ")
	}
}

// BenchmarkSoftware shows what taking batches apart gains.
func BenchmarkSoftware(b *testing.B) {
	crowd := func(c *gfx.Canvas, s *testRenderer) {
		for i := range 2000 {
			c.Sprite(s.smooth, geom.V(float64(i%80), float64(i/25)), gfx.Sprite{Source: image.Rect(0, 0, 16, 16), Scale: 0.5})
		}
	}
	panel := func(c *gfx.Canvas, _ *testRenderer) {
		c.VerticalGradient(c.Bounds(), amber, color.Black)
		c.RoundRect(c.Bounds().Inset(9), 9, amber)
		c.Text("Paused", geom.V(20, 20), gfx.TextStyle{})
	}
	for name, scene := range map[string]func(*gfx.Canvas, *testRenderer){"sprites": crowd, "panel": panel} {
		for _, way := range []string{"apart", "geometry"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				backend := New(software(b))
				s := newTestRenderer(b, backend)
				backend.software = way == "apart"
				b.ReportAllocs()
				for b.Loop() {
					s.draw(b, scene)
				}
			})
		}
	}
}
