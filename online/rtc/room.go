package rtc

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"

	"github.com/escapement/escapement/internal/signaling"
)

const maxRelayServers = 4

// hostRoom keeps a room at the relay. Once that has opened, losing the relay ends
// no connection: the host asks for the same code again until it has it.
func (s *socket) hostRoom() error {
	var guests sync.WaitGroup
	defer guests.Wait()
	code, err := s.keepRoom(s.place.Address, s.reportOpened, &guests)
	if err != nil {
		return err
	}
	const first, longest = time.Second, 16 * time.Second
	for wait := first; pause(s.ctx, wait); {
		wait = min(2*wait, longest)
		_, _ = s.keepRoom(code, func(string) { wait = first }, &guests)
	}
	return nil
}

// keepRoom answers a room's guests until the relay is lost, and returns its code. Only a failure to open it is an error.
func (s *socket) keepRoom(code string, opened func(code string), guests *sync.WaitGroup) (string, error) {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	silence := time.AfterFunc(s.timeout, cancel)
	defer silence.Stop()
	room, welcome, err := s.askRelay(ctx, signaling.Message{Request: signaling.Host, Code: code})
	if err != nil {
		return "", err
	}
	code, valid := signaling.Code(welcome.Code)
	if !valid {
		return "", signaling.BadCode
	}
	opened(code)
	for {
		silence.Reset(signaling.MaxSilence)
		m, err := room.Receive()
		if err != nil {
			return code, nil
		}
		// A failure to send shows in the next Receive.
		if m.Ticket == "" {
			_ = room.Send(signaling.Message{})
		} else if p := s.addPeer(); p == nil {
			_ = room.Send(signaling.Message{Ticket: m.Ticket, Refusal: signaling.GameFull})
		} else {
			guests.Go(func() { _ = s.meet(p, signaling.Message{Request: signaling.Answer, Ticket: m.Ticket}) })
		}
	}
}

func (s *socket) joinRoom() error {
	return s.meet(s.addPeer(), signaling.Message{Request: signaling.Join, Code: s.place.Address})
}

// meet runs a peer that finds the other side through the relay, and then removes it.
func (s *socket) meet(p *peer, request signaling.Message) error {
	defer s.removePeer(p)
	conn, welcome, err := s.askRelay(p.handshake, request)
	if err != nil {
		return err
	}
	relay, _ := relayURL(s.place.Relay)
	loopback := isLoopback(relay.Hostname())
	servers := s.iceServers(welcome.Servers, loopback)
	return p.run(route{conn: conn, api: relayedAPI(loopback), servers: servers, guest: request.Request == signaling.Join})
}

// askRelay returns the relay's welcome, and a connection that lasts until ctx ends.
func (s *socket) askRelay(ctx context.Context, request signaling.Message) (*signaling.Conn, signaling.Message, error) {
	var welcome signaling.Message
	relay, err := relayURL(s.place.Relay)
	if err != nil {
		return nil, welcome, err
	}
	if _, valid := signaling.Code(request.Code); !valid && request.Code != "" {
		return nil, welcome, signaling.BadCode
	}
	for _, server := range s.servers {
		if _, err := stun.ParseURI(server.URL); err != nil {
			return nil, welcome, fmt.Errorf("%q is not the URL of a STUN or TURN server", server.URL)
		}
	}
	ws, _, err := websocket.Dial(ctx, relay.String(), dialOptions())
	if err != nil {
		return nil, welcome, explain(ctx, err, "relay", relay.Host)
	}
	conn := signaling.NewWebSocket(ctx, ws)
	request.Version = signaling.Version
	request.Title = signaling.Text(s.place.Title, signaling.MaxTitle)
	if err = conn.Send(request); err == nil {
		welcome, err = conn.ReceiveWelcome()
	}
	if err != nil {
		return nil, welcome, explain(ctx, err, "relay", relay.Host)
	}
	return conn, welcome, nil
}

// iceServers returns the usable servers of the relay and of the title.
func (t *transport) iceServers(ofRelay []signaling.Server, loopback bool) (usable []webrtc.ICEServer) {
	add := func(server Server) {
		uri, err := stun.ParseURI(server.URL)
		if err != nil || loopback && !isLoopback(uri.Host) {
			return
		}
		usable = append(usable, webrtc.ICEServer{URLs: []string{server.URL}, Username: server.User, Credential: server.Password})
	}
	for _, server := range ofRelay[:min(len(ofRelay), maxRelayServers)] {
		add(Server(server))
	}
	for _, server := range t.servers {
		add(server)
	}
	return usable
}

// relayURL returns the WebSocket URL of a relay that is given as a URL or as a host and port.
func relayURL(given string) (*url.URL, error) {
	text := strings.TrimSpace(given)
	if !strings.Contains(text, "://") {
		text = "ws://" + text
	}
	if relay, err := url.Parse(text); err == nil && relay.Hostname() != "" {
		relay.Scheme = strings.Replace(relay.Scheme, "http", "ws", 1)
		if relay.Scheme == "ws" || relay.Scheme == "wss" {
			return relay, nil
		}
	}
	return nil, fmt.Errorf("%q is not the address of a relay", given)
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
