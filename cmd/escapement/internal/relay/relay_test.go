package relay

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/internal/testkit/sockettest"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/online/rtc"
)

func TestMain(m *testing.M) {
	sockettest.PlayIfAsked(transport())
	serveIfAsked()
	goleak.VerifyTestMain(m)
}

// serveIfAsked runs a relay for a minute if the arguments are "relay LISTEN TURN SECRET".
func serveIfAsked() {
	if len(os.Args) != 5 || os.Args[1] != "relay" {
		return
	}
	_, err := Start(Config{Listen: os.Args[2], TURN: os.Args[3], Secret: os.Args[4]})
	fmt.Println("started:", err)
	time.Sleep(time.Minute)
	os.Exit(0)
}

func transport() online.Transport { return rtc.Online(rtc.Options{}).Transport }

// startOnLoopback starts a relay. None of its time-outs ends a test unless change shortens it.
func startOnLoopback(t *testing.T, c Config, change func(*limits)) *Relay {
	t.Helper()
	l := defaultLimits()
	l.request, l.handshake, l.silence = time.Hour, time.Hour, time.Hour
	if change != nil {
		change(&l)
	}
	if c.Listen == "" {
		c.Listen = "127.0.0.1:0"
	}
	r, err := start(c, l)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func (r *Relay) place(title, code string) online.Place {
	return online.Place{Relay: "http://" + r.Address.String(), Title: title, Address: code}
}

func (r *Relay) roomCount() int {
	r.rooms.mu.Lock()
	defer r.rooms.mu.Unlock()
	return len(r.rooms.byKey)
}

func (r *Relay) dial(t *testing.T) *signaling.Conn {
	t.Helper()
	ws, _, err := websocket.Dial(t.Context(), "ws://"+r.Address.String(), nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*sockettest.Patience)
	t.Cleanup(cancel)
	return signaling.NewWebSocket(ctx, ws)
}

// ask makes a request by hand.
func (r *Relay) ask(t *testing.T, m signaling.Message) *signaling.Conn {
	t.Helper()
	conn := r.dial(t)
	if m.Version == 0 {
		m.Version = signaling.Version
	}
	if err := conn.Send(m); err != nil {
		t.Fatal(err)
	}
	return conn
}

func receive(t *testing.T, conn *signaling.Conn) signaling.Message {
	t.Helper()
	m, err := conn.Receive()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// awaitEnd returns how many messages come before the relay closes a connection.
func awaitEnd(t *testing.T, conn *signaling.Conn) (messages int) {
	t.Helper()
	kept := time.AfterFunc(sockettest.Patience, func() { conn.Close() })
	for _, err := conn.Receive(); err == nil; _, err = conn.Receive() {
		messages++
	}
	if !kept.Stop() {
		t.Error("the relay kept the connection")
	}
	return messages
}

// meetByHand opens a room and joins it. Neither connection has read its welcome.
func (r *Relay) meetByHand(t *testing.T) (host, guest *signaling.Conn, ticket string) {
	t.Helper()
	room := r.ask(t, signaling.Message{Request: signaling.Host})
	opened := receive(t, room)
	if opened.Servers != nil {
		t.Error("a host with no guest has TURN credentials")
	}
	guest = r.ask(t, signaling.Message{Request: signaling.Join, Code: opened.Code})
	for ticket == "" {
		ticket = receive(t, room).Ticket
	}
	return r.ask(t, signaling.Message{Request: signaling.Answer, Ticket: ticket}), guest, ticket
}

func TestPlayersMeetByACodeThatTheRelayChooses(t *testing.T) {
	r := startOnLoopback(t, Config{}, nil)
	host, place := sockettest.Host(t, transport(), r.place("Moths", ""))
	if !regexp.MustCompile(`^[A-Z]{6}$`).MatchString(place.Address) {
		t.Errorf("the code is %q", place.Address)
	}
	for _, scheme := range []string{"", "ws://"} {
		place.Relay = scheme + r.Address.String()
		atHost, atGuest := sockettest.Join(t, transport(), host, place)
		sockettest.Deliver(t, atHost, atGuest, "hello")
		sockettest.Deliver(t, atGuest, atHost, "hello")
		atGuest.Close()
		sockettest.Await(t, host, online.Disconnected)
	}
}

func TestACodeIgnoresCaseAndBelongsToOneHostOfATitle(t *testing.T) {
	r := startOnLoopback(t, Config{}, nil)
	host, _ := sockettest.Host(t, transport(), r.place("Moths", "test"))
	sockettest.Join(t, transport(), host, r.place("Moths", " Test "))
	sockettest.Fails(t, transport().Host(r.place("Moths", "TEST")), "that room code is taken")
	sockettest.Fails(t, transport().Join(r.place("Bees", "test")), "no game has that room code")
	sockettest.Fails(t, transport().Join(r.place("Moths", "")), "a room code is")
	sockettest.Fails(t, transport().Host(r.place("Moths", strings.Repeat("x", 5000))), "a room code is")
	host.Close()
	sockettest.Until(t, "the room to close", func() bool { return r.roomCount() == 0 })
	sockettest.Host(t, transport(), r.place("Moths", "test"))
	sockettest.Host(t, transport(), r.place("Bees", "test"))
}

func TestAGameOutlivesItsRelayAndTheHostTakesItsCodeAgain(t *testing.T) {
	t.Parallel()
	r := startOnLoopback(t, Config{}, nil)
	host, place := sockettest.Host(t, transport(), r.place("Moths", ""))
	atHost, atGuest := sockettest.Join(t, transport(), host, place)
	r.Close()
	sockettest.Deliver(t, atHost, atGuest, "with no relay")
	r = startOnLoopback(t, Config{Listen: r.Address.String()}, nil)
	sockettest.Until(t, "the room to open again", func() bool { return r.roomCount() == 1 })
	sockettest.Join(t, transport(), host, place)
	sockettest.Deliver(t, atGuest, atHost, "with a new relay")
}

func TestAFullGameIsRefused(t *testing.T) {
	r := startOnLoopback(t, Config{}, func(l *limits) { l.waitingGuests = 99 })
	_, place := sockettest.Host(t, transport(), r.place("", ""))
	// A guest that makes no offer holds its place for seconds, and then another takes it.
	for held := 0; ; held++ {
		if why := receive(t, r.ask(t, signaling.Message{Request: signaling.Join, Code: place.Address})).Refusal; why != "" {
			if why != signaling.GameFull || held < 16 {
				t.Errorf("refused after %d guests: %v", held, why)
			}
			return
		}
	}
}

func TestBadRequestsAreRefusedWithNoCredentials(t *testing.T) {
	r := startOnLoopback(t, Config{}, nil)
	host, _, used := r.meetByHand(t)
	receive(t, host)
	for _, c := range []struct {
		request signaling.Message
		want    signaling.Refusal
	}{
		{signaling.Message{Request: signaling.Host, Version: 2}, signaling.OtherVersion},
		{signaling.Message{Request: "list"}, signaling.BadRequest},
		{signaling.Message{Request: signaling.Answer}, signaling.BadRequest},
		{signaling.Message{Request: signaling.Answer, Ticket: used}, signaling.BadRequest},
		{signaling.Message{Request: signaling.Host, Title: strings.Repeat("x", 129)}, signaling.BadRequest},
		{signaling.Message{Request: signaling.Host, Code: "a\nb"}, signaling.BadCode},
		{signaling.Message{Request: signaling.Join, Code: "none"}, signaling.NoRoom},
	} {
		if got := receive(t, r.ask(t, c.request)); got.Refusal != c.want || got.Servers != nil {
			t.Errorf("%+v gets %+v", c.request, got)
		}
	}
	for _, says := range []string{"nonsense\n", strings.Repeat(" ", signaling.MaxMessage) + `{"version":1,"request":"host"}` + "\n"} {
		conn := r.dial(t)
		_, _ = io.WriteString(conn, says) // the relay may have closed it already
		if replies := awaitEnd(t, conn); replies != 0 {
			t.Errorf("%d replies to %.20q", replies, says)
		}
	}
}

func TestRoomsAndRequestsAreLimited(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*limits)
		want   string
	}{
		"rooms":             {func(l *limits) { l.rooms = 2 }, "the relay is full"},
		"rooms of a client": {func(l *limits) { l.roomsPerClient = 2 }, "too many requests"},
		"requests":          {func(l *limits) { l.requestRate, l.requestBurst = 0, 2 }, "too many requests"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startOnLoopback(t, Config{}, c.change)
			sockettest.Host(t, transport(), r.place("Moths", ""))
			sockettest.Host(t, transport(), r.place("Moths", ""))
			sockettest.Fails(t, transport().Host(r.place("Moths", "")), c.want)
		})
	}
}

