package rtc

import (
	"testing"

	"github.com/pion/webrtc/v4"
)

// A browser hides its local address by default, which leaves the related port 0.
func TestABrowsersCandidatesAreSentInAFormThatFirefoxTakes(t *testing.T) {
	for _, c := range []struct {
		kind                   webrtc.ICECandidateType
		address, related, want string
	}{
		{webrtc.ICECandidateTypeHost, "a.local", "<null>", "a.local 5 typ host"},
		{webrtc.ICECandidateTypeSrflx, "192.0.2.1", "0.0.0.0", "192.0.2.1 5 typ srflx raddr 0.0.0.0 rport 9"},
		{webrtc.ICECandidateTypeRelay, "[2001:db8::1]", "[::]", "2001:db8::1 5 typ relay raddr 0.0.0.0 rport 9"},
	} {
		got := candidateLine(webrtc.ICECandidate{
			Foundation: "f", Component: 1, Protocol: webrtc.ICEProtocolUDP, Priority: 7,
			Typ: c.kind, Address: c.address, Port: 5, RelatedAddress: c.related,
		})
		if want := "candidate:f 1 udp 7 " + c.want; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
