package states

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"

	"github.com/escapement/escapement/internal/hidden"
	"github.com/escapement/escapement/internal/netplay"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/sim"
)

// Graph is a title's states and the transitions between them. It is only data:
// mistakes are kept for [Graph.Check], which the app calls before a window opens.
// Its methods return it, so that they chain.
type Graph struct {
	hiddenMethods //lint:ignore U1000 hidden.Of uses it

	home        string
	states      []node
	indexes     map[string]int // where each name first is in states
	transitions []Transition
	guards      map[trigger][]guard
	rows        []menuRow
	options     []Option
	menus       Menus
	filter      Filter
	mistakes    []error
	turnBased   bool // the game is drawn on demand, so Options offers no choice of loop

	// These are set if Playing has a plain world, and so has replays and saves.
	verify   func(fs.FS, io.Reader) (*Verdict, error)
	decode   func(slot string, payload []byte) (decodedSave, error)
	allParts func(fs.FS) []sim.Part
	world    any // a nil pointer of the world's type
	phases   []phase

	// These are set if the game can be played online.
	online           *online.Config
	identity         func(fs.FS) (sim.Identity, error)
	lobby            string // the name of the stock lobby
	stockTransitions int    // how many of the transitions Standard made
}

// hiddenGraph has the methods of a graph that only package app calls. See package hidden.
type hiddenGraph struct{ Public *Graph }

type hiddenMethods = hidden.Methods[hiddenGraph]

// OnlineSeats returns how many can play the game online, or 0.
func (h hiddenGraph) OnlineSeats() int {
	if h.Public.online == nil {
		return 0
	}
	return netplay.Seats(*h.Public.online)
}

type node struct {
	name string
	make Factory
}

type menuRow struct {
	of, label string
	signal    sim.Signal
}

// Transition says where a signal leads from a state. A [Pop] and an [End] have no To.
type Transition struct {
	From string
	On   sim.Signal
	To   string
	How  How
}

// How is what a transition does to the stack of states.
type How uint8

const (
	// Switch leaves every state on the stack for the new one.
	Switch How = iota
	// Push opens the new state over this one.
	Push
	// Pop closes this state, and returns to the one under it.
	Pop
	// End quits the app.
	End
)

// NewGraph returns the smallest graph: Boot, Loading, Error, and the title's first screen. Most titles start from [Standard]
// instead.
func NewGraph(name string, first Factory) *Graph {
	g := &Graph{home: name}
	g.Add(bootName, func() State { return new(boot) })
	g.Add(loadingName, func() State { return new(Loading) })
	g.Add(errorName, func() State { return new(errorScreen) })
	return g.Add(name, first).Connect(
		Transition{bootName, booted, loadingName, Switch},
		Transition{loadingName, started, name, Switch},
		Transition{loadingName, Back, "", Pop},
		Transition{loadingName, failed, errorName, Push},
		Transition{errorName, retry, "", Pop},
	)
}

// Add adds a state with no transitions. See [Graph.Connect].
func (g *Graph) Add(name string, factory Factory) *Graph {
	if g.indexes == nil {
		g.indexes = map[string]int{}
	}
	if name == lobbyName && g.lobby == lobbyName {
		g.renameLobby()
	}
	if g.node(name) == nil {
		g.indexes[name] = len(g.states)
	}
	g.states = append(g.states, node{name, factory})
	return g
}

// Connect adds transitions.
func (g *Graph) Connect(transitions ...Transition) *Graph {
	g.transitions = append(g.transitions, transitions...)
	return g
}

// implicitTransitions returns those that every state has: quitting, waiting under Loading, loading a save and joining a game.
func (g *Graph) implicitTransitions() (all []Transition) {
	for _, n := range g.states {
		all = append(all, Transition{n.name, Quit, "", End}, Transition{n.name, wait, loadingName, Push})
		if g.decode != nil {
			all = append(all, Transition{n.name, resume.Signal(), playingName, Switch})
		}
		if g.online != nil {
			all = append(all, Transition{n.name, joinGame, playingName, Switch})
		}
	}
	return all
}

type guard func(*Frame) bool

// Guard lets allow refuse a state's transition on a signal. It is called with that state's frame,
// before anything changes. If it returns false the signal is dropped, and allow may raise another.
// All the guards of a transition must agree. Closing the window is not a transition.
func (g *Graph) Guard(from string, on sim.Signal, allow func(*Frame) bool) *Graph {
	if g.guards == nil {
		g.guards = map[trigger][]guard{}
	}
	g.guards[trigger{from, on}] = append(g.guards[trigger{from, on}], allow)
	return g
}

// Replace puts a title's own state in the place of another, with the same transitions.
func (g *Graph) Replace(name string, factory Factory) *Graph {
	if n := g.node(name); n != nil {
		n.make = factory
	} else {
		g.mistakes = append(g.mistakes, fmt.Errorf("states: there is no %s to replace", name))
	}
	return g
}

// Screen adds a state that takes the place of all others. From it, [Back] and
// [Home] lead to the first screen, and [Play] to a new game.
func (g *Graph) Screen(name string, factory Factory, ways ...Way) *Graph {
	return g.addWithExits(name, factory, Switch, ways).Connect(Transition{name, Back, g.home, Switch})
}

// Overlay adds a state that opens over the one that it is reached from. [Back]
// closes it, [Home] leads to the first screen, and [Play] to a new game.
func (g *Graph) Overlay(name string, factory Factory, ways ...Way) *Graph {
	return g.addWithExits(name, factory, Push, ways).Connect(Transition{name, Back, "", Pop})
}

func (g *Graph) addWithExits(name string, factory Factory, how How, ways []Way) *Graph {
	g.Add(name, factory).Connect(Transition{name, Home, g.home, Switch})
	if g.node(playingName) != nil {
		g.Connect(Transition{name, Play, playingName, Switch})
	}
	g.addWays(name, how, ways...)
	return g
}

func (g *Graph) addWays(to string, how How, ways ...Way) {
	for _, way := range ways {
		signal := cmp.Or(way.signal, sim.Signal(to))
		g.Connect(Transition{way.from, signal, to, how})
		if way.label != "" {
			g.rows = append(g.rows, menuRow{way.from, way.label, signal})
		}
	}
}

// Way is a transition into a state that is being added.
type Way struct {
	from, label string
	signal      sim.Signal
}

// On enters the new state when another state, or its rules, raise a signal.
func On(from string, signal sim.Signal) Way { return Way{from: from, signal: signal} }

// MenuRow enters the new state from a new row of "Menu" or "Paused", which goes just above the last row.
// The label may be the key of a phrase.
func MenuRow(of, label string) Way { return Way{from: of, label: label} }

// Options adds rows of the title's own to the Options screen.
func (g *Graph) Options(options ...Option) *Graph {
	g.options = append(g.options, options...)
	return g
}

func (g *Graph) node(name string) *node {
	if i, ok := g.indexes[name]; ok {
		return &g.states[i]
	}
	return nil
}
