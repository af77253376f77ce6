package loader_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/raster"
	"github.com/escapement/escapement/loader"
)

// grainyPNG returns 4 MiB of pixels that take real work to decode.
func grainyPNG() string {
	random, m := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rect(0, 0, 1024, 1024))
	for i := range 1024 * 1024 {
		if x, y := i%1024, i/1024; (x%128-64)*(x%128-64)+(y%128-64)*(y%128-64) < 58*58 {
			grain := random.IntN(8)
			m.SetNRGBA(x, y, color.NRGBA{uint8(x/8 + grain), uint8(y/8 + grain), 200, 255})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		panic(err)
	}
	return file.String()
}

func realLoader(fsys fs.FS) *loader.Loader {
	start := time.Now()
	return loader.New(loader.Config{
		FS:       fsys,
		Graphics: gfx.NewDevice(raster.New(), gfx.Config{}),
		Now:      func() time.Duration { return time.Since(start) },
	})
}

// BenchmarkStream400MB loads 100 images of 4 MiB at 60 frames a second. The target
// is an overrun of at most 1 ms, and at most 64 MiB in flight.
func BenchmarkStream400MB(b *testing.B) {
	const budget = 4 * time.Millisecond
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.NumCPU() + 1))
	fsys := numbered("%d.png", 100, grainyPNG()).fs()
	var overruns []time.Duration
	inFlight := 0
	for b.Loop() {
		l := realLoader(fsys)
		g := l.Group()
		g.Add(".")
		for frames := time.Tick(time.Second / 60); !g.Done(); <-frames {
			inFlight = max(inFlight, l.Stats().InFlight)
			start := time.Now()
			l.Update(budget)
			overruns = append(overruns, max(time.Since(start)-budget, 0))
		}
		if g.Err() != nil {
			b.Fatal(g.Err())
		}
		l.Close()
	}
	slices.Sort(overruns)
	b.ReportMetric(overruns[len(overruns)*99/100].Seconds()*1000, "ms-over-p99")
	b.ReportMetric(slices.Max(overruns).Seconds()*1000, "ms-over-worst")
	b.ReportMetric(float64(inFlight)/(1<<20), "MiB-in-flight")
}

// BenchmarkSmallFiles loads a folder on disk. The target is that ten times the
// files take at most twelve times as long.
func BenchmarkSmallFiles(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			fsys := open(b, numbered("%d.png", count, pngFile(16, 16, red)).folder(b))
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
		})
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
	s := newStudio(b, nil, files{"moth.png": pngFile(1, 1, red)})
	moth := loader.Load[gfx.Image](s.group, "moth.png").Get()
	for width := 2; b.Loop(); width++ {
		s.save("moth.png", pngFile(width, 1, red))
		s.await("the reload", func() bool { return moth.Size().X == float64(width) })
	}
}
