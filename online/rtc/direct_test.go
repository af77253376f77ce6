//go:build !js

package rtc

import (
	"context"
	"io"
	"net"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pion/webrtc/v4"
	"go.uber.org/goleak"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/internal/testkit/sockettest"
	"github.com/escapement/escapement/online"
)

func TestMain(m *testing.M) {
	sockettest.PlayIfAsked(newTransport())
	goleak.VerifyTestMain(m)
}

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
			patient := newTransport()
			patient.linger = sockettest.Patience
			host, place := sockettest.Host(t, patient, online.Place{Address: "127.0.0.1:0"})
			atHost, atGuest := sockettest.Join(t, newTransport(), host, place)
			packet := []byte("goodbye")
			atHost.Send(atHost.Peer, packet)
			clear(packet)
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

func TestOptionsReachTheConfig(t *testing.T) {
	got := *Online(Options{Players: 3, Window: 5, Lockstep: true, Relay: "relay"})
	if got.Transport = nil; got != (online.Config{Players: 3, Window: 5, Lockstep: true, Relay: "relay"}) {
		t.Errorf("%+v", got)
	}
}

func TestAnOfflineTitleLinksNoNetworkStack(t *testing.T) {
	for program, want := range map[string]bool{"../../examples/minimal": false, ".": true} {
		deps, err := exec.Command("go", "list", "-deps", program).Output()
		if got := regexp.MustCompile(`pion/webrtc|websocket|net/http`).Match(deps); err != nil || got != want {
			t.Errorf("%s links one: %v (%v)", program, got, err)
		}
	}
}

func TestAMissingPortIsTheTitles(t *testing.T) {
	for address, want := range map[string]string{
		"": ":9", ":5": ":5", "127.0.0.1\r\n": "127.0.0.1:9", "127.0.0.1:": "127.0.0.1:9", "127.0.0.1:0": "127.0.0.1:0",
		"::1": "[::1]:9", "[::1]": "[::1]:9", "[::1]:5": "[::1]:5", "localhost": "localhost:9",
	} {
		if got := withPort(address, 9); got != want {
			t.Errorf("%q is %q, want %q", address, got, want)
		}
	}
	host, place := hostOnLoopback(t)
	_, port, _ := net.SplitHostPort(place.Address)
	number, _ := net.LookupPort("tcp", port)
	sockettest.Join(t, Online(Options{Port: number}).Transport, host, online.Place{Address: "127.0.0.1"})
}

// serve accepts one connection on loopback, says something, and reads until the other side closes.
func serve(t *testing.T, says string) online.Place {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_, _ = io.WriteString(conn, says)
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	return online.Place{Address: listener.Addr().String()}
}

func TestFailuresAreInWordsForAPlayer(t *testing.T) {
	transport, impatient := newTransport(), newTransport()
	impatient.timeout = 50 * time.Millisecond
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer udp.Close()
	sockettest.Fails(t, transport.Host(online.Place{Address: udp.LocalAddr().String()}), "is taken by another program")
	sockettest.Fails(t, transport.Host(serve(t, "")), "is taken by another program")
	sockettest.Fails(t, transport.Host(online.Place{Address: "127.0.0.1:70000"}), "is not an address and port")
	sockettest.Fails(t, transport.Join(online.Place{Address: "127.0.0.1:70000"}), "is not an address and port")
	sockettest.Fails(t, transport.Join(online.Place{}), "no address")
	sockettest.Fails(t, impatient.Join(serve(t, "")), "does not answer")
	sockettest.Fails(t, transport.Join(serve(t, "SSH-2.0\n")), "there is no game at 127.0.0.1")
	sockettest.Fails(t, transport.Join(serve(t, strings.Repeat(" ", 2*signaling.MaxMessage))), "there is no game at 127.0.0.1")
	sockettest.Fails(t, transport.Join(serve(t, `{"version":99}`+"\n")), "incompatible version")
	sockettest.Fails(t, transport.Join(serve(t, `{"refusal":"any text"}`+"\n")), "the request was refused")
	sockettest.Fails(t, transport.Join(serve(t, `{"version":1}`+"\n"+`{"sdp":"nonsense"}`+"\n")), "is not this game")

	host, place := hostOnLoopback(t)
	host.Close()
	<-host.(*socket).done
	sockettest.Fails(t, transport.Join(place), "there is no game at "+place.Address)

	if got := explain(t.Context(), &net.OpError{Err: &net.DNSError{Name: "ada"}}, "game", "ada:1"); got.Error() != `the name "ada" was not found` {
		t.Error(got)
	}
}

func TestCloseEndsAnAttemptToJoin(t *testing.T) {
	patient := newTransport()
	patient.timeout = time.Hour
	guest := patient.Join(serve(t, `{"version":1}`+"\n"))
	guest.Close()
	<-guest.(*socket).done
	if e, ok := guest.Receive(); ok {
		t.Errorf("a closed socket reports %+v", e)
	}
}

// dial makes a connection to a host by hand.
func dial(t *testing.T, place online.Place) *signaling.Conn {
	ctx, cancel := context.WithTimeout(t.Context(), sockettest.Patience)
	t.Cleanup(cancel)
	stream, err := net.Dial("tcp", place.Address)
	if err != nil {
		t.Fatal(err)
	}
	conn := signaling.NewConn(ctx, stream)
	if _, err := conn.ReceiveWelcome(); err != nil {
		t.Fatal(err)
	}
	return conn
}

