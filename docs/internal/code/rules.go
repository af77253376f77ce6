package code

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// World is a small one.
type World struct {
	Player      sim.Smooth[fixed.Vec]
	Gold, Score int32
	Items       []Item
}

// Item is for sale.
type Item uint8

// Boots are an item.
const Boots Item = 1

// Dashed is an event.
type Dashed struct{ From fixed.Vec }

// What goes into the rules and comes out.
const (
	Dash     input.Action       = "dash"
	Buy      sim.Command[Item]  = "buy"
	GameOver sim.Message[int32] = "GameOver"
)

// Step is the rules.
func Step(w *World, t *sim.Tick) {
	in := t.Input(0)
	push := in.Stick(input.Move)
	w.Player.Set(w.Player.Value.Add(push.Scale(t.DT.Times(200))))
	if !t.Whole {
		return // a partial step only moves things
	}
	if in.Pressed(Dash) {
		sim.Emit(t, Dashed{From: w.Player.Value})
		w.Player.Teleport(w.Player.Value.Add(push.Scale(fixed.Int(80))))
	}
	for item := range Buy.Received(t) {
		w.Gold, w.Items = w.Gold-40, append(w.Items, item)
	}
	if w.Gold < 0 {
		GameOver.Send(t, w.Score)
	}
}

// Versioned is rules that have changed once.
func Versioned() sim.Rules[World] {
	rules := sim.Rules[World]{Name: "shop", Version: 2, OldestReplay: 1, Step: Step}
	rules.Migrate = func(w *World, save sim.OldSave) error {
		old, err := sim.Old[struct{ Silver int32 }](save)
		if err == nil {
			w.Gold = old.Silver / 10
		}
		return err
	}
	return rules
}
