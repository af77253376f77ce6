package relay

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/testkit/netns"
	"github.com/escapement/escapement/internal/testkit/sockettest"
)

// throughTURN matches, on the server, the packets that arrive for an allocation.
const throughTURN = "iifname eth0 udp dport 49152-65535"

// playThrough returns the host, once it and a guest have both received packets.
func playThrough(relay string, a, b *netns.Host) *netns.Process {
	host := a.Start(os.Args[0], "play", "host", "Moths", "", relay)
	b.Start(os.Args[0], "play", "join", "Moths", host.Await("opened "), relay).Await("received 30")
	host.Await("received 30")
	return host
}

func startOn(server *netns.Host, listen, turn, secret string) *netns.Process {
	relay := server.Start(os.Args[0], "relay", listen, turn, secret)
	relay.Await("started: <nil>")
	return relay
}

func TestSTUNAloneCrossesTwoConeNATs(t *testing.T) {
	t.Parallel()
	server, a, b := netns.Internet(t, netns.Cone)
	server.Block(throughTURN)
	relay := startOn(server, ":7000", "", "")
	host := playThrough(server.IP+":7000", a, b)
	if err := relay.Kill(); err != nil {
		t.Fatal(err)
	}
	host.Await("received 120")
}

func TestTURNCrossesTwoRandomPortNATs(t *testing.T) {
	t.Parallel()
	server, a, b := netns.Internet(t, netns.RandomPort)
	forwarded := server.Count(throughTURN)
	startOn(server, ":7000", "", "")
	playThrough(server.IP+":7000", a, b)
	if packets := forwarded(); packets < 30 {
		t.Errorf("%d packets went through TURN", packets)
	}
}

func TestCoturnWorksInPlaceOfTheRelaysOwnTURN(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("turnserver"); err != nil {
		t.Skip("coturn is not installed")
	}
	server, a, b := netns.Internet(t, netns.RandomPort)
	forwarded := server.Count(throughTURN)
	dir := t.TempDir()
	server.Start("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--listening-ip", server.IP,
		"--use-auth-secret", "--static-auth-secret", "secret", "--realm", "game",
		"--denied-peer-ip", "10.0.0.0-10.255.255.255", // coturn ends an allocation that sends to an address with no route
		"--log-file", "stdout", "--pidfile", filepath.Join(dir, "pid"), "--db", filepath.Join(dir, "db"))
	sockettest.Until(t, "coturn to listen", func() bool { return strings.Contains(server.Run("ss", "-lun"), ":3478") })
	startOn(server, ":7000", "turn:"+server.IP+":3478", "secret")
	playThrough(server.IP+":7000", a, b)
	if packets := forwarded(); packets < 30 {
		t.Errorf("%d packets went through TURN", packets)
	}
}

func TestALoopbackRelaySendsNothingToTheLAN(t *testing.T) {
	t.Parallel()
	a, b := netns.LAN(t)
	a.Run("ip", "route", "add", "default", "via", b.IP)
	sent := a.Count("oifname eth0 meta l4proto { tcp, udp, igmp }")
	startOn(a, "127.0.0.1:7000", "turn:"+b.IP+":3478?transport=tcp", "secret")
	playThrough("127.0.0.1:7000", a, a)
	if packets := sent(); packets != 0 {
		t.Errorf("%d packets left", packets)
	}
	if sockets := a.Run("ss", "-uan"); strings.Contains(sockets, a.IP) || strings.Contains(sockets, ":5353 ") {
		t.Errorf("there is a socket on the LAN:\n%s", sockets)
	}
}