func TestWaitingGuestsAreLimitedAndToldWhenTheRoomCloses(t *testing.T) {
	r := startOnLoopback(t, Config{}, func(l *limits) { l.waitingGuests = 1 })
	room := r.ask(t, signaling.Message{Request: signaling.Host})
	join := signaling.Message{Request: signaling.Join, Code: receive(t, room).Code}
	first := r.ask(t, join)
	receive(t, room)
	if got := receive(t, r.ask(t, join)); got.Refusal != signaling.GameFull {
		t.Errorf("the second guest gets %+v", got)
	}
	room.Close()
	if got := receive(t, first); got.Refusal != signaling.NoRoom {
		t.Errorf("the first guest gets %+v", got)
	}
}

func TestMessagesAreLimited(t *testing.T) {
	r := startOnLoopback(t, Config{}, func(l *limits) { l.messages = 3 })
	host, guest, _ := r.meetByHand(t)
	receive(t, host)
	for range 3 {
		if err := guest.Send(signaling.Message{Candidate: "c", Refusal: signaling.GameFull}); err != nil {
			t.Fatal(err)
		}
		if got := receive(t, host); got.Candidate != "c" || got.Refusal != "" {
			t.Errorf("the host gets %+v", got)
		}
	}
	awaitEnd(t, host)

	room := r.ask(t, signaling.Message{Request: signaling.Host})
	for range 50 {
		_ = room.Send(signaling.Message{})
	}
	awaitEnd(t, room)
}

