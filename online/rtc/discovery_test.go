//go:build !js

package rtc

import (
	"net/netip"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/escapement/escapement/internal/testkit/netns"
	"github.com/escapement/escapement/online"
)

func player(on *netns.Host, role, title, address string) *netns.Process {
	return on.Start(os.Args[0], "play", role, title, address, "")
}

func TestASearchFindsTheTitlesHostsOnTheLANAndTheyCanBeJoined(t *testing.T) {
	t.Parallel()
	a, b := netns.LAN(t)
	if got := player(a, "host", "Moths", "").Await("opened "); got != "192.168.7.1:7654" {
		t.Errorf("a host with no address is at %s", got)
	}
	player(a, "host", "Moths", "192.168.7.1:5001").Await("opened ")
	player(a, "host", "Moths", "127.0.0.1:5002").Await("opened ")
	player(a, "host", "Another title", ":5003").Await("opened ")
	for _, searcher := range []*netns.Host{a, b} {
		search := player(searcher, "find", "Moths", "")
		found := map[string]int{}
		for found["192.168.7.1:7654 Ada L"] < 2 || found["192.168.7.1:5001 Ada L"] < 2 {
			if found[search.Await("found ")]++; len(found) > 2 {
				t.Fatalf("%s found %v", searcher.IP, found)
			}
		}
	}
	player(b, "join", "Moths", "192.168.7.1").Await("received 30")
}

func TestAHostRepliesFromWhicheverOfItsAddressesWasDialled(t *testing.T) {
	t.Parallel()
	a, b := netns.LAN(t)
	a.Run("ip", "address", "add", "192.168.7.9/24", "dev", "eth0")
	a.Run("ip", "address", "add", "fd07::1/64", "dev", "eth0", "nodad")
	b.Run("ip", "address", "add", "fd07::2/64", "dev", "eth0", "nodad")
	player(a, "host", "Moths", "").Await("opened ")
	b.Block("ip saddr 192.168.7.1")
	player(b, "join", "Moths", "192.168.7.9").Await("received 30")
	player(b, "join", "Moths", "fd07::1").Await("received 30")
	player(a, "join", "Moths", "127.0.0.1").Await("received 30")
}

func TestALoopbackGameSendsNothingToTheLAN(t *testing.T) {
	t.Parallel()
	a, b := netns.LAN(t)
	a.Run("ip", "route", "add", "default", "via", b.IP)
	sent := a.Count("oifname eth0 meta l4proto { tcp, udp, igmp }")
	player(a, "host", "Moths", "127.0.0.1").Await("opened ")
	player(a, "join", "Moths", "127.0.0.1").Await("received 30")
	if packets := sent(); packets != 0 {
		t.Errorf("%d packets left", packets)
	}
	player(a, "join", "Moths", b.IP).Await("there is no game")
	if sent() == 0 {
		t.Error("the counter misses packets that do leave")
	}
}

func TestTheLongestNoticeFits(t *testing.T) {
	long := strings.Repeat("<", 1000) // which JSON writes in six bytes
	ours := newNotice(online.Place{Title: long, Name: long}, netip.MustParseAddrPort("[fd07:1111:2222:3333:4444:5555:6666:7777]:65535"))
	if got, ok := decodeNotice(ours.encode(), ours); !ok || got != ours || len(ours.encode()) > maxNotice {
		t.Errorf("%d bytes gave %v", len(ours.encode()), got)
	}
}

func FuzzNotice(f *testing.F) {
	ours := newNotice(online.Place{Title: "Moths", Name: "Ada"}, netip.MustParseAddrPort("0.0.0.0:1"))
	f.Add(ours.encode())
	f.Add([]byte(`{"escapement":1,"title":"Moths","name":"\u001b\u202e` + strings.Repeat("é", 40) + `"}`))
	f.Add([]byte(`{"escapement":1,"title":"Moths","address":"[::1%\n]:1"}`))
	f.Fuzz(func(t *testing.T, packet []byte) {
		n, ok := decodeNotice(packet, ours)
		shown := n.Name + n.Address.String()
		if ok && (utf8.RuneCountInString(n.Name) > 32 || !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl)) {
			t.Errorf("a player would be shown %q", shown)
		}
	})
}
