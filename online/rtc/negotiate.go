package rtc

import (
	"context"
	"errors"
	"strings"

	"github.com/pion/webrtc/v4"

	"github.com/escapement/escapement/internal/signaling"
)

const maxCandidates = 48

var errHandshake = errors.New("the other side broke off the connection, or is not this game")

// A route is how a peer reaches the other side.
type route struct {
	conn    *signaling.Conn // is closed when the peer's handshake ends
	api     *webrtc.API
	servers []webrtc.ICEServer
	guest   bool
	// On a direct route no candidates are exchanged. The guest's only one is the address that it
	// dialled, which works through a forwarded port, and the host learns the guest's from its packets.
	direct  bool
	dialled string
}

// negotiate exchanges the offer, the answer and the candidates. It returns when there are no more to read.
func negotiate(ctx context.Context, pc *webrtc.PeerConnection, r route) error {
	described := make(chan struct{})
	pc.OnICECandidate(func(c *webrtc.ICECandidate) {
		if c == nil || r.direct {
			return
		}
		select {
		case <-described:
			_ = r.conn.Send(signaling.Message{Candidate: candidateLine(*c)}) // the other side may have connected already
		case <-ctx.Done():
		}
	})
	if err := describe(pc, r, described); err != nil {
		return errHandshake
	}
	if r.direct {
		if r.guest {
			return addCandidate(pc, r.dialled)
		}
		return nil
	}
	receiveCandidates(pc, r.conn)
	return nil
}

// receiveCandidates stops when the connection closes, which either side does once it has connected.
func receiveCandidates(pc *webrtc.PeerConnection, conn *signaling.Conn) {
	for range maxCandidates {
		m, err := conn.Receive()
		if err != nil {
			return
		}
		_ = addCandidate(pc, m.Candidate) // another may do
	}
}

// describe exchanges the offer and the answer, and closes sent once ours has gone.
func describe(pc *webrtc.PeerConnection, r route, sent chan struct{}) error {
	send := func(ours webrtc.SessionDescription, err error) error {
		if err != nil {
			return err
		}
		defer close(sent)
		if err := pc.SetLocalDescription(ours); err != nil {
			return err
		}
		return r.conn.Send(signaling.Message{SDP: ours.SDP})
	}
	receive := func(kind webrtc.SDPType) error {
		m, err := r.conn.Receive()
		if err != nil {
			return err
		}
		return pc.SetRemoteDescription(webrtc.SessionDescription{Type: kind, SDP: withoutCandidates(m.SDP)})
	}
	if r.guest {
		if err := send(pc.CreateOffer(nil)); err != nil {
			return err
		}
		return receive(webrtc.SDPTypeAnswer)
	}
	if err := receive(webrtc.SDPTypeOffer); err != nil {
		return err
	}
	return send(pc.CreateAnswer(nil))
}

// withoutCandidates keeps a description from naming addresses for us to send to.
func withoutCandidates(sdp string) string {
	return strings.ReplaceAll(sdp, "a=candidate", "a=ignored")
}

// candidateLine puts right two things in a browser's candidate. Chromium has an IPv6 address in brackets, which pion cannot read.
// A browser that hides its local address gives a related port of 0, so that pion leaves the related address out, and Firefox
// ignores a reflexive or relayed candidate without one. Nothing reads its value.
func candidateLine(c webrtc.ICECandidate) string {
	c.Address = strings.Trim(c.Address, "[]")
	c.RelatedAddress, c.RelatedPort = "0.0.0.0", 9
	return c.ToJSON().Candidate
}

func addCandidate(pc *webrtc.PeerConnection, candidate string) error {
	return pc.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate, SDPMLineIndex: new(uint16(0))})
}
