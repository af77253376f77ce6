// Package rtc carries online play over WebRTC data channels:
//
//	states.Game[World]{Rules: rules, Scene: newScene, Online: rtc.Online(rtc.Options{Players: 4})}
//
// Players meet in one of two ways. Directly, the host listens on one port number, with TCP for
// WebRTC's offer and answer and UDP for the game, and guests on its local network can search for it.
// Through a relay, which is the command "escapement relay", they share a room code, and the
// game's packets take the shortest way that their routers allow.
//
// There is no default server: nothing is contacted that the title or the player did not name.
package rtc

import (
	"cmp"
	"slices"
	"time"

	"github.com/escapement/escapement/online"
)

// Options says how a title is played online. The zero value is for two players and no relay.
type Options struct {
	// Players, Window, Lockstep and Relay are those of [online.Config].
	Players  int
	Window   int
	Lockstep bool
	Relay    string
	// Port is used when an address has none. The default is 7654.
	Port int
	// Servers are used, beside the relay's own, by players who meet through a relay.
	Servers []Server
}

// Server is a standard STUN or TURN server.
type Server struct {
	// URL is such as "stun:example.com:3478" or "turn:example.com:3478?transport=udp".
	URL string
	// User and Password are for TURN. Anyone who has the game can read them.
	User, Password string
}

// Online returns the configuration of a title that plays over WebRTC. It opens no socket.
func Online(o Options) *online.Config {
	t := &transport{port: cmp.Or(o.Port, 7654), servers: slices.Clone(o.Servers), timeout: 7 * time.Second, linger: 100 * time.Millisecond}
	return &online.Config{Transport: t, Relay: o.Relay, Players: o.Players, Window: o.Window, Lockstep: o.Lockstep}
}

type transport struct {
	port    int
	servers []Server
	// timeout limits each attempt to connect, from the first look-up to the open channel.
	timeout time.Duration
	// linger is how long a connection's last packets have to leave.
	linger time.Duration
}

func (t *transport) Host(place online.Place) online.Socket {
	if place.Relay != "" {
		return t.start(place, (*socket).hostRoom)
	}
	return t.start(place, (*socket).hostDirect)
}

func (t *transport) Join(place online.Place) online.Socket {
	if place.Relay != "" {
		return t.start(place, (*socket).joinRoom)
	}
	return t.start(place, (*socket).joinDirect)
}

func (t *transport) Find(title string) online.Socket {
	return t.start(online.Place{Title: title}, (*socket).find)
}
