package online

import "time"

// MaxPacket is the size of the largest packet that a session sends or accepts, in bytes.
const MaxPacket = 1100

// Transport carries packets between a host and those who join it. Its methods return
// at once, and report a failure as a [Failed] event of the socket.
type Transport interface {
	// Host waits for others at a place. The socket reports [Opened], and then each peer that connects.
	Host(Place) Socket
	// Join connects to the host at a place, which is then the socket's only peer.
	Join(Place) Socket
	// Find reports each host of a title on the local network as [Found], again and again until the socket is closed.
	Find(title string) Socket
}

// Place is where players meet.
type Place struct {
	// Address is an IP address and port or, with a Relay, a room code. A host may leave it for the transport to choose.
	Address string
	// Relay is the URL of the server to meet through, if any.
	Relay string
	// Title is the game's and Name is the player's, for those who search the local network.
	Title, Name string
}

// Socket sends and receives packets, which may be lost, repeated or reordered, but never
// changed. Any goroutine may call its methods, and only Close may block.
type Socket interface {
	// Send does not keep the packet, and ignores a peer that is not connected.
	Send(peer int, packet []byte)
	// Receive returns the next event, if there is one. Its Packet is valid until the next call.
	Receive() (Event, bool)
	// Drop disconnects a peer.
	Drop(peer int)
	// Close gives the last packets a moment to leave, and ends the socket's goroutines.
	Close()
}

// Event is something that happened to a [Socket].
type Event struct {
	Kind EventKind
	// Peer numbers a socket's connections. No number is used twice.
	Peer int
	// Packet has waited in the socket for Age.
	Packet []byte
	Age    time.Duration
	// Place is where others can join, for Opened and Found.
	Place Place
	// Err is the cause of Failed, in words for a player.
	Err error
}

// EventKind is what an [Event] reports.
type EventKind uint8

// The kinds of event.
const (
	Opened       EventKind = iota + 1 // a host is ready to be joined
	Connected                         // packets can be sent to Peer
	Received                          // Packet came from Peer
	Disconnected                      // Peer has gone
	Found                             // there is a host at Place
	Failed                            // the socket cannot host, join or search
)
