package signaling

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"

	"github.com/coder/websocket"
)

// MaxMessage is the length of the longest message, in bytes.
const MaxMessage = 4096

// Conn carries messages. One goroutine may read while others write.
type Conn struct {
	net.Conn
	lines *bufio.Scanner
}

// NewConn returns a connection that is closed when ctx ends.
func NewConn(ctx context.Context, stream net.Conn) *Conn {
	context.AfterFunc(ctx, func() { stream.Close() })
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, MaxMessage)
	return &Conn{stream, lines}
}

// NewWebSocket is [NewConn] for a WebSocket.
func NewWebSocket(ctx context.Context, socket *websocket.Conn) *Conn {
	return NewConn(ctx, webSocket{websocket.NetConn(ctx, socket, websocket.MessageText), socket})
}

type webSocket struct {
	net.Conn
	socket *websocket.Conn
}

// Close skips the closing handshake, which waits for seconds if the other side has gone.
func (w webSocket) Close() error {
	err := w.socket.CloseNow()
	w.Conn.Close()
	return err
}

// Send writes a message.
func (c *Conn) Send(m Message) error { return json.NewEncoder(c.Conn).Encode(m) }

// Refuse sends a refusal on a stream, and closes it.
func Refuse(stream net.Conn, why Refusal) {
	_ = json.NewEncoder(stream).Encode(Message{Refusal: why}) // if it fails, nobody is left to tell
	stream.Close()
}

// Receive reads a message.
func (c *Conn) Receive() (m Message, err error) {
	if !c.lines.Scan() {
		return m, cmp.Or(c.lines.Err(), io.EOF)
	}
	err = json.Unmarshal(c.lines.Bytes(), &m)
	return m, err
}

// ReceiveWelcome reads the first message, and returns a [Refusal] as an error.
func (c *Conn) ReceiveWelcome() (Message, error) {
	m, err := c.Receive()
	switch {
	case err != nil:
		return m, err
	case m.Refusal != "":
		return m, m.Refusal
	case m.Version != Version:
		return m, OtherVersion
	}
	return m, nil
}
