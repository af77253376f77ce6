// Package signaling is how two players exchange what WebRTC needs to connect them,
// over TCP to the host or over WebSockets to a relay. Each [Message] is a line of JSON.
//
// Whoever accepts a connection sends a welcome or a [Refusal]. A relay first reads a request:
//
//   - [Host] keeps its connection as a room. The relay sends it a Ticket for each guest, and empty
//     messages, which it echoes to show that it is alive.
//   - [Join] waits for the host, which makes a new connection to [Answer] the ticket, or returns it
//     with a refusal. The relay welcomes both, and then passes their messages on.
//
// After the welcome the guest sends its SDP offer, the host its answer, and both their candidates.
package signaling

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Version is in every request and welcome.
const Version = 1

// MaxSilence is how long a host or a relay waits for the other before it gives up their room.
const MaxSilence = 45 * time.Second

// The longest texts, in characters.
const (
	MaxCode  = 32
	MaxTitle = 128
)

// Message has the fields of every kind of message.
type Message struct {
	Version   int      `json:"version,omitzero"`
	Request   Request  `json:"request,omitzero"`
	Title     string   `json:"title,omitzero"`
	Code      string   `json:"code,omitzero"`
	Ticket    string   `json:"ticket,omitzero"`
	Refusal   Refusal  `json:"refusal,omitzero"`
	Servers   []Server `json:"servers,omitzero"`
	SDP       string   `json:"sdp,omitzero"`
	Candidate string   `json:"candidate,omitzero"`
}

// Server is a STUN or TURN server.
type Server struct {
	URL      string `json:"url"`
	User     string `json:"user,omitzero"`
	Password string `json:"password,omitzero"`
}

// Request is what a player asks of a relay.
type Request string

// The requests.
const (
	Host   Request = "host"
	Join   Request = "join"
	Answer Request = "answer"
)

// Refusal is a reason in place of a welcome. The receiver supplies the words, so
// that a player is never shown a stranger's text.
type Refusal string

// The refusals.
const (
	OtherVersion Refusal = "version"
	BadCode      Refusal = "code"
	CodeTaken    Refusal = "taken"
	NoRoom       Refusal = "missing"
	GameFull     Refusal = "full"
	RelayFull    Refusal = "busy"
	TooOften     Refusal = "rate"
	BadRequest   Refusal = "request"
)

func (r Refusal) Error() string {
	switch r {
	case OtherVersion:
		return "the other side runs an incompatible version"
	case BadCode:
		return "a room code is 1 to 32 characters of text"
	case CodeTaken:
		return "that room code is taken"
	case NoRoom:
		return "no game has that room code"
	case GameFull:
		return "the game is full"
	case RelayFull:
		return "the relay is full: try again later"
	case TooOften:
		return "the relay has had too many requests from this address: try again in a minute"
	}
	return "the request was refused"
}

// Code returns a room code in capitals and without the spaces around it, and whether it is valid.
func Code(typed string) (string, bool) {
	code := strings.TrimSpace(typed)
	return strings.ToUpper(code), code != "" && code == Text(code, MaxCode)
}

// Text returns the printable characters of s, up to a limit.
func Text(s string, limit int) string {
	var text []rune
	for _, r := range s {
		if len(text) < limit && r != utf8.RuneError && unicode.IsGraphic(r) {
			text = append(text, r)
		}
	}
	return string(text)
}
