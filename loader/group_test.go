package loader_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
)

func TestOfTenAssetsEightLoadAndBothFailuresAreNamed(t *testing.T) {
	whole := pngFile(4, 4, red)
	f := numbered("%d.png", 9, whole)
	f["8.png"] = whole[:len(whole)/2]
	withTestLoader(t, f, loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		loaded := func() (n int) {
			for i := range 10 {
				if loader.Load[gfx.Image](g, fmt.Sprintf("%d.png", i)).Get() != nil {
					n++
				}
			}
			return n
		}
		loaded()
		r.finishLoading()
		const want = "load 8.png: PNG image: the file is cut short\nload 9.png: no such file"
		if n := loaded(); n != 8 || !g.Done() || g.Progress() == 1 || fmt.Sprint(g.Err()) != want || !errors.Is(g.Err(), fs.ErrNotExist) {
			t.Fatalf("%d loaded, done %v, progress %v, error:\n%v", n, g.Done(), g.Progress(), g.Err())
		}

		r.disk.MapFS["8.png"], r.disk.MapFS["9.png"] = r.disk.MapFS["0.png"], r.disk.MapFS["0.png"]
		if g.Retry(); g.Done() || g.Err() != nil {
			t.Errorf("just after Retry: done %v, error %v", g.Done(), g.Err())
		}
		r.finishLoading()
		if n := loaded(); n != 10 || g.Progress() != 1 || r.Stats().Decodes != 10 {
			t.Errorf("after Retry: %d loaded, progress %v, %+v", n, g.Progress(), r.Stats())
		}
	})
}

func TestProgressNeverFallsWhenFourAssetsNeedSixMore(t *testing.T) {
	f := numbered("more%d.script", 6, strings.Repeat(" ", 5000))
	f["a.script"], f["b.script"] = "more0.script more1.script", "more1.script more2.script"
	f["c.script"], f["d.script"] = "more3.script more4.script more5.script", ""
	withTestLoader(t, f, loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		g.Add("d.script", "a.script", "b.script", "c.script")
		for last := g.Progress(); r.frame(0); last = g.Progress() {
			if p, in := g.Progress(), r.Stats().Decodes; p < last || (p == 1) != (in == 10) || g.Done() != (in == 10) {
				t.Fatalf("progress went from %v to %v with %d in", last, p, in)
			}
		}
		if c := loader.Load[script](g, "c.script").Get(); g.Progress() != 1 || c.needs[2].Get() == nil {
			t.Errorf("progress ended at %v", g.Progress())
		}
	})
}

func TestProgressGoesByBytes(t *testing.T) {
	f := files{"s/small.script": strings.Repeat(" ", 10_000), "s/large.script": strings.Repeat(" ", 30_000)}
	for _, paths := range [][]string{{"s"}, {"s/small.script", "s/large.script"}} {
		withTestLoader(t, f, loader.Config{}, func(t *testing.T, r *testLoader) {
			defer r.disk.block("s/large.script")()
			g := r.Group()
			g.Add(paths...)
			if r.finishLoading(); math.Abs(g.Progress()-0.25) > 0.001 {
				t.Errorf("%v: progress is %v, want 0.25", paths, g.Progress())
			}
		})
	}
}

func TestLeavingHalfwayAHundredTimesLeavesNothingBehind(t *testing.T) {
	withTestLoader(t, numbered("%02d.png", 20, pngFile(300, 300, red)), loader.Config{MaxInFlight: 1 << 20}, func(t *testing.T, r *testLoader) {
		memory, textures, goroutines := liveHeap(), r.backend.Stats().Textures, runtime.NumGoroutine()
		for round := range 100 {
			g := r.Group()
			g.Add(".")
			for r.Stats().Decodes < 5*(round+1) {
				r.frame(0)
			}
			r.frame(0) // half of the sixth is uploaded
			g.Release()
			r.finishLoading()
		}
		if got, want := r.Stats(), (loader.Stats{Decodes: 500, Releases: 2100}); got != want {
			t.Errorf("%+v, want %+v", got, want)
		}
		if grown := liveHeap() - memory; grown > 300<<10 || r.backend.Stats().Textures != textures || runtime.NumGoroutine() > goroutines {
			t.Errorf("%d more bytes, %+v, %d goroutines", grown, r.backend.Stats(), runtime.NumGoroutine())
		}
	})
}

