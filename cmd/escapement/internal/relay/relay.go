// Package relay is the server that players meet through: room codes over WebSockets,
// and STUN and TURN on the same port number. It keeps nothing on disk.
package relay

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
	"golang.org/x/net/netutil"

	"github.com/escapement/escapement/internal/signaling"
)

// Config says how a relay runs.
type Config struct {
	// Listen is an address and port.
	Listen string
	// PublicIP is where players reach STUN and TURN. The default is the address that the relay listens at.
	PublicIP netip.Addr
	// AllowPrivate lets TURN forward to private, loopback and link-local addresses.
	AllowPrivate bool
	// TURN is the URL of a standard server to use in place of the relay's own, and Secret is shared with it.
	TURN, Secret string
}

// A Relay is a running server.
type Relay struct {
	// Address is where it listens, with the public IP.
	Address netip.AddrPort
	// TURN is the URL that players are given.
	TURN string

	limits  limits
	secret  string
	clients *clients
	rooms   *rooms
	http    *http.Server
	turn    *turn.Server // nil if another server is used

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.RWMutex // is read-locked by each connection, since http.Server does not wait for WebSockets
}

// Start returns once the relay is listening.
func Start(c Config) (*Relay, error) { return start(c, defaultLimits()) }

func start(c Config, l limits) (*Relay, error) {
	if _, err := stun.ParseURI(c.TURN); c.TURN != "" && err != nil {
		return nil, fmt.Errorf("%q is not the URL of a TURN server, such as turn:example.com:3478", c.TURN)
	}
	tcp, udp, err := signaling.Listen(c.Listen)
	if err != nil {
		return nil, err
	}
	bound := signaling.AddrPort(tcp.Addr())
	if c.PublicIP = c.PublicIP.Unmap(); !c.PublicIP.IsValid() {
		c.PublicIP = signaling.Reachable(bound.Addr())
	}
	r := &Relay{
		Address: netip.AddrPortFrom(c.PublicIP, bound.Port()), TURN: c.TURN,
		limits: l, secret: c.Secret, clients: newClients(l), rooms: newRooms(l),
	}
	if c.TURN != "" {
		udp.Close()
	} else {
		r.TURN = "turn:" + r.Address.String()
		r.secret = rand.Text()
		if r.turn, err = startTURN(udp, c, r.secret, l); err != nil {
			tcp.Close()
			udp.Close()
			return nil, err
		}
	}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	r.http = &http.Server{
		Handler: http.HandlerFunc(r.serve), ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: l.request, WriteTimeout: l.request, MaxHeaderBytes: 8 << 10,
	}
	r.http.SetKeepAlivesEnabled(false)
	go r.http.Serve(netutil.LimitListener(tcp, l.connections)) //nolint:errcheck // it returns only at Close
	return r, nil
}

// Close ends every room and TURN allocation. Games whose packets go directly carry on.
func (r *Relay) Close() {
	r.cancel()
	r.http.Close()
	if r.turn != nil {
		r.turn.Close()
	}
	r.running.Lock()
	defer r.running.Unlock()
}

// serve handles one connection, which is closed when it returns.
func (r *Relay) serve(w http.ResponseWriter, request *http.Request) {
	r.running.RLock()
	defer r.running.RUnlock()
	// A game's page may be on any site, and there is no cookie for another site to use.
	ws, err := websocket.Accept(w, request, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	c := &connection{
		Conn: signaling.NewWebSocket(ctx, ws), ctx: ctx, cancel: cancel,
		from: clientIP(request), welcomed: make(chan struct{}), deadline: time.AfterFunc(r.limits.request, cancel),
	}
	defer c.deadline.Stop()
	m, err := c.Receive()
	if err != nil {
		return
	}
	if why := r.handle(c, m); why != "" && c.Send(signaling.Message{Refusal: why}) == nil {
		_, _ = c.Receive() // closing before the player has read it could lose the refusal
	}
}

// A connection is one WebSocket.
type connection struct {
	*signaling.Conn
	ctx      context.Context
	cancel   context.CancelFunc // closes the connection
	deadline *time.Timer        // calls cancel
	from     netip.Addr
	welcomed chan struct{} // is closed once a host has been sent its code, which must come before any ticket
}

func (r *Relay) handle(c *connection, m signaling.Message) signaling.Refusal {
	code, valid := signaling.Code(m.Code)
	switch {
	case m.Version != signaling.Version:
		return signaling.OtherVersion
	case m.Request == signaling.Answer && r.rooms.answer(m.Ticket, c):
		// An answer is free, or guests could use up their host's allowance.
		<-c.ctx.Done()
		return ""
	case !r.clients.allow(c.from, time.Now()):
		return signaling.TooOften
	case m.Title != signaling.Text(m.Title, signaling.MaxTitle):
		return signaling.BadRequest
	case m.Request == signaling.Host && (valid || m.Code == ""):
		return r.host(c, roomKey{m.Title, code})
	case m.Request == signaling.Join && valid:
		return r.join(c, roomKey{m.Title, code})
	case m.Request == signaling.Host || m.Request == signaling.Join:
		return signaling.BadCode
	}
	return signaling.BadRequest
}

// clientIP believes X-Forwarded-For only from a proxy on this machine, and only the entry that the proxy added.
func clientIP(request *http.Request) netip.Addr {
	from, _ := netip.ParseAddrPort(request.RemoteAddr)
	list := strings.Join(request.Header.Values("X-Forwarded-For"), ",")
	forwarded, err := netip.ParseAddr(strings.TrimSpace(list[strings.LastIndex(list, ",")+1:]))
	if err == nil && from.Addr().IsLoopback() {
		return forwarded
	}
	return from.Addr()
}
