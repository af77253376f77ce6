package relay

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/escapement/escapement/internal/signaling"
)

const realm = "escapement"

// turnPolicy says who may use TURN, how much, and to reach whom. It also makes the sockets of allocations.
type turnPolicy struct {
	*turn.RelayAddressGeneratorPortRange
	config Config
	secret string
	limits limits

	mu          sync.Mutex
	allocations map[netip.AddrPort]allocation // by the client's address
	ports       map[uint16]bool               // of the allocations
}

type allocation struct {
	user string
	port uint16
}

func newTURNPolicy(c Config, secret string, l limits) *turnPolicy {
	return &turnPolicy{config: c, secret: secret, limits: l, allocations: map[netip.AddrPort]allocation{}, ports: map[uint16]bool{}}
}

func startTURN(udp *net.UDPConn, c Config, secret string, l limits) (*turn.Server, error) {
	bound := signaling.AddrPort(udp.LocalAddr()).Addr()
	if bound.IsUnspecified() && c.PublicIP.Is4() {
		bound = netip.IPv4Unspecified()
	}
	p := newTURNPolicy(c, secret, l)
	p.RelayAddressGeneratorPortRange = &turn.RelayAddressGeneratorPortRange{
		RelayAddress: c.PublicIP.AsSlice(), Address: bound.String(), MinPort: 49152, MaxPort: 65535,
	}
	return turn.NewServer(turn.ServerConfig{
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: udp, RelayAddressGenerator: p, PermissionHandler: p.permits}},
		Realm:             realm,
		AuthHandler:       p.authenticate,
		QuotaHandler:      p.hasRoom,
		EventHandler:      turn.EventHandler{OnAllocationCreated: p.created, OnAllocationDeleted: p.deleted},
		LoggerFactory:     &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
	})
}

// authenticate returns the key of a user name, which is "EXPIRY:ID". Expired credentials make no new
// allocation, but they still refresh their own, or a match would end with them.
func (p *turnPolicy) authenticate(request *turn.RequestAttributes) (string, []byte, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	user := request.Username
	seconds, _, _ := strings.Cut(user, ":")
	expiry, err := strconv.ParseInt(seconds, 10, 64)
	own := request.Method != stun.MethodAllocate && p.allocations[signaling.AddrPort(request.SrcAddr)].user == user
	return user, turn.GenerateAuthKey(user, realm, password(p.secret, user)), err == nil && (own || time.Now().Unix() <= expiry)
}

// password is that of the "TURN REST API", which standard servers such as coturn implement.
func password(secret, user string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(user))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func (p *turnPolicy) hasRoom(user, _ string, source net.Addr) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	from := client(signaling.AddrPort(source).Addr())
	var ofUser, ofClient int
	for address, a := range p.allocations {
		if a.user == user {
			ofUser++
		}
		if client(address.Addr()) == from {
			ofClient++
		}
	}
	return len(p.allocations) < p.limits.allocations && ofClient < p.limits.allocationsPerClient && ofUser < p.limits.allocationsPerUser
}

func (p *turnPolicy) created(source, _ net.Addr, _, user, _ string, relayed net.Addr, _ int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	a := allocation{user, signaling.AddrPort(relayed).Port()}
	p.allocations[signaling.AddrPort(source)] = a
	p.ports[a.port] = true
}

func (p *turnPolicy) deleted(source, _ net.Addr, _, _, _ string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.ports, p.allocations[signaling.AddrPort(source)].port)
	delete(p.allocations, signaling.AddrPort(source))
}

func (p *turnPolicy) permits(_ net.Addr, peer net.IP) bool {
	ip, _ := netip.AddrFromSlice(peer)
	return IsPublic(ip) || p.config.AllowPrivate && !ip.IsMulticast() && !ip.Unmap().IsUnspecified()
}

// isOtherService reports whether an address is a port of the relay's own machine that is not an allocation.
func (p *turnPolicy) isOtherService(to netip.AddrPort) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.config.AllowPrivate && to.Addr() == p.config.PublicIP && !p.ports[to.Port()]
}

// IsPublic reports whether an address is one of a single machine on the internet.
func IsPublic(ip netip.Addr) bool {
	ip = ip.Unmap()
	// This network, carriers' NATs, protocol assignments, benchmarks, reserved, and IPv4 inside IPv6.
	special := []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "2001::/32", "2002::/16"}
	if ip.Is6() && !netip.MustParsePrefix("2000::/3").Contains(ip) {
		return false
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() &&
		!slices.ContainsFunc(special, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip) })
}

var errOnlyUDP = errors.New("the relay forwards only UDP")

func (*turnPolicy) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errOnlyUDP
}

func (*turnPolicy) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) { return nil, errOnlyUDP }

func (p *turnPolicy) AllocatePacketConn(c turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	conn, address, err := p.RelayAddressGeneratorPortRange.AllocatePacketConn(c)
	if err != nil {
		return nil, nil, err
	}
	return p.limit(conn), address, nil
}

func (p *turnPolicy) limit(conn net.PacketConn) limitedConn {
	return limitedConn{conn, p, rate.NewLimiter(p.limits.bytesPerSecond, p.limits.burstBytes)}
}

// A limitedConn is the socket of an allocation. It drops what is over its rate.
type limitedConn struct {
	net.PacketConn
	policy *turnPolicy
	bytes  *rate.Limiter
}

func (c limitedConn) allow(size int) bool {
	const headers = 28 // of IP and UDP, so that empty packets are not free
	return c.bytes.AllowN(time.Now(), size+headers)
}

func (c limitedConn) ReadFrom(packet []byte) (int, net.Addr, error) {
	for {
		size, from, err := c.PacketConn.ReadFrom(packet)
		if err != nil || c.allow(size) {
			return size, from, err
		}
	}
}

func (c limitedConn) WriteTo(packet []byte, to net.Addr) (int, error) {
	if !c.allow(len(packet)) || c.policy.isOtherService(signaling.AddrPort(to)) {
		return len(packet), nil
	}
	return c.PacketConn.WriteTo(packet, to)
}
