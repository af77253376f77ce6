package loader_test

import (
	"fmt"
	"io/fs"
	"testing"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
	"github.com/escapement/escapement/loader"
)

func realLoader(fsys fs.FS) *loader.Loader {
	start := time.Now()
	return loader.New(loader.Config{
		FS:       fsys,
		Graphics: gfx.NewDevice(raster.New(), gfx.Config{}),
		Now:      func() time.Duration { return time.Since(start) },
	})
}

// BenchmarkSmallFiles loads a folder on disk. The target is that ten times the
// files take at most twelve times as long.
func BenchmarkSmallFiles(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			loadAll(b, open(b, numbered("%d.png", count, pngFile(16, 16, red)).folder(b)), count)
		})
	}
}

// BenchmarkOtherSpellings loads files that are each searched for: images that their
// sheets name in another case, and accented names that a mod as large does not have.
// The target is the same.
func BenchmarkOtherSpellings(b *testing.B) {
	for _, count := range []int{300, 3000} {
		b.Run(fmt.Sprint("case/", count), func(b *testing.B) {
			loadAll(b, open(b, miscasedSheets(count).folder(b)), 2*count)
		})
		b.Run(fmt.Sprint("accents/", count), func(b *testing.B) {
			mod, base := numbered("art/mod%d.png", count, pngFile(4, 4, red)), numbered("art/é%d.png", count, pngFile(4, 4, red))
			loadAll(b, loader.Layer(open(b, mod.folder(b)), open(b, base.folder(b))), 2*count)
		})
	}
}

func loadAll(b *testing.B, fsys fs.FS, count int) {
	b.ReportAllocs()
	for b.Loop() {
		l := realLoader(fsys)
		g := l.Group()
		g.Add(".")
		if finish(l, g); l.Stats().Decodes != count {
			b.Fatal(g.Err())
		}
		l.Close()
	}
}

// BenchmarkTenMinutesOfMusic reports what a loaded track keeps. The target is
// under 2 MB beyond the file.
func BenchmarkTenMinutesOfMusic(b *testing.B) {
	track := wavFile(10 * time.Minute)
	l := realLoader(files{"theme.wav": track}.fs())
	defer l.Close()
	var kept int64
	for b.Loop() {
		before, g := liveHeap(), l.Group()
		theme := loader.Load[audio.Music](g, "theme.wav")
		if finish(l, g); theme.Get() == nil {
			b.Fatal(g.Err())
		}
		kept = liveHeap() - before
		g.Release()
	}
	b.ReportMetric(float64(kept-int64(len(track)))/1e6, "MB-beyond-file")
}

// BenchmarkHotReload times a save until its picture is in. The target is half a second.
func BenchmarkHotReload(b *testing.B) {
	s := newWatchedLoader(b, nil, files{"moth.png": pngFile(1, 1, red)})
	moth := loader.Load[gfx.Image](s.group, "moth.png").Get()
	for width := 2; b.Loop(); width++ {
		s.save("moth.png", pngFile(width, 1, red))
		s.await("the reload", func() bool { return moth.Size().X == float64(width) })
	}
}