func TestSilentConnectionsAreClosed(t *testing.T) {
	const brief = 300 * time.Millisecond
	r := startOnLoopback(t, Config{}, func(l *limits) { l.silence = brief })
	awaitEnd(t, r.ask(t, signaling.Message{Request: signaling.Host}))

	r = startOnLoopback(t, Config{}, func(l *limits) { l.handshake = brief })
	code := receive(t, r.ask(t, signaling.Message{Request: signaling.Host})).Code
	awaitEnd(t, r.ask(t, signaling.Message{Request: signaling.Join, Code: code}))

	r = startOnLoopback(t, Config{}, func(l *limits) { l.request = brief })
	if ws, _, err := websocket.Dial(t.Context(), "ws://"+r.Address.String(), nil); err == nil { // or else it closed sooner still
		awaitEnd(t, signaling.NewWebSocket(t.Context(), ws))
	}
}

func TestAHostThatEchoesKeepsItsRoom(t *testing.T) {
	t.Parallel()
	r := startOnLoopback(t, Config{}, func(l *limits) { l.ping, l.silence = 100*time.Millisecond, 3*time.Second })
	sockettest.Host(t, transport(), r.place("Moths", "test"))
	room := func() *room {
		r.rooms.mu.Lock()
		defer r.rooms.mu.Unlock()
		return r.rooms.byKey[roomKey{"Moths", "TEST"}]
	}
	before := room()
	time.Sleep(3500 * time.Millisecond)
	if before == nil || room() != before {
		t.Error("the room was closed")
	}
}

func TestARateIsCountedByClientAndForgotten(t *testing.T) {
	l := defaultLimits()
	l.requestBurst, l.clients = 1, 2
	c := newClients(l)
	start := time.Now()
	for i, step := range []struct {
		second int
		ip     string
		want   bool
	}{
		{0, "fd07::1", true}, {0, "fd07::2", false}, {0, "127.0.0.1", true}, {1, "::ffff:127.0.0.1", false},
		{2, "127.0.0.1", true}, {2, "127.0.0.2", false}, {20, "127.0.0.2", true},
	} {
		if c.allow(netip.MustParseAddr(step.ip), start.Add(time.Duration(step.second)*time.Second)) != step.want {
			t.Errorf("step %d: %+v", i, step)
		}
	}
}

func TestOnlyALocalProxyNamesTheClient(t *testing.T) {
	for from, want := range map[string]string{"127.0.0.1:1": "10.0.0.2", "10.0.0.3:1": "10.0.0.3"} {
		request := &http.Request{RemoteAddr: from, Header: http.Header{"X-Forwarded-For": {"10.0.0.1, 10.0.0.2"}}}
		if got := clientIP(request); got.String() != want {
			t.Errorf("a request from %s counts as %s", from, got)
		}
	}
}
