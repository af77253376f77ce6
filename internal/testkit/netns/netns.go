// Package netns makes small networks of Linux network namespaces, and runs programs on their hosts.
// They have no link to the machine's own networks, and are removed when the test ends.
// It needs root, ip and nft, and skips the test without them.
package netns

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A Host is a namespace. Its link to the others is eth0.
type Host struct {
	IP string

	t    testing.TB
	name string
}

// LAN returns two hosts on one network with no router: 192.168.7.1 and 192.168.7.2.
func LAN(t testing.TB) (a, b *Host) {
	t.Helper()
	a, b = newHost(t, "192.168.7.1"), newHost(t, "192.168.7.2")
	a.link("eth0", b)
	a.ip("address add " + a.IP + "/24 dev eth0")
	return a, b
}

// NAT is how a router chooses the ports of its public address. Both kinds let in only replies.
type NAT string

// The kinds of NAT.
const (
	Cone       NAT = "masquerade"              // keeps a host's port, so STUN is enough
	RandomPort NAT = "masquerade fully-random" // has a port for each destination, so two need TURN
)

// Internet returns a public server, 198.51.100.1, and two hosts that are each behind a router of
// their own: 10.0.1.2 behind 198.51.100.11, and 10.0.2.2 behind 198.51.100.12.
func Internet(t testing.TB, nat NAT) (server, a, b *Host) {
	t.Helper()
	internet := newHost(t, "")
	internet.ip("link add name switch up type bridge")
	attach := func(n int, ip string) *Host {
		h := newHost(t, ip)
		port := fmt.Sprint("port", n)
		internet.link(port, h)
		internet.ip("link set " + port + " master switch")
		return h
	}
	home := func(n int) *Host {
		router, h := attach(n, fmt.Sprint("198.51.100.1", n)), newHost(t, fmt.Sprintf("10.0.%d.2", n))
		gateway := fmt.Sprintf("10.0.%d.1", n)
		router.link("home", h)
		router.ip("address add " + gateway + "/24 dev home")
		h.ip("route add default via " + gateway)
		router.Run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
		// Without the last rule, an early packet from the other player would take the port that the host's needs.
		router.Run("nft", `table ip router {
			chain out { type nat hook postrouting priority srcnat; oifname eth0 `+string(nat)+`; }
			chain through { type filter hook forward priority filter; iifname eth0 ct state new drop; }
			chain in { type filter hook input priority filter; iifname eth0 drop; }
		}`)
		return h
	}
	return attach(0, "198.51.100.1"), home(1), home(2)
}

func newHost(t testing.TB, ip string) *Host {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("network namespaces need root on Linux")
	}
	for _, program := range []string{"ip", "nft"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("network namespaces need %s, which make test installs", program)
		}
	}
	h := &Host{IP: ip, t: t, name: "escapement-" + rand.Text()[:10]}
	if out, err := exec.Command("ip", "netns", "add", h.name).CombinedOutput(); err != nil {
		t.Skipf("this machine allows no network namespace: %s", out)
	}
	t.Cleanup(func() {
		if out, err := exec.Command("ip", "netns", "delete", h.name).CombinedOutput(); err != nil {
			t.Errorf("namespace %s is left behind: %s", h.name, out)
		}
	})
	h.ip("link set lo up")
	return h
}

// link joins a new device of h to the eth0 of another host.
func (h *Host) link(device string, other *Host) {
	h.ip("link add name " + device + " up type veth peer name eth0 netns " + other.name)
	other.ip("address add " + other.IP + "/24 dev eth0")
	other.ip("link set eth0 up")
}

func (h *Host) ip(arguments string) { h.Run("ip", strings.Fields(arguments)...) }

// Block drops the packets that the host sends or receives and that match an nft
// expression, such as "udp dport 7000", until the returned function is called.
func (h *Host) Block(match string) (unblock func()) {
	table := h.addRule(match + " drop")
	return func() { h.Run("nft", "delete table inet "+table) }
}

// Count returns a function that says how many matching packets the host has sent or received since.
func (h *Host) Count(match string) func() int {
	table := h.addRule(match + " counter")
	return func() (total int) {
		for _, after := range strings.Split(h.Run("nft", "list table inet "+table), "counter packets")[1:] {
			var packets int
			if _, err := fmt.Sscan(after, &packets); err != nil {
				h.t.Fatal(err)
			}
			total += packets
		}
		return total
	}
}

func (h *Host) addRule(rule string) (table string) {
	table = "t" + rand.Text()
	h.Run("nft", fmt.Sprintf(`table inet %s {
		chain in { type filter hook input priority filter; %s; }
		chain out { type filter hook output priority filter; %[2]s; }
	}`, table, rule))
	return table
}
