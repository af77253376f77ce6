package rtc

import (
	"context"
	"sync"
	"time"

	"github.com/escapement/escapement/online"
)

const (
	maxPeers     = 16  // connecting or connected
	maxWaiting   = 512 // events of one peer that Receive has not returned
	maxEvents    = maxPeers * maxWaiting
	closeTimeout = 300 * time.Millisecond
)

// A socket is the queue of events and the peers of one call of Host, Join or Find.
type socket struct {
	*transport
	place  online.Place
	ctx    context.Context // ends at Close
	cancel context.CancelFunc
	done   chan struct{} // closed when the socket's goroutines have ended

	mu       sync.Mutex
	peers    map[int]*peer
	lastPeer int
	events   []queuedEvent
	waiting  map[int]int // how many of the events each peer has
}

type queuedEvent struct {
	online.Event
	at time.Time
}

// start calls run on a goroutine, and reports its error. Run must wait for any goroutines of its own.
func (t *transport) start(place online.Place, run func(*socket) error) *socket {
	s := &socket{transport: t, place: place, done: make(chan struct{}), peers: map[int]*peer{}, waiting: map[int]int{}}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	go func() {
		defer close(s.done)
		if err := run(s); err != nil {
			s.report(online.Event{Kind: online.Failed, Err: err})
		}
	}()
	return s
}

// report queues an event. When the queue is full it drops only what may be lost or will be repeated.
func (s *socket) report(e online.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	full := s.waiting[e.Peer] >= maxWaiting || len(s.events) >= maxEvents
	if s.ctx.Err() != nil || full && (e.Kind == online.Received || e.Kind == online.Found) {
		return
	}
	s.waiting[e.Peer]++
	s.events = append(s.events, queuedEvent{e, time.Now()})
}

func (s *socket) reportOpened(address string) {
	place := s.place
	place.Address = address
	s.report(online.Event{Kind: online.Opened, Place: place})
}

func (s *socket) Receive() (online.Event, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.events) == 0 {
		return online.Event{}, false
	}
	e := s.events[0]
	s.events[0] = queuedEvent{}
	s.events = s.events[1:]
	if s.waiting[e.Peer]--; s.waiting[e.Peer] == 0 {
		delete(s.waiting, e.Peer)
	}
	e.Age = time.Since(e.at)
	return e.Event, true
}

// addPeer returns a peer that the caller must remove, or nil if there is no room for one.
func (s *socket) addPeer() *peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.peers) >= maxPeers || len(s.events) >= maxEvents {
		return nil
	}
	s.lastPeer++
	p := &peer{socket: s, number: s.lastPeer}
	p.ctx, p.drop = context.WithCancel(s.ctx)
	p.handshake, p.endHandshake = context.WithTimeout(p.ctx, s.timeout)
	s.peers[p.number] = p
	return p
}

func (s *socket) removePeer(p *peer) {
	p.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.peers, p.number)
}

func (s *socket) peer(number int) *peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peers[number]
}

func (s *socket) Send(peer int, packet []byte) {
	if p := s.peer(peer); p != nil {
		p.send(packet)
	}
}

func (s *socket) Drop(peer int) {
	if p := s.peer(peer); p != nil {
		p.drop()
	}
}

func (s *socket) Close() {
	s.cancel()
	select {
	case <-s.done:
	case <-time.After(closeTimeout): // pion cannot interrupt a look-up of a server's name, which ends by itself
	}
}

// pause waits for a time, and reports whether ctx is still live.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