func TestAnAssetHandedFromStateToStateIsDecodedOnce(t *testing.T) {
	for _, midway := range []bool{false, true} {
		withTestLoader(t, files{"moth.png": pngFile(4, 4, red)}, loader.Config{}, func(t *testing.T, r *testLoader) {
			last, next := r.Group(), r.Group()
			old := loader.Load[gfx.Image](last, "moth.png")
			if !midway {
				r.finishLoading()
			}
			moth := loader.Load[gfx.Image](next, "./moth.png")
			last.Release()
			if midway {
				r.finishLoading()
			}
			if s := r.Stats(); s.Decodes != 1 || s.References != 1 || next.Progress() != 1 || r.colorOf(moth.Get()) != red || old.Get() != nil {
				t.Errorf("%+v, progress %v", s, next.Progress())
			}
		})
	}
}

func TestRestartingAStateThreeTimesReleasesEachSet(t *testing.T) {
	withTestLoader(t, numbered("%d.png", 50, pngFile(4, 4, red)), loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		for range 4 {
			g.Release()
			g = r.Group()
			for name := range r.disk.MapFS {
				g.Add(name)
			}
			r.finishLoading()
		}
		if s := r.Stats(); s.Releases != 150 || s.Assets != 50 || s.Bytes != 50*64 || r.device.Stats().Images != 50 {
			t.Errorf("%+v, %+v", s, r.device.Stats())
		}
	})
}

func TestAChildGroupPrefetchesUnseenAndLeavesWithItsParent(t *testing.T) {
	withTestLoader(t, files{"now.script": "", "next/a.png": pngFile(4, 4, red)}, loader.Config{}, func(t *testing.T, r *testLoader) {
		release := r.disk.block("next/a.png")
		playing := r.Group()
		ahead := playing.Group()
		playing.Add("now.script")
		ahead.Add("next", "missing.png")
		if r.finishLoading(); playing.Progress() != 1 || playing.Err() != nil || ahead.Done() {
			t.Errorf("the parent is at %v with error %v", playing.Progress(), playing.Err())
		}
		release()
		r.finishLoading()
		next := r.Group()
		next.Add("next")
		playing.Release()
		ahead.Add("now.script")
		if !next.Done() || loader.Load[gfx.Image](next, "next/a.png").Get() == nil || r.Stats().Assets != 2 {
			t.Errorf("done %v, %+v", next.Done(), r.Stats())
		}
	})
}

func TestHigherPrioritiesGoFirstAndCancelledFilesNotAtAll(t *testing.T) {
	withTestLoader(t, numbered("%d.script", 6, ""), loader.Config{Workers: 1}, func(t *testing.T, r *testLoader) {
		group := func(p loader.Priority, paths ...string) *loader.Group {
			g := r.Group()
			g.SetPriority(p)
			g.Add(paths...)
			return g
		}
		release := r.disk.block("0.script")
		group(loader.Normal, "0.script")
		synctest.Wait()
		group(loader.Background, "1.script", "2.script")
		group(loader.Normal, "3.script")
		group(loader.Background, "4.script").SetPriority(loader.Urgent + 1)
		group(loader.Urgent, "2.script")
		group(loader.Urgent, "1.script", "5.script").Release()
		release()
		r.finishLoading()
		if want := []string{"0.script", "4.script", "2.script", "3.script", "1.script"}; !slices.Equal(r.disk.opened, want) {
			t.Errorf("opened %v, want %v", r.disk.opened, want)
		}
	})
}

