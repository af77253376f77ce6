//go:build !js

package rtc

import (
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// relayedAPI gathers candidates on every network, or on loopback alone.
func relayedAPI(loopback bool) *webrtc.API {
	var settings webrtc.SettingEngine
	if loopback {
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
	}
	// A direct path has a second to prove itself before TURN is used.
	settings.SetPrflxAcceptanceMinWait(500 * time.Millisecond)
	settings.SetRelayAcceptanceMinWait(time.Second)
	return newAPI(settings)
}

// directAPI has one candidate: the address of mux.
func directAPI(mux ice.UDPMux) *webrtc.API {
	var settings webrtc.SettingEngine
	settings.SetICEUDPMux(mux)
	settings.SetIncludeLoopbackCandidate(true)
	return newAPI(settings)
}

func newAPI(settings webrtc.SettingEngine) *webrtc.API {
	settings.LoggerFactory = noLogs()
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	// The session decides when silence means that a player has gone, so these are longer than its limit.
	settings.SetICETimeouts(15*time.Second, 15*time.Second, 2*time.Second)
	// By default a pair of candidates is given up after 1.4 s.
	settings.SetICEMaxBindingRequests(35)
	settings.SetDTLSRetransmissionInterval(300 * time.Millisecond)
	// After an outage SCTP would stay silent for seconds, with its window shut and its timer backed off.
	settings.SetSCTPMinCwnd(2 * maxUnacknowledged)
	settings.SetSCTPRTOMax(500 * time.Millisecond)
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
}

// noLogs keeps pion from writing to standard error whenever a connection ends.
func noLogs() logging.LoggerFactory {
	return &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
}

// dialOptions follows no redirect and keeps no idle connection, so that only the named relay is contacted.
func dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}
