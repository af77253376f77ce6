package loader_test

import (
	"testing"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
)

func TestAnOptionalFileMayBeMissing(t *testing.T) {
	withTestLoader(t, files{"moth.png": pngFile(4, 4, red)}, loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		there, missing := loader.LoadOptional[gfx.Image](g, "moth.png"), loader.LoadOptional[gfx.Image](g, "faces/bat.png")
		own := loader.LoadOptional[script](g, "bat.script")
		r.finishLoading()
		if there.Get() == nil || missing.Get() != nil || own.Get() != nil || missing.Err() != nil || missing.Reloads() != 0 {
			t.Errorf("got %v, %v and %v: %v", there.Get(), missing.Get(), own.Get(), missing.Err())
		}
		if loader.LoadOptional[gfx.Image](g, "faces/bat.png"); !g.Done() || g.Err() != nil || g.Progress() != 1 {
			t.Errorf("the group is at %v: %v", g.Progress(), g.Err())
		}

		required := loader.Load[gfx.Image](g, "faces/bat.png")
		r.finishLoading()
		wantError(t, required.Err(), "no such file")
		wantError(t, g.Err(), "faces/bat.png")
		if g.Release(); r.Stats().Assets != 0 {
			t.Errorf("%+v is left", r.Stats())
		}
	})
}

func TestAnOptionalFileMayNotBeBroken(t *testing.T) {
	disk := files{
		"cut.png": pngFile(4, 4, red)[:40], "Moth.png": pngFile(4, 4, red),
		"sheet.json": sheetFile("gone.png", 4), "cave.tmx": mapFile("gone.tsx"), "talk.script": "gone.script",
	}
	withTestLoader(t, disk, loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		loader.LoadOptional[gfx.Image](g, "cut.png")
		loader.LoadOptional[gfx.Image](g, "moth.png")
		loader.LoadOptional[gfx.Sheet](g, "sheet.json")
		loader.LoadOptional[gfx.TileMap](g, "cave.tmx")
		loader.LoadOptional[script](g, "talk.script")
		r.finishLoading()
		wantError(t, g.Err(), "load cut.png", "load moth.png", "load sheet.json", "load cave.tmx", "load talk.script")
	})
}

func TestReloadsCountsOnlyThoseThatWorked(t *testing.T) {
	t.Parallel()
	s := newWatchedLoader(t, nil, files{"moth.png": pngFile(1, 4, red), "bat.png": pngFile(1, 4, red)})
	moth, bat := loader.Load[gfx.Image](s.group, "moth.png"), loader.Load[gfx.Image](s.group, "bat.png")
	s.save("moth.png", "broken")
	s.awaitProblem("moth.png")
	if moth.Reloads() != 0 {
		t.Errorf("a failure counts as %d", moth.Reloads())
	}
	s.save("moth.png", pngFile(2, 4, red))
	s.await("a reload", func() bool { return moth.Reloads() > 0 })
	if moth.Get().Size().X != 2 || bat.Reloads() != 0 || new(loader.Handle[gfx.Image]).Reloads() != 0 {
		t.Errorf("the size is %v, and another image counts %d", moth.Get().Size(), bat.Reloads())
	}
}