func peersOf(s online.Socket) int {
	s.(*socket).mu.Lock()
	defer s.(*socket).mu.Unlock()
	return len(s.(*socket).peers)
}

func TestAHostHasSixteenConnectionsAndBadOnesFreeTheirs(t *testing.T) {
	patient := newTransport()
	patient.timeout = time.Hour
	host, place := sockettest.Host(t, patient, online.Place{Address: "127.0.0.1:0"})
	var conns []*signaling.Conn
	for range 16 {
		conns = append(conns, dial(t, place))
	}
	sockettest.Fails(t, newTransport().Join(place), "the game is full")
	for i, says := range []string{"\n", "[]\n", "{}\n", `{"sdp":"v=0"}` + "\n", strings.Repeat("x", signaling.MaxMessage+1)} {
		if _, err := io.WriteString(conns[i], says); err != nil {
			t.Fatal(err)
		}
	}
	sockettest.Until(t, "the bad connections to end", func() bool { return peersOf(host) == 11 })
	if atHost, _ := sockettest.Join(t, newTransport(), host, place); atHost.Peer != 17 {
		t.Errorf("the guest is peer %d, want the unused 17", atHost.Peer)
	}
}

func TestAHostEndsASilentConnection(t *testing.T) {
	impatient := newTransport()
	impatient.timeout = 50 * time.Millisecond
	_, place := sockettest.Host(t, impatient, online.Place{Address: "127.0.0.1:0"})
	stream, err := net.Dial("tcp", place.Address)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	_ = stream.SetDeadline(time.Now().Add(sockettest.Patience))
	if _, err := io.Copy(io.Discard, stream); err != nil {
		t.Error(err)
	}
}

func TestPacketsThatAreTooLargeOrForNobodyAreDropped(t *testing.T) {
	atHost, atGuest := connect(t)
	large := make([]byte, online.MaxPacket+1)
	channel := channelOf(atGuest)
	atGuest.Send(atGuest.Peer, large)
	atGuest.Send(atGuest.Peer+1, []byte("for nobody"))
	if sent := channel.BufferedAmount(); sent != 0 {
		t.Errorf("%d bytes were sent", sent)
	}
	if err := channel.Send(large); err != nil {
		t.Fatal(err)
	}
	sockettest.Until(t, "the large packet's acknowledgement", func() bool { return channel.BufferedAmount() == 0 })
	atGuest.Send(atGuest.Peer, []byte("small"))
	if got := sockettest.Await(t, atHost, online.Received).Packet; string(got) != "small" {
		t.Errorf("received %d bytes", len(got))
	}
}

func channelOf(e sockettest.End) *webrtc.DataChannel { return e.Socket.(*socket).peer(e.Peer).channel }

func TestAnUnreadQueueDropsPacketsButNotOtherPeersOrTheEnd(t *testing.T) {
	s := newTransport().start(online.Place{}, func(*socket) error { return nil })
	defer s.Close()
	for range 3 * maxWaiting {
		s.report(online.Event{Kind: online.Received, Peer: 1})
	}
	s.report(online.Event{Kind: online.Received, Peer: 2})
	s.report(online.Event{Kind: online.Disconnected, Peer: 1})
	time.Sleep(time.Millisecond)
	var events []online.Event
	for e, ok := s.Receive(); ok; e, ok = s.Receive() {
		events = append(events, e)
	}
	if len(events) != 514 || events[512].Peer != 2 || events[513].Kind != online.Disconnected || events[513].Age < time.Millisecond {
		t.Errorf("%d events, ending with %+v", len(events), events[len(events)-2:])
	}
}

// FuzzOffer gives a host any offer. None may panic it, or name an address for it to send to.
func FuzzOffer(f *testing.F) {
	guest, err := relayedAPI(true).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		f.Fatal(err)
	}
	_, _ = guest.CreateDataChannel("game", nil)
	offer, _ := guest.CreateOffer(nil)
	guest.Close()
	f.Add(offer.SDP)
	f.Add(offer.SDP + "a=candidate:1 1 udp 1 127.0.0.1 9 typ host\r\n")
	f.Fuzz(func(t *testing.T, sdp string) {
		var settings webrtc.SettingEngine
		settings.SetIPFilter(func(net.IP) bool { return false }) // so that it has no socket
		pc, err := newAPI(settings).NewPeerConnection(webrtc.Configuration{})
		if err != nil {
			t.Fatal(err)
		}
		defer pc.Close()
		ours, theirs := net.Pipe()
		go func() {
			_ = signaling.NewConn(t.Context(), theirs).Send(signaling.Message{SDP: sdp})
			_, _ = io.Copy(io.Discard, theirs)
		}()
		if negotiate(t.Context(), pc, route{conn: signaling.NewConn(t.Context(), ours), direct: true}) != nil {
			return
		}
		parsed, _ := pc.RemoteDescription().Unmarshal()
		for _, media := range parsed.MediaDescriptions {
			if candidate, found := media.Attribute("candidate"); found {
				t.Errorf("the host took the candidate %q", candidate)
			}
		}
	})
}
