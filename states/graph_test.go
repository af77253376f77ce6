package states_test

import (
	"fmt"
	"testing"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

func TestAMistakeInTheGraphIsNamed(t *testing.T) {
	some := spy{}.factory()
	into := func(to string, how states.How) states.Transition {
		return states.Transition{From: "Menu", On: sim.Signal(to), To: to, How: how}
	}
	for want, spoil := range map[string]func(*states.Graph){
		"Shop has no way out: add a transition from it": func(g *states.Graph) { g.Add("Shop", some).Connect(into("Shop", states.Push)) },
		"Shop is never reached":                         func(g *states.Graph) { g.Overlay("Shop", some) },
		"Paused is defined twice":                       func(g *states.Graph) { g.Add("Paused", some) },
		"Shop is not a state, but Menu leads to it":     func(g *states.Graph) { g.Connect(into("Shop", states.Switch)) },
		"Pasued is not a state":                         func(g *states.Graph) { g.Overlay("Shop", some, states.On("Pasued", "Buy")) },
		"Menu has two transitions on Play":              func(g *states.Graph) { g.Screen("Shop", some, states.On("Menu", states.Play)) },
		"Shop has no factory":                           func(g *states.Graph) { g.Screen("Shop", nil, states.On("Menu", "Buy")) },
		"there is no Shop to replace":                   func(g *states.Graph) { g.Replace("Shop", some) },
		"Options cannot take the row":                   func(g *states.Graph) { g.Screen("Shop", some, states.MenuRow("Options", "Buy")) },
		"Menu closes on Back, but nothing opens it": func(g *states.Graph) {
			g.Connect(states.Transition{From: "Menu", On: states.Back, How: states.Pop})
		},
		"Ping has no way out": func(g *states.Graph) {
			g.Add("Ping", some).Add("Pong", some).Connect(into("Ping", states.Switch),
				states.Transition{From: "Ping", On: "Go", To: "Pong"}, states.Transition{From: "Pong", On: "Go", To: "Ping"})
		},
	} {
		g := testtitle.Standard().States
		if err := g.Check(); err != nil {
			t.Fatal(err)
		}
		spoil(g)
		contains(t, fmt.Sprint(g.Check()), "states: "+want)
	}
}

func TestAWayOutMayLeadThroughAnOpenerOrEndTheApp(t *testing.T) {
	some := spy{}.factory()
	g := states.NewGraph("Board", some).Add("Ending", some).Add("Credits", some).Connect(
		states.Transition{From: "Board", On: "Won", To: "Ending"},
		states.Transition{From: "Ending", On: "Roll", To: "Credits", How: states.Push},
		states.Transition{From: "Credits", On: states.Back, How: states.Pop},
		states.Transition{From: "Credits", On: "Skip", How: states.Pop},
	)
	contains(t, fmt.Sprint(g.Check()), "Ending has no way out", "Credits has no way out")
	if err := g.Connect(states.Transition{From: "Ending", On: "Bye", How: states.End}).Check(); err != nil {
		t.Error(err)
	}
}

// BenchmarkManyStates builds, checks and prints a chain of overlays. The target is
// that ten times the states take at most twelve times as long.
func BenchmarkManyStates(b *testing.B) {
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			some := spy{}.factory()
			for b.Loop() {
				g := states.NewGraph("Room0", some)
				for i := range count {
					g.Overlay(fmt.Sprint("Room", i+1), some, states.On(fmt.Sprint("Room", i), "Next"))
				}
				if err := g.Check(); err != nil {
					b.Fatal(err)
				}
				g.Mermaid()
			}
		})
	}
}

func TestAWorldThatIsNotPlainIsRefused(t *testing.T) {
	type world struct{ Player struct{ Target *int } }
	rules := sim.Rules[world]{Step: func(*world, *sim.Tick) {}}
	err := states.Standard(states.Playing(rules, func(*gfx.Canvas, loop.View[world]) {})).Check()
	contains(t, fmt.Sprint(err), "Player.Target")
}

func TestMermaidKeepsOddNamesAsText(t *testing.T) {
	g := testtitle.Standard().States.Screen(`Bob's "shop"`, spy{}.factory(), states.On("Menu", "a;b"))
	contains(t, g.Mermaid(), `state "Bob's #quot;shop#quot;" as state_9`, "Menu --> state_9: a#59;b")
}

func ExampleGraph_Mermaid() {
	graph := states.NewGraph("Board", spy{}.factory()).
		Overlay("Rules", spy{}.factory(), states.On("Board", "Help"))
	fmt.Print(graph.Mermaid())
	// Output:
	// stateDiagram-v2
	//     [*] --> Boot
	//     Boot --> Loading: Booted
	//     Loading --> Board: Started
	//     Loading --> Error: Failed (push)
	//     Error --> Loading: Retry (pop)
	//     Rules --> Board: Home
	//     Board --> Rules: Help (push)
	//     Rules --> Board: Back (pop)
}
