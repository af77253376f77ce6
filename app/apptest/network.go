package apptest

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/internal/backend/memnet"
	"github.com/escapement/escapement/online"
)

// Network runs several games on one clock, connected in memory, so that running any of them runs them all. It
// takes the place of each title's transport, and opens no socket. Any text is an address for --host and --join.
type Network struct {
	t      *testing.T
	bubble *bubble
	net    *memnet.Network
	games  []*Game
}

// NewNetwork returns a network with no delay or loss.
func NewNetwork(t *testing.T) *Network {
	n := &Network{t: t, bubble: newBubble(t)}
	n.bubble.do(func() {
		began := time.Now()
		n.net = memnet.New(func() time.Duration { return time.Since(began) }, 1)
	})
	t.Cleanup(n.bubble.close)
	return n
}

// Start is the package's [Start] for a game on the network. The game boots at once.
func (n *Network) Start(config app.Config, flags ...string) *Game {
	g := newGame(n.t, n.bubble, config, flags)
	g.network, g.machine = n, n.net.Machine()
	n.games = append(n.games, g)
	return g.Run(0)
}

// Set gives every link a delay, jitter that reorders packets, and loss.
func (n *Network) Set(c online.Conditions) *Network {
	n.net.Set(c)
	return n
}

// Cut stops every packet to and from a game, until mend is called.
func (n *Network) Cut(g *Game) (mend func()) {
	g.machine.Cut(true)
	return func() { g.machine.Cut(false) }
}
