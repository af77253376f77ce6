package relay

import (
	"crypto/rand"
	"sync"

	"github.com/escapement/escapement/internal/signaling"
)

type roomKey struct{ title, code string }

type room struct {
	host    *connection
	waiting int // guests
}

// A ticket is a guest's wait for its host, who gives one reply.
type ticket struct {
	id    string
	room  *room
	reply chan *connection // the host's new connection, or nil if its game is full
}

// rooms is the table of rooms and of the guests who wait at them.
type rooms struct {
	limits limits

	mu      sync.Mutex
	byKey   map[roomKey]*room
	tickets map[string]*ticket // those with no reply yet
}

func newRooms(l limits) *rooms {
	return &rooms{limits: l, byKey: map[roomKey]*room{}, tickets: map[string]*ticket{}}
}

// open adds a room, and chooses its code if the key has none.
func (r *rooms) open(key roomKey, host *connection) (roomKey, signaling.Refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	own := 0
	for _, other := range r.byKey {
		if client(other.host.from) == client(host.from) {
			own++
		}
	}
	switch {
	case r.byKey[key] != nil:
		return key, signaling.CodeTaken
	case len(r.byKey) >= r.limits.rooms:
		return key, signaling.RelayFull
	case own >= r.limits.roomsPerClient:
		return key, signaling.TooOften
	}
	for key.code == "" || r.byKey[key] != nil {
		key.code = newCode()
	}
	r.byKey[key] = &room{host: host}
	return key, ""
}

func (r *rooms) close(key roomKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.byKey, key)
}

// newCode returns six consonants, which spell no word and look like no digit.
func newCode() string {
	const letters = "CDFHJKMNPRTVWXQL"
	code := make([]byte, 6)
	rand.Read(code)
	for i, b := range code {
		code[i] = letters[int(b)%len(letters)]
	}
	return string(code)
}

// enter returns a ticket, with which the caller must leave.
func (r *rooms) enter(key roomKey) (*ticket, signaling.Refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	room := r.byKey[key]
	if room == nil {
		return nil, signaling.NoRoom
	}
	if room.waiting >= r.limits.waitingGuests {
		return nil, signaling.GameFull
	}
	t := &ticket{id: rand.Text(), room: room, reply: make(chan *connection, 1)}
	room.waiting++
	r.tickets[t.id] = t
	return t, ""
}

func (r *rooms) leave(t *ticket) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t.room.waiting--
	delete(r.tickets, t.id)
}

// answer gives a host's reply to a guest, and reports whether one was waiting for it.
func (r *rooms) answer(id string, reply *connection) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.tickets[id]
	if t != nil {
		delete(r.tickets, id)
		t.reply <- reply
	}
	return t != nil
}
