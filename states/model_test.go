package states_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// A basket is a world of purchases. Undo rewinds to just before the last tick that had any.
type basket struct{ Items, Ticks []int64 }

const purchase sim.Command[int64] = "purchase"

func stepBasket(w *basket, t *sim.Tick) {
	for item := range purchase.Received(t) {
		w.Items, w.Ticks = append(w.Items, item), append(w.Ticks, t.N)
	}
	if t.Whole && t.Input(0).Pressed("undo") && len(w.Ticks) > 0 {
		t.Rewind(int(t.N - w.Ticks[len(w.Ticks)-1] + 1))
	}
}

// progress is what the model knows of a world.
type progress struct {
	taken   [][]int64 // by ticks, with those of one tick together
	waiting []int64
}

func (p progress) clone() progress { return progress{slices.Clone(p.taken), slices.Clone(p.waiting)} }

// A modelPlayer plays at random, and works out what the game should hold from what it did alone.
type modelPlayer struct {
	*testing.T
	loop, dir string
	game      *apptest.Game
	order     func(*states.Frame) // for Shop's next update
	done      []string

	progress
	stack    []string
	slots    map[string]progress
	loadedAt int  // how many of taken came from the last load, and so cannot be undone
	changed  bool // since that load
	lastItem int64
}

// Shop holds game time and does as it is ordered. It leaves a tip on closing.
func (p *modelPlayer) config() app.Config {
	rules := sim.Rules[basket]{Hz: 20, Step: stepBasket, History: time.Hour}
	game := states.Playing(rules, func(*gfx.Canvas, loop.View[basket]) {})
	game.Autosave, game.Policy.MaxFPS = time.Hour, 30
	shop := spy{
		policy: loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen},
		enter:  func(f *states.Frame) { f.Hold() },
		exit:   func(f *states.Frame) { purchase.Send(f, -1) },
		update: func(f *states.Frame) error {
			if order := p.order; order != nil {
				p.order = nil
				order(f)
			}
			return nil
		},
	}
	graph := states.Standard(game).
		Overlay("Shop", shop.factory(), states.On("Playing", "Shop"), states.On("Paused", "Shop")).
		Connect(states.Transition{From: "Shop", On: "Rest", To: "Paused", How: states.Push}).
		Screen("Resume", spy{enter: func(f *states.Frame) { f.Load(states.AutoSlot) }}.factory(), states.On("Menu", "Resume"))
	return app.Config{States: graph, Size: geom.V(16, 9), Bindings: input.Bindings{input.Bind("undo", "Undo", input.R)}}
}

func (p *modelPlayer) start() {
	p.game = apptest.Start(p.T, p.config(), "--loop", p.loop, "--data-dir", p.dir, "--record", filepath.Join(p.dir, "replay")).Await("Menu")
	p.stack, p.progress, p.loadedAt = []string{"Playing"}, progress{}, 0
	if _, saved := p.slots[states.AutoSlot]; saved {
		p.load(states.AutoSlot, func() { p.game.Signal("Resume") })
	} else {
		p.game.Tap(input.Return).Await("Playing").Run(10 * time.Second) // a shorter game is not autosaved
	}
}

func (p *modelPlayer) top() string { return p.stack[len(p.stack)-1] }

func (p *modelPlayer) inShop(order func(*states.Frame)) {
	p.order = order
	p.game.Send(app.Event{Kind: app.Exposed})
}

func (p *modelPlayer) pop() {
	if p.top() == "Shop" {
		p.waiting, p.changed = append(p.waiting, -1), true
	}
	p.stack = p.stack[:len(p.stack)-1]
}

func (p *modelPlayer) load(slot string, ask func()) {
	_, exists := p.slots[slot]
	paused := slices.Contains(p.stack, "Paused")
	ask()
	if exists {
		p.progress, p.loadedAt, p.changed = p.slots[slot].clone(), len(p.slots[slot].taken), false
		if p.stack = p.stack[:1]; paused {
			p.stack = append(p.stack, "Paused")
		}
	}
}

func (p *modelPlayer) quit() {
	equal(p.T, "the error", p.game.Close(), nil)
	for len(p.stack) > 0 {
		p.pop()
	}
	if p.changed {
		p.slots[states.AutoSlot] = p.clone()
	}
	replay, err := os.Open(filepath.Join(p.dir, "replay"))
	if err != nil {
		p.Fatal(err)
	}
	defer replay.Close()
	if _, err := p.config().States.Verify(nil, replay); err != nil {
		p.Fatalf("after %v: %v", p.done, err)
	}
}

// moves returns what can be done now, by name.
func (p *modelPlayer) moves() map[string]func() {
	moves := map[string]func(){}
	open := func(name string, signal sim.Signal) {
		if !slices.Contains(p.stack, name) {
			moves["open "+name] = func() { p.game.Signal(signal); p.stack = append(p.stack, name) }
		}
	}
	if p.top() == "Playing" {
		open("Paused", states.Pause)
		moves["undo"] = func() {
			p.game.Tap(input.R)
			p.taken = p.taken[:max(len(p.taken)-1, p.loadedAt)]
		}
	} else {
		moves["close"] = func() { p.game.Signal(states.Back); p.pop() }
	}
	if p.top() != "Shop" {
		open("Shop", "Shop")
		moves["F5"] = func() { p.game.Tap(input.F5); p.slots[states.QuickSlot] = p.clone() }
		moves["F9"] = func() { p.load(states.QuickSlot, func() { p.game.Tap(input.F9) }) }
		return moves
	}
	open("Paused", "Rest")
	moves["buy"] = func() {
		p.lastItem++
		p.inShop(func(f *states.Frame) { purchase.Send(f, p.lastItem) })
		p.waiting, p.changed = append(p.waiting, p.lastItem), true
	}
	moves["save"] = func() { p.inShop(func(f *states.Frame) { f.Save("camp") }); p.slots["camp"] = p.clone() }
	moves["load"] = func() { p.load("camp", func() { p.inShop(func(f *states.Frame) { f.Load("camp") }) }) }
	return moves
}

func (p *modelPlayer) check() {
	if p.game.Run(200 * time.Millisecond); p.top() == "Playing" {
		if p.changed = true; len(p.waiting) > 0 {
			p.taken, p.waiting = append(p.taken, p.waiting), nil
		}
	}
	if state := p.game.Status().State; state != p.top() {
		p.Fatalf("after %v: %s is on top, want %s\n%s", p.done, state, p.top(), p.game.Output())
	}
	if items, want := apptest.World[basket](p.game).Items, slices.Concat(p.taken...); !slices.Equal(items, want) {
		p.Fatalf("after %v:\ngot  %v\nwant %v", p.done, items, want)
	}
}

func TestEveryLoadHoldsWhatThePlayerHadDone(t *testing.T) {
	for i, mode := range loop.Modes() {
		for seed := 3 * i; seed < 3*i+3; seed++ {
			t.Run(fmt.Sprint(mode, " seed ", seed), func(t *testing.T) {
				dice := rand.New(rand.NewPCG(uint64(seed), 0))
				p := &modelPlayer{T: t, loop: mode.String(), dir: t.TempDir(), slots: map[string]progress{}}
				p.start()
				for range 100 {
					p.check()
					if dice.IntN(12) == 0 {
						p.done = append(p.done, "quit")
						p.quit()
						p.start()
						continue
					}
					moves := p.moves()
					name := slices.Sorted(maps.Keys(moves))[dice.IntN(len(moves))]
					p.done = append(p.done, name)
					moves[name]()
				}
				p.check()
				p.quit()
			})
		}
	}
}
