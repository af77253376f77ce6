//go:build !js

package rtc

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/net/ipv4"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/online"
)

// A search is a query to a multicast group every second, which each host of the title answers to its sender.
const (
	searchGroup    = "239.255.76.54:7653"
	searchInterval = time.Second
	maxName        = 32 // characters
	maxNotice      = 1400
)

// A notice is a query or, with an Address, an answer.
type notice struct {
	Version int            `json:"escapement"`
	Title   string         `json:"title"`
	Name    string         `json:"name,omitzero"`
	Address netip.AddrPort `json:"address,omitzero"` // an unspecified IP stands for the sender's
}

func newNotice(place online.Place, address netip.AddrPort) notice {
	return notice{signaling.Version, signaling.Text(place.Title, signaling.MaxTitle), signaling.Text(place.Name, maxName), address}
}

func (n notice) encode() []byte {
	packet, _ := json.Marshal(n) // none of its fields can fail
	return packet
}

// decodeNotice reports whether a packet is a notice of the same version and title as ours.
func decodeNotice(packet []byte, ours notice) (n notice, ok bool) {
	ok = json.Unmarshal(packet, &n) == nil && n.Version == ours.Version && n.Title == ours.Title
	n.Name = signaling.Text(n.Name, maxName)
	return n, ok && n.Address.Addr().Zone() == ""
}

func (s *socket) find() error {
	udp, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return errors.New("the local network cannot be searched")
	}
	defer udp.Close()
	context.AfterFunc(s.ctx, func() { udp.Close() })
	query := newNotice(s.place, netip.AddrPort{})
	multicast := ipv4.NewPacketConn(udp)
	for s.ctx.Err() == nil {
		networks := localNetworks(netip.IPv4Unspecified())
		for _, network := range networks {
			if multicast.SetMulticastInterface(&network.Interface) == nil {
				_, _ = udp.WriteToUDPAddrPort(query.encode(), netip.MustParseAddrPort(searchGroup)) // the next may get through
			}
		}
		next := time.Now().Add(searchInterval)
		_ = udp.SetReadDeadline(next)
		readNotices(udp, query, networks, func(answer notice, from netip.AddrPort) {
			address := answer.Address
			if address.Addr().IsUnspecified() {
				address = netip.AddrPortFrom(from.Addr(), address.Port())
			}
			if address.IsValid() && !address.Addr().IsLoopback() {
				s.report(online.Event{Kind: online.Found, Place: online.Place{Address: address.String(), Title: s.place.Title, Name: answer.Name}})
			}
		})
		pause(s.ctx, time.Until(next))
	}
	return nil
}

// answerSearches joins the group, and returns a function that answers until the socket is closed.
// A host that cannot join it can still be reached by its address.
func (s *socket) answerSearches(bound netip.AddrPort) func() {
	group := net.UDPAddrFromAddrPort(netip.MustParseAddrPort(searchGroup))
	networks := localNetworks(bound.Addr())
	var udp *net.UDPConn
	for _, network := range networks {
		if udp == nil {
			udp, _ = net.ListenMulticastUDP("udp4", &network.Interface, group)
		} else {
			_ = ipv4.NewPacketConn(udp).JoinGroup(&network.Interface, group)
		}
	}
	if udp == nil {
		return func() {}
	}
	context.AfterFunc(s.ctx, func() { udp.Close() })
	answer := newNotice(s.place, bound)
	return func() {
		for s.ctx.Err() == nil {
			readNotices(udp, answer, networks, func(query notice, from netip.AddrPort) {
				if !query.Address.IsValid() {
					_, _ = udp.WriteToUDPAddrPort(answer.encode(), from)
				}
			})
			pause(s.ctx, 100*time.Millisecond)
		}
	}
}

// readNotices handles the notices that match ours and come from the networks, until a read fails.
func readNotices(udp *net.UDPConn, ours notice, networks []localNetwork, handle func(notice, netip.AddrPort)) {
	packet := make([]byte, maxNotice)
	for {
		size, from, err := udp.ReadFromUDPAddrPort(packet)
		if err != nil {
			return
		}
		local := slices.ContainsFunc(networks, func(n localNetwork) bool { return n.contains(from.Addr()) })
		if n, ok := decodeNotice(packet[:size], ours); ok && local {
			handle(n, from)
		}
	}
}

type localNetwork struct {
	net.Interface
	prefixes []netip.Prefix
}

func (n localNetwork) contains(ip netip.Addr) bool {
	return slices.ContainsFunc(n.prefixes, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// localNetworks returns the multicast networks that have an address, or all of them if it is unspecified.
func localNetworks(ip netip.Addr) (networks []localNetwork) {
	const wanted = net.FlagUp | net.FlagMulticast
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		network := localNetwork{Interface: i}
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				network.prefixes = append(network.prefixes, prefix)
			}
		}
		if i.Flags&(wanted|net.FlagLoopback) == wanted && (ip.IsUnspecified() || network.contains(ip)) {
			networks = append(networks, network)
		}
	}
	return networks
}
