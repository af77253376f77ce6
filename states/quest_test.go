package states_test

import (
	"fmt"
	"image/color"
	"io/fs"
	"strconv"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// A quest is a world with rooms, a shop and battles. N is a door, B starts a battle against
// a foe that takes two hits, H hits it, and R rewinds a second.
type quest struct {
	Room, Toll, Gold int32
	Foe              []int32
}

const (
	spend     sim.Command[int32] = "spend"
	fight     sim.Command[bool]  = "fight"
	withPurse sim.Setup[int32]   = "Play"
)

// tolls are the rooms: a file each, with a number in it.
var tolls = sim.Parts[int32]{Files: "rooms/*.txt", Read: func(files fs.FS, path string) (*int32, error) {
	data, err := fs.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	toll, err := strconv.Atoi(string(data))
	return new(int32(toll)), err
}}

func inBattle(w *quest) bool { return len(w.Foe) > 0 }

func stepQuest(w *quest, t *sim.Tick) {
	switch in := t.Input(0); {
	case !t.Whole:
	case in.Pressed("door"):
		w.Room++
	case in.Pressed("battle"):
		w.Foe = []int32{2}
	case in.Pressed("hit") && inBattle(w):
		sim.Emit(t, w.Foe[0])
		if w.Foe[0]--; w.Foe[0] == 0 {
			w.Foe, w.Gold = nil, w.Gold+10
			t.Signal("Won")
		}
	case in.Pressed("undo"):
		t.Rewind(60)
	}
	w.Toll = *tolls.Of(t, fmt.Sprint(w.Room))
}

func applyQuest(w *quest, t *sim.Tick) {
	for gold := range spend.Received(t) {
		w.Gold -= gold
	}
	for range fight.Received(t) {
		w.Foe = []int32{2}
	}
}

// questScene fills the screen with a colour whose red is the gold.
type questScene struct {
	blue   uint8
	heard  int
	policy loop.Policy
	update func(*states.Frame, loop.View[quest])
	draw   func(*gfx.Canvas, loop.View[quest])
}

func (s *questScene) Policy() loop.Policy           { return s.policy }
func (*questScene) Reset(*states.Frame, *quest)     {}
func (s *questScene) Hear(*states.Frame, sim.Event) { s.heard++ }

func (s *questScene) Update(f *states.Frame, v loop.View[quest]) {
	if s.update != nil {
		s.update(f, v)
	}
}

func (s *questScene) Draw(c *gfx.Canvas, _ *states.Frame, v loop.View[quest]) {
	if c.Clear(color.NRGBA{R: uint8(v.Cur.Gold), B: s.blue, A: 255}); s.draw != nil {
		s.draw(c, v)
	}
}

type questTitle struct {
	game          states.Game[quest]
	field, battle questScene
	files         fstest.MapFS
	shop          func(*states.Frame) // what the Shop overlay does in its next update
}

func newQuest() *questTitle {
	q := &questTitle{battle: questScene{blue: 200}, files: fstest.MapFS{}}
	for room := range 5 {
		q.files[fmt.Sprintf("rooms/%d.txt", room)] = &fstest.MapFile{Data: fmt.Append(nil, 100+room)}
	}
	// A scene of a phase may count on being in it.
	q.battle.update = func(_ *states.Frame, v loop.View[quest]) { _ = v.Cur.Foe[0] + v.Prev.Foe[0] }
	q.battle.draw = func(_ *gfx.Canvas, v loop.View[quest]) { _ = v.Cur.Foe[0] + v.Prev.Foe[0] }
	q.game.Scene = func(*states.Frame) states.Scene[quest] { return &q.field }
	q.game.Rules = sim.Rules[quest]{
		Step: stepQuest, Apply: applyQuest, Parts: []sim.PartReader{tolls}, History: 2 * time.Second,
		Init: func(w *quest, t *sim.Tick) { w.Gold, w.Toll = 30+withPurse.Of(t), *tolls.Of(t, "0") },
	}
	return q
}

func (q *questTitle) config() app.Config {
	shop := spy{policy: loop.Policy{Redraw: loop.OnDemand, Below: loop.Frozen}, update: func(f *states.Frame) error {
		if do := q.shop; do != nil {
			q.shop = nil
			do(f)
		}
		return nil
	}}
	graph := states.Standard(q.game).
		Overlay("Shop", shop.factory(), states.On("Playing", "Shop")).
		Overlay("Won", spy{enter: func(f *states.Frame) { f.Hold() }}.factory(), states.On("Playing", "Won")).
		Screen("Rich", spy{enter: func(f *states.Frame) { withPurse.Send(f, 50) }}.factory(), states.On("Menu", "Rich"))
	states.Phase(graph, "Battle", func(*states.Frame) states.Scene[quest] { return &q.battle }, inBattle)
	return app.Config{States: graph, Assets: q.files, Preload: []string{}, Size: geom.V(64, 36), Bindings: input.Bindings{
		input.Bind("door", "", input.N), input.Bind("battle", "", input.B), input.Bind("hit", "", input.H), input.Bind("undo", "", input.R),
	}}
}
