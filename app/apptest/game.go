package apptest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/app/internal/probe"
	"github.com/escapement/escapement/internal/backend/memnet"
)

// Game is a title under test. Its methods return it, so that they chain.
type Game struct {
	t      *testing.T
	bubble *bubble
	config app.Config
	args   []string
	dir    string

	network *Network // nil for a game on its own
	machine *memnet.Machine

	platform   *platform
	blockingFS *blockingFS
	output     output
	cancel     context.CancelFunc

	ended     atomic.Bool
	err       error
	errWanted bool
}

// Start prepares a title, with flags from its command line. The seed is 1 and the data folder is a new one, unless the flags
// say otherwise. The title boots at the first call that needs it, and is closed when the test ends.
//
// An error or a panic in the title fails the test, unless [Game.Close] collects it.
func Start(t *testing.T, config app.Config, flags ...string) *Game {
	b := newBubble(t)
	t.Cleanup(b.close)
	return newGame(t, b, config, flags)
}

func newGame(t *testing.T, b *bubble, config app.Config, flags []string) *Game {
	g := &Game{t: t, config: config, dir: t.TempDir(), bubble: b, blockingFS: &blockingFS{FS: config.Assets}}
	g.args = slices.Concat([]string{"--seed", "1", "--data-dir", g.dir}, flags)
	if config.Assets != nil {
		g.config.Assets = g.blockingFS
	}
	t.Cleanup(func() {
		g.stop()
		if g.err != nil && !g.errWanted {
			t.Errorf("the game ended with an error: %v", g.err)
		}
	})
	return g
}

// platform is the headless platform, with access to the running app for the test.
type platform struct {
	*headless.Platform
	probed probe.App
	game   *Game
	// timeSteps is written by the test before time moves, and read by the app after each sleep. That tells the race detector
	// that the test's reads came before the next frame, which moving the fake clock does not.
	timeSteps atomic.Int64
}

// Watch gives the app a network in memory, so that no test opens a socket by mistake.
func (p *platform) Watch(probed probe.App) {
	p.probed, probed.Transport = probed, cmp.Or(p.game.machine, memnet.New(p.Clock.Now, 1).Machine())
}

// onOneClock returns the games that run whenever this one does.
func (p *platform) onOneClock() []*Game {
	if p.game.network != nil {
		return p.game.network.games
	}
	return []*Game{p.game}
}

// advance lets time go by, and then any more that the current frames need to end.
func (p *platform) advance(length time.Duration) {
	for _, g := range p.onOneClock() {
		g.platform.timeSteps.Add(1)
	}
	time.Sleep(length)
	p.finishFrame()
}

func (p *platform) finishFrame() {
	synctest.Wait()
	if slices.ContainsFunc(p.onOneClock(), func(g *Game) bool {
		return g.platform.probed.Services != nil && g.platform.probed.WaitingInFrame.Load()
	}) {
		p.advance(250 * time.Microsecond)
	}
}

func (p *platform) Sleep(until time.Duration) {
	p.Platform.Sleep(until)
	p.timeSteps.Load()
}

func (p *platform) Idle(until time.Duration) {
	p.Platform.Idle(until)
	p.timeSteps.Load()
}

// do runs a func in the bubble, booting the game first if need be.
func (g *Game) do(call func()) {
	if g.platform == nil {
		g.bubble.do(g.boot)
	}
	g.bubble.do(call)
}

func (g *Game) boot() {
	g.platform = &platform{Platform: headless.New(), game: g}
	var ctx context.Context
	ctx, g.cancel = context.WithCancel(context.Background())
	go func() {
		defer func() { g.ended.Store(true) }() // a state may call t.Fatal
		g.err = app.Run(ctx, g.config, app.Launch{
			Platform: g.platform, Headless: g.platform, Args: g.args, Stdout: &g.output, Stderr: &g.output,
		})
	}()
}

// Run advances the real-time clock by length. The display runs at 60 Hz.
func (g *Game) Run(length time.Duration) *Game {
	g.do(func() { g.platform.advance(length) })
	return g
}

// Await runs until a state is on top, and fails the test if that takes 30 s.
func (g *Game) Await(state string) *Game {
	g.t.Helper()
	return g.until(state, 30*time.Second, func() bool { return g.state() == state })
}

// AwaitTick runs until the world has reached a tick, and fails the test if that takes an hour.
func (g *Game) AwaitTick(tick int64) *Game {
	g.t.Helper()
	return g.until("the tick", time.Hour, func() bool { return g.worldProgress(false).Tick >= tick })
}

// AwaitEnd runs until the game ends by itself, and returns its error. It fails the
// test if that takes an hour.
func (g *Game) AwaitEnd() error {
	g.t.Helper()
	g.until("the end", time.Hour, g.ended.Load)
	return g.Close()
}

func (g *Game) until(what string, timeout time.Duration, reached func() bool) *Game {
	g.t.Helper()
	var ok bool
	g.do(func() { ok = g.advanceUntil(timeout, reached) })
	if !ok && g.ended.Load() {
		g.errWanted = true
		g.t.Fatalf("the game ended before %s: %v\n%s", what, g.err, g.Output())
	} else if !ok {
		g.t.Fatalf("gave up on %s after %v, with %s on top\n%s", what, timeout, g.state(), g.Output())
	}
	return g
}

// advanceUntil moves the clock in steps shorter than a frame, until reached is true or the time-out has passed.
func (g *Game) advanceUntil(timeout time.Duration, reached func() bool) bool {
	const step = 4 * time.Millisecond
	for g.platform.finishFrame(); !reached() && !g.ended.Load() && timeout > 0; timeout -= step {
		g.platform.advance(step)
	}
	return reached()
}

// Close ends the game as closing its window would, unless it has ended, and
// returns the error that it ended with.
func (g *Game) Close() error {
	g.do(func() {})
	g.stop()
	g.errWanted = true
	return g.err
}

func (g *Game) stop() {
	if g.platform != nil {
		g.bubble.do(func() {
			g.blockingFS.openAll()
			g.cancel()
			g.advanceUntil(time.Hour, g.ended.Load)
		})
	}
}

// Dir returns the data folder that Start made. Give it to a second game as
// --data-dir, to see what the first has saved.
func (g *Game) Dir() string { return g.dir }

// Output returns what the game has written to standard output and standard error.
func (g *Game) Output() string {
	g.output.Lock()
	defer g.output.Unlock()
	return g.output.text.String()
}

type output struct {
	sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.text.Write(p)
}