func TestResultsAppearOnlyInUpdateWhichIsWokenFor(t *testing.T) {
	var wakes atomic.Int32
	withTestLoader(t, files{"a.script": ""}, loader.Config{Wake: func() { wakes.Add(1) }}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		h := loader.Load[script](g, "a.script")
		if synctest.Wait(); h.Get() != nil || g.Done() || wakes.Load() != 1 || !r.Busy() || r.Stats().Queued != 1 {
			t.Fatalf("before Update: %d wakes, %+v", wakes.Load(), r.Stats())
		}
		if !r.Update(0) || h.Get() == nil || r.Busy() || r.Update(0) {
			t.Fatal("one Update did not settle it")
		}
		if n := testing.AllocsPerRun(10, func() {
			r.Update(time.Millisecond)
			loader.Load[script](g, "a.script").Get()
			_, _, _, _ = g.Progress(), g.Err(), r.Problems(), r.Stats()
		}); n != 0 {
			t.Errorf("an idle frame allocates %v times", n)
		}
	})
}

func TestAnyOrderOfRequestsAndReleasesEndsClean(t *testing.T) {
	f := files{
		"a/0.script": "1.script ../b/2.script", "a/1.script": "../b/2.script", "b/2.script": "", "b/bad.script": "gone.script",
		"b/loop.script": "loop.script", "a/t.png": pngFile(300, 300, red), "b/s.json": sheetFile("../a/t.png", 4), "a/README": "hello",
	}
	good := []string{"a", "a/0.script", "a/1.script", "a/t.png", "b/s.json"}
	paths := append(slices.Clone(good), ".", "b", "b/bad.script", "b/loop.script", "a/README")
	for seed := range uint64(60) {
		withTestLoader(t, f, loader.Config{MaxInFlight: 1}, func(t *testing.T, r *testLoader) {
			random := rand.New(rand.NewPCG(seed, 0))
			groups, doomed := []*loader.Group{r.Group(), r.Group(), r.Group()}, make([]bool, 3)
			for range 60 {
				switch i := random.IntN(3); random.IntN(8) {
				case 0, 1:
					path := paths[random.IntN(len(paths))]
					groups[i].Add(path)
					doomed[i] = doomed[i] || !slices.Contains(good, path)
				case 2:
					groups[i].Release()
					groups[i], doomed[i] = r.Group(), false
				case 3:
					groups[i].Retry()
					groups[i].SetPriority(loader.Priority(random.IntN(3)))
				default:
					r.frame(0)
				}
			}
			r.finishLoading()
			for i, g := range groups {
				if p := g.Progress(); !g.Done() || (g.Err() != nil) != doomed[i] || !(p >= 0 && p <= 1) {
					t.Errorf("seed %d: done %v, progress %v, error %v", seed, g.Done(), p, g.Err())
				}
				g.Release()
			}
			if s := r.Stats(); s.Assets+s.References+s.Queued+s.InFlight+int(s.Bytes)+r.device.Stats().Images != 0 {
				t.Errorf("seed %d: %+v, %+v", seed, s, r.device.Stats())
			}
		})
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestPrefetchingLeavesAWorkerIdleUntilTheFilesAreNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &recordingFS{MapFS: numbered("%d.script", 4, "").fs(), blocked: map[string]chan struct{}{}}
		l := loader.New(loader.Config{FS: d, Workers: 3, Decoders: scripts()})
		defer l.Close()
		g := l.Group()
		g.SetPriority(loader.Background)
		for name := range d.MapFS {
			defer d.block(name)()
			g.Add(name)
		}
		if synctest.Wait(); len(d.opened) != 2 {
			t.Errorf("in the background, three workers opened %v", d.opened)
		}
		g.SetPriority(loader.Normal)
		if synctest.Wait(); len(d.opened) != 3 {
			t.Errorf("at normal priority, three workers opened %v", d.opened)
		}
	})
}
