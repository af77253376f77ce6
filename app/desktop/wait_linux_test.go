package desktop

import (
	"log/slog"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop/internal/virtualpad"
	"github.com/escapement/escapement/geom"
)

// BenchmarkIdleWithAPad needs a display: SDL's dummy one polls whatever is attached.
func BenchmarkIdleWithAPad(b *testing.B) {
	runtime.LockOSThread()
	p := new(platform)
	defer p.Close()
	if _, err := p.Open(app.Setup{Logical: geom.V(64, 36), Log: slog.New(slog.DiscardHandler)}); err != nil {
		b.Skip(err)
	}
	_ = p.Present()
	if _, err := virtualpad.Plug(true); err != nil {
		b.Fatal(err)
	}
	var before, after syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	for b.Loop() {
		for until := p.clock.Now() + time.Second; p.clock.Now() < until; p.Idle(until) {
			for pending := true; pending; {
				_, pending = p.Poll()
			}
		}
	}
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	busy := time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
	b.ReportMetric(float64(after.Nvcsw-before.Nvcsw)/b.Elapsed().Seconds(), "wake-ups/s")
	b.ReportMetric(100*busy.Seconds()/b.Elapsed().Seconds(), "%CPU")
}
