package loader_test

import (
	"image"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
	"github.com/escapement/escapement/loader"
)

// A slowBackend keeps no pixels. Its clock moves a nanosecond for each byte written.
type slowBackend struct {
	gfx.Backend
	now     time.Duration
	onWrite func()
}

type slowTexture struct{ backend *slowBackend }

func (c *slowBackend) NewTexture(gfx.TextureSpec) (gfx.Texture, error) { return slowTexture{c}, nil }

func (slowTexture) Free() {}

func (t slowTexture) Write(_ image.Point, src *image.NRGBA) error {
	t.backend.now += time.Duration(4 * src.Rect.Dx() * src.Rect.Dy())
	if t.backend.onWrite != nil {
		t.backend.onWrite()
	}
	return nil
}

func (c *slowBackend) config() loader.Config {
	return loader.Config{Graphics: gfx.NewDevice(c, gfx.Config{}), Now: func() time.Duration { return c.now }}
}

func TestNoFrameOverrunsItsBudgetByMoreThanASlice(t *testing.T) {
	const budget, slice = 2 * time.Millisecond, 256 << 10
	side := 1024
	if raceDetector { // which makes a pixel twenty times dearer
		side = 300
	}
	f := numbered("%d.png", 64, pngFile(side, side, red))
	f["3 huge.png"] = pngFile(4*side, 4*side, red)
	backend := &slowBackend{Backend: raster.New()}
	config := backend.config()
	config.MaxInFlight = 64 * side * side
	withTestLoader(t, f, config, func(t *testing.T, r *testLoader) {
		g := r.Group()
		g.Add(".")
		for !g.Done() {
			synctest.Wait()
			if inFlight := r.Stats().InFlight; inFlight > config.MaxInFlight {
				t.Fatalf("%d bytes are in flight", inFlight)
			}
			before := backend.now
			if r.Update(budget); backend.now-before > budget+slice {
				t.Fatalf("a frame took %v", backend.now-before)
			}
		}
		if want := int64(80 * 4 * side * side); g.Err() != nil || r.Stats().Bytes != want {
			t.Errorf("%v, %+v", g.Err(), r.Stats())
		}
	})
}

func TestTheDeviceIsUsedOnlyInsideUpdate(t *testing.T) {
	backend := &slowBackend{Backend: raster.New()}
	config := backend.config()
	config.Workers = 4
	withTestLoader(t, numbered("%d.png", 100, pngFile(260, 8, red)), config, func(t *testing.T, r *testLoader) {
		updating, writes := false, 0 // unguarded, so that the race detector sees any other goroutine
		backend.onWrite = func() {
			if writes++; !updating {
				t.Error("a texture was written outside Update")
			}
		}
		r.Group().Add(".")
		for range 1000 {
			synctest.Wait()
			updating = true
			r.Update(0)
			updating = false
		}
		if writes != 100 {
			t.Errorf("%d writes, want 100", writes)
		}
	})
}

func TestAnImageLargerThanTheBoundGoesThroughAlone(t *testing.T) {
	withTestLoader(t, numbered("%d.png", 3, pngFile(10, 10, red)), loader.Config{MaxInFlight: 100}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		g.Add("0.png", "1.png", "2.png")
		if synctest.Wait(); r.Stats().InFlight != 400 {
			t.Errorf("%+v", r.Stats())
		}
		if r.finishLoading(); g.Progress() != 1 {
			t.Error(g.Err())
		}
	})
}

func TestCloseEndsWorkersThatWaitForMemory(t *testing.T) {
	withTestLoader(t, numbered("%d.png", 9, pngFile(10, 10, red)), loader.Config{MaxInFlight: 1}, func(t *testing.T, r *testLoader) {
		r.Group().Add(".")
		r.frame(time.Hour)
		synctest.Wait()
		r.Close()
		if g := r.Group(); loader.Load[gfx.Image](g, "0.png").Get() != nil || r.Update(0) || r.Stats().InFlight != 0 {
			t.Errorf("%+v", r.Stats())
		}
	})
}

func TestImagesComeBackAfterADeviceReset(t *testing.T) {
	f := files{"small.png": pngFile(4, 4, red), "large.png": pngFile(400, 400, green), "s.json": sheetFile("large.png", 4)}
	withTestLoader(t, f, loader.Config{}, func(t *testing.T, r *testLoader) {
		small, sheet := load[gfx.Image](r, "small.png"), load[gfx.Sheet](r, "s.json")
		if r.device.Reset(); r.colorOf(small) != black {
			t.Fatal("the reset took nothing")
		}
		r.Restore()
		if r.finishLoading(); r.colorOf(small) != red || r.colorOf(sheet.Image) != green || r.device.Stats().Images != 2 {
			t.Errorf("%v and %v, %+v", r.colorOf(small), r.colorOf(sheet.Image), r.device.Stats())
		}
	})
}

func TestSmallImagesAreDrawnInOneCall(t *testing.T) {
	withTestLoader(t, files{"a.png": pngFile(4, 4, red), "b.png": pngFile(9, 9, green)}, loader.Config{}, func(t *testing.T, r *testLoader) {
		a, b := load[gfx.Image](r, "a.png"), load[gfx.Image](r, "b.png")
		got := r.pixel(func(c *gfx.Canvas) {
			c.Sprite(b, geom.Vec{}, gfx.Sprite{})
			c.Sprite(a, geom.Vec{}, gfx.Sprite{})
		})
		if got != red || r.device.Stats().DrawCalls != 1 {
			t.Errorf("%v, %+v", got, r.device.Stats())
		}
	})
}
