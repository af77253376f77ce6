package rtc

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/escapement/escapement/online"
)

const (
	// maxUnacknowledged is the bytes that a channel may hold before Send drops packets.
	maxUnacknowledged = 256 << 10
	// packetLifetime is in milliseconds. MaxRetransmits of 0 would be the natural
	// choice, but with it pion doubles the traffic under latency.
	packetLifetime = 50
)

var errNotConnected = errors.New("the game answered, but its packets did not get through: a router or firewall may be blocking UDP")

// A peer is one WebRTC connection, with one data channel.
type peer struct {
	socket *socket
	number int
	ctx    context.Context
	drop   context.CancelFunc
	// handshake ends with ctx, when the channel opens, or at the transport's time-out.
	handshake    context.Context
	endHandshake context.CancelFunc
	channel      *webrtc.DataChannel

	mu        sync.Mutex // puts the peer's packets between its Connected and its Disconnected
	connected bool
}

// run connects, and returns when the connection has ended. Only a failure to connect is an error.
func (p *peer) run(r route) error {
	pc, err := r.api.NewPeerConnection(webrtc.Configuration{ICEServers: r.servers})
	if err != nil {
		return err
	}
	defer pc.Close()
	if err := p.addChannel(pc); err != nil {
		return err
	}
	err = negotiate(p.handshake, pc, r)
	if err == nil {
		<-p.handshake.Done()
		err = errNotConnected
	}
	if !p.finishHandshake() {
		return err
	}
	<-p.ctx.Done()
	p.flush()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.connected = false
	p.socket.report(online.Event{Kind: online.Disconnected, Peer: p.number})
	return nil
}

func (p *peer) addChannel(pc *webrtc.PeerConnection) (err error) {
	p.channel, err = pc.CreateDataChannel("game", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxPacketLifeTime: new(uint16(packetLifetime)),
	})
	if err != nil {
		return err
	}
	p.channel.OnOpen(p.open)
	p.channel.OnMessage(func(m webrtc.DataChannelMessage) {
		p.open() // the first packet can overtake OnOpen, which has a goroutine of its own
		p.receive(m.Data)
	})
	p.channel.OnClose(p.drop)
	// pion would remember every further channel that the other side opens.
	pc.OnDataChannel(func(*webrtc.DataChannel) { p.drop() })
	pc.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			p.drop()
		}
	})
	return nil
}

func (p *peer) open() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.handshake.Err() == nil {
		p.connected = true
		p.socket.report(online.Event{Kind: online.Connected, Peer: p.number})
		p.endHandshake()
	}
}

// finishHandshake reports whether the channel has opened. If it has not, it never will.
func (p *peer) finishHandshake() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endHandshake()
	return p.connected
}

// flush gives the last packets time to be acknowledged.
func (p *peer) flush() {
	end := time.Now().Add(p.socket.linger)
	for time.Now().Before(end) && p.channel.BufferedAmount() > 0 && p.channel.ReadyState() == webrtc.DataChannelStateOpen {
		time.Sleep(5 * time.Millisecond)
	}
}

func (p *peer) receive(packet []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.connected && len(packet) <= online.MaxPacket {
		p.socket.report(online.Event{Kind: online.Received, Peer: p.number, Packet: packet})
	}
}

func (p *peer) send(packet []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.connected && p.ctx.Err() == nil && len(packet) <= online.MaxPacket && p.channel.BufferedAmount() < maxUnacknowledged {
		_ = p.channel.Send(packet) // a packet may be lost, and OnClose reports a closed channel
	}
}
