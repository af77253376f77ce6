package relay

import (
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/escapement/escapement/internal/signaling"
)

// host keeps a room for as long as its host answers.
func (r *Relay) host(c *connection, key roomKey) signaling.Refusal {
	key, why := r.rooms.open(key, c)
	if why != "" {
		return why
	}
	defer r.rooms.close(key)
	var pinging sync.WaitGroup
	defer pinging.Wait()
	defer c.cancel()
	err := c.Send(signaling.Message{Version: signaling.Version, Code: key.code})
	close(c.welcomed)
	pinging.Go(func() {
		for {
			select {
			case <-c.ctx.Done():
				return
			case <-time.After(r.limits.ping):
				_ = c.Send(signaling.Message{}) // a failure shows in Receive
			}
		}
	})
	echoes := rate.NewLimiter(2*rate.Every(r.limits.ping), r.limits.messages)
	for err == nil {
		c.deadline.Reset(r.limits.silence)
		var m signaling.Message
		if m, err = c.Receive(); !r.rooms.answer(m.Ticket, nil) && !echoes.Allow() {
			break
		}
	}
	return ""
}

// join calls a room's host, and then passes messages between the two.
func (r *Relay) join(guest *connection, key roomKey) signaling.Refusal {
	t, why := r.rooms.enter(key)
	if why != "" {
		return why
	}
	defer r.rooms.leave(t)
	guest.deadline.Reset(r.limits.handshake)
	room := t.room.host
	<-room.welcomed
	_ = room.Send(signaling.Message{Ticket: t.id}) // a failure ends room.ctx
	select {
	case host := <-t.reply:
		if host == nil {
			return signaling.GameFull
		}
		host.deadline.Reset(r.limits.handshake)
		if r.welcome(guest) == nil && r.welcome(host) == nil {
			var passing sync.WaitGroup
			passing.Go(func() { r.pass(host, guest) })
			r.pass(guest, host)
			passing.Wait()
		}
		return ""
	case <-room.ctx.Done():
		return signaling.NoRoom
	case <-guest.ctx.Done():
		return ""
	}
}

// welcome gives a member of a room its TURN credentials, in the form that standard servers check with a shared secret.
func (r *Relay) welcome(c *connection) error {
	user := fmt.Sprintf("%d:%s", time.Now().Add(r.limits.credentials).Unix(), rand.Text())
	server := signaling.Server{URL: r.TURN, User: user, Password: password(r.secret, user)}
	return c.Send(signaling.Message{Version: signaling.Version, Servers: []signaling.Server{server}})
}

// pass copies one side of a handshake, and then closes both connections.
func (r *Relay) pass(from, to *connection) {
	defer from.cancel()
	defer to.cancel()
	for range r.limits.messages {
		m, err := from.Receive()
		if err != nil || to.Send(signaling.Message{SDP: m.SDP, Candidate: m.Candidate}) != nil {
			return
		}
	}
}
