package app_test

import (
	"context"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
)

// A treadmill is a platform whose clock jumps to each deadline, and that draws onto nothing.
type treadmill struct {
	*headless.Platform
	b      *testing.B
	clock  leapingClock
	frames int
}

const warmUp = 600

func (p *treadmill) Open(setup app.Setup) (app.Hardware, error) {
	hardware, err := p.Platform.Open(setup)
	hardware.Graphics, hardware.Clock = nowhere{}, &p.clock
	return hardware, err
}

func (p *treadmill) Sleep(until time.Duration) { p.clock.leap(until) }

func (p *treadmill) Present() error {
	switch p.frames++; {
	case p.frames < 30:
		time.Sleep(time.Millisecond) // for the loader
	case p.frames == warmUp:
		p.b.ResetTimer()
	case p.frames == warmUp+p.b.N:
		p.b.StopTimer()
		p.Send(app.Event{Kind: app.CloseRequested})
	}
	return nil
}

// BenchmarkFrame is the framework's share of a Playing frame with one tick in it,
// while music plays and a key is held.
func BenchmarkFrame(b *testing.B) {
	script := filepath.Join(b.TempDir(), "script")
	if err := os.WriteFile(script, []byte("await Menu\ntap Return\nawait Playing\npress Right"), 0o644); err != nil {
		b.Fatal(err)
	}
	for _, mode := range loop.Modes() {
		b.Run(mode.String(), func(b *testing.B) {
			game := testtitle.Game(new(testtitle.Scene))
			game.Autosave = -1
			b.ReportAllocs()
			platform := &treadmill{Platform: headless.New(), b: b, clock: leapingClock{leapt: make(chan struct{}, 1)}}
			args := []string{"--data-dir", b.TempDir(), "--script", script, "--loop", mode.String()}
			if err := app.Run(context.Background(), testtitle.Config(game), app.Launch{Platform: platform, Args: args}); err != nil {
				b.Fatal(err)
			}
		})
	}
}

type leapingClock struct {
	now   atomic.Int64
	leapt chan struct{}
}

func (c *leapingClock) Now() time.Duration { return time.Duration(c.now.Load()) }

func (c *leapingClock) leap(to time.Duration) {
	c.now.Store(int64(max(to, c.Now())))
	select {
	case c.leapt <- struct{}{}:
	default:
	}
}

// Sleep is for the simulation goroutine, which is the only one that sleeps here.
func (c *leapingClock) Sleep(until time.Duration, wake <-chan struct{}) {
	if until == loop.Never {
		<-wake
		return
	}
	for c.Now() < until {
		select {
		case <-c.leapt:
		case <-wake:
			return
		}
	}
}

type nowhere struct{}

func (nowhere) MaxTextureSize() int                             { return 4096 }
func (nowhere) NewTexture(gfx.TextureSpec) (gfx.Texture, error) { return nowhere{}, nil }
func (nowhere) Begin(image.Point) error                         { return nil }
func (nowhere) Clear(gfx.Texture, color.NRGBA) error            { return nil }
func (nowhere) Draw(*gfx.Batch) error                           { return nil }
func (nowhere) ReadPixels(gfx.Texture, *image.RGBA) error       { return nil }
func (nowhere) Write(image.Point, *image.NRGBA) error           { return nil }
func (nowhere) Free()                                           {}
