//go:build !js

package rtc

import (
	"net"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/escapement/escapement/internal/testkit/sockettest"
	"github.com/escapement/escapement/online"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newTransport() *transport { return Online(Options{}).Transport.(*transport) }

func hostOnLoopback(t testing.TB) (online.Socket, online.Place) {
	return sockettest.Host(t, newTransport(), online.Place{Address: "127.0.0.1:0"})
}

func connect(t testing.TB) (atHost, atGuest sockettest.End) {
	host, place := hostOnLoopback(t)
	return sockettest.Join(t, newTransport(), host, place)
}

func TestPacketsCrossBothWays(t *testing.T) {
	for _, address := range []string{"127.0.0.1:0", "[::1]:0", "localhost:0"} {
		t.Run(address, func(t *testing.T) {
			probe, err := net.Listen("tcp", address)
			if err != nil {
				t.Skip(err)
			}
			probe.Close()
			host, place := sockettest.Host(t, newTransport(), online.Place{Address: address})
			_, port, _ := net.SplitHostPort(place.Address)
			place.Address = strings.TrimSuffix(address, "0") + port
			atHost, atGuest := sockettest.Join(t, newTransport(), host, place)
			sockettest.Deliver(t, atHost, atGuest, "hello")
			sockettest.Deliver(t, atGuest, atHost, strings.Repeat("x", online.MaxPacket))
		})
	}
}

func TestTheLastPacketArrivesAndThenTheOtherSideIsTold(t *testing.T) {
	for name, end := range map[string]func(sockettest.End){
		"Close": func(e sockettest.End) { e.Close() },
		"Drop":  func(e sockettest.End) { e.Drop(e.Peer) },
	} {
		t.Run(name, func(t *testing.T) {
			atHost, atGuest := connect(t)
			atHost.Send(atHost.Peer, []byte("goodbye"))
			end(atHost)
			if got := sockettest.Await(t, atGuest, online.Received).Packet; string(got) != "goodbye" {
				t.Errorf("received %q", got)
			}
			if got := sockettest.Await(t, atGuest, online.Disconnected).Peer; got != atGuest.Peer {
				t.Errorf("peer %d has gone, want %d", got, atGuest.Peer)
			}
		})
	}
}
