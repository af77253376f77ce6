// Package sockettest waits for the events of an [online.Socket] on a real network.
package sockettest

import (
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/online"
)

// Patience is how long a test waits for what must happen.
const Patience = 30 * time.Second

// Keep closes a socket at the end of the test.
func Keep(t testing.TB, s online.Socket) online.Socket {
	t.Cleanup(s.Close)
	return s
}

// Until waits for a condition.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(Patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Await returns the next event, which must be of a kind. It skips packets unless it waits for one.
func Await(t testing.TB, s online.Socket, kind online.EventKind) (e online.Event) {
	t.Helper()
	Until(t, "an event", func() (ok bool) {
		for e, ok = s.Receive(); ok && e.Kind == online.Received && kind != online.Received; {
			e, ok = s.Receive()
		}
		return ok
	})
	if e.Kind != kind {
		t.Fatalf("got %+v (%v), want an event of kind %d", e, e.Err, kind)
	}
	return e
}

// Fails waits for a failure that has some words.
func Fails(t testing.TB, s online.Socket, words string) {
	t.Helper()
	if err := Await(t, Keep(t, s), online.Failed).Err; !strings.Contains(err.Error(), words) {
		t.Errorf("failed with %q, want %q", err, words)
	}
}

// Host starts a host, and returns where it can be joined.
func Host(t testing.TB, transport online.Transport, place online.Place) (online.Socket, online.Place) {
	t.Helper()
	host := Keep(t, transport.Host(place))
	return host, Await(t, host, online.Opened).Place
}

// An End is a socket, and its number for the other end.
type End struct {
	online.Socket
	Peer int
}

// Join connects a new guest to a host, and returns both ends.
func Join(t testing.TB, transport online.Transport, host online.Socket, place online.Place) (atHost, atGuest End) {
	t.Helper()
	guest := Keep(t, transport.Join(place))
	atGuest = End{guest, Await(t, guest, online.Connected).Peer}
	return End{host, Await(t, host, online.Connected).Peer}, atGuest
}

// Deliver sends a packet sixty times a second until it arrives, and discards the events before it.
func Deliver(t testing.TB, from, to End, packet string) {
	t.Helper()
	var sent time.Time
	Until(t, "a packet", func() bool {
		if time.Since(sent) > time.Second/60 {
			from.Send(from.Peer, []byte(packet))
			sent = time.Now()
		}
		for e, ok := to.Receive(); ok; e, ok = to.Receive() {
			if e.Kind == online.Received && e.Peer == to.Peer && string(e.Packet) == packet {
				return true
			}
		}
		return false
	})
}
