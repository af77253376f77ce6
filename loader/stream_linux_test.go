package loader_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/escapement/escapement/loader"
)

// BenchmarkStream400MB loads 100 images of 4 MiB at 60 frames a second. The target
// is an overrun of at most 1 ms, and at most 64 MiB in flight. The worst overrun is
// also given in the thread's own time, which leaves out what a hypervisor took.
func BenchmarkStream400MB(b *testing.B) {
	b.Run("loading", func(b *testing.B) { stream400MB(b, loader.Normal) })
	b.Run("prefetch", func(b *testing.B) { stream400MB(b, loader.Background) })
}

func stream400MB(b *testing.B, priority loader.Priority) {
	const budget = 4 * time.Millisecond
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.NumCPU() + 1))
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	fsys := numbered("%d.png", 100, grainyPNG()).fs()
	var overruns []time.Duration
	inFlight, ownOverrun := 0, time.Duration(0)
	for b.Loop() {
		l := realLoader(fsys)
		g := l.Group()
		g.SetPriority(priority)
		g.Add(".")
		for frames := time.Tick(time.Second / 60); !g.Done(); <-frames {
			inFlight = max(inFlight, l.Stats().InFlight)
			start, ownStart := time.Now(), threadTime(b)
			l.Update(budget)
			overruns = append(overruns, max(time.Since(start)-budget, 0))
			ownOverrun = max(ownOverrun, threadTime(b)-ownStart-budget)
		}
		if g.Err() != nil {
			b.Fatal(g.Err())
		}
		l.Close()
	}
	slices.Sort(overruns)
	b.ReportMetric(overruns[len(overruns)*99/100].Seconds()*1000, "ms-over-p99")
	b.ReportMetric(slices.Max(overruns).Seconds()*1000, "ms-over-worst")
	b.ReportMetric(ownOverrun.Seconds()*1000, "ms-over-worst-cpu")
	b.ReportMetric(float64(inFlight)/(1<<20), "MiB-in-flight")
}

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

func threadTime(b *testing.B) time.Duration {
	var t unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t); err != nil {
		b.Fatal(err)
	}
	return time.Duration(t.Nano())
}
