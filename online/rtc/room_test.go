//go:build !js

package rtc

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/internal/testkit/sockettest"
	"github.com/escapement/escapement/online"
)

// The tests that need a real relay are beside it, in the tool.

func TestARelayIsAURLOrAHostAndPort(t *testing.T) {
	for given, want := range map[string]string{
		"127.0.0.1:7000": "ws://127.0.0.1:7000", "HTTP://[::1]:7000": "ws://[::1]:7000", "ws://localhost": "ws://localhost",
		" https://localhost/relay ": "wss://localhost/relay", "wss://localhost:1": "wss://localhost:1",
		"ftp://localhost": "", "http://": "", ":7000": "", "local host": "",
	} {
		if got, err := relayURL(given); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q gives %v, %v", given, got, err)
		}
	}
}

func TestALoopbackRelayAllowsOnlyLoopbackServers(t *testing.T) {
	transport := Online(Options{Servers: []Server{{URL: "stun:title.invalid"}, {URL: "turn:[::1]:3478"}}}).Transport.(*transport)
	ofRelay := []signaling.Server{{URL: "turn:127.0.0.1:1"}, {URL: "nonsense"}, {URL: "stun:relay.invalid"}, {}, {URL: "stun:127.0.0.5"}}
	for loopback, want := range map[bool][]string{
		true:  {"turn:127.0.0.1:1", "turn:[::1]:3478"},
		false: {"turn:127.0.0.1:1", "stun:relay.invalid", "stun:title.invalid", "turn:[::1]:3478"},
	} {
		var got []string
		for _, server := range transport.iceServers(ofRelay, loopback) {
			got = append(got, server.URLs...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("loopback %v: %q", loopback, got)
		}
	}
}

func TestWhatIsNoRelayIsExplained(t *testing.T) {
	target := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") }))
	defer target.Close()
	redirect := httptest.NewServer(http.RedirectHandler(target.URL, http.StatusFound))
	defer redirect.Close()
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	transport, impatient := newTransport(), newTransport()
	impatient.timeout = 50 * time.Millisecond
	sockettest.Fails(t, transport.Host(online.Place{Relay: redirect.URL}), "there is no relay at 127.0.0.1")
	sockettest.Fails(t, transport.Host(online.Place{Relay: untrusted.URL}), "certificate")
	sockettest.Fails(t, transport.Host(online.Place{Relay: "ftp://localhost"}), "is not the address of a relay")
	mistyped := Online(Options{Servers: []Server{{URL: "localhost:3478"}}}).Transport
	sockettest.Fails(t, mistyped.Host(online.Place{Relay: redirect.URL}), `"localhost:3478" is not the URL of a STUN`)
	sockettest.Fails(t, impatient.Host(online.Place{Relay: serve(t, "").Address}), "does not answer")
	sockettest.Fails(t, impatient.Join(online.Place{Relay: serve(t, "").Address, Address: "test"}), "does not answer")
}
