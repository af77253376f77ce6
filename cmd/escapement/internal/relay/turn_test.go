package relay

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/internal/testkit/sockettest"
)

func listenOnLoopback(t *testing.T) net.PacketConn {
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetReadDeadline(time.Now().Add(2 * sockettest.Patience))
	return conn
}

// credentials returns those of a new member of a room.
func (r *Relay) credentials(t *testing.T) signaling.Server {
	_, guest, _ := r.meetByHand(t)
	return receive(t, guest).Servers[0]
}

func (r *Relay) turnClient(t *testing.T, server signaling.Server) *turn.Client {
	t.Helper()
	client, err := turn.NewClient(&turn.ClientConfig{
		STUNServerAddr: r.Address.String(), TURNServerAddr: r.Address.String(), Conn: listenOnLoopback(t),
		Username: server.User, Password: server.Password, LoggerFactory: &logging.DefaultLoggerFactory{},
	})
	if err == nil {
		err = client.Listen()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func allocate(t *testing.T, client *turn.Client) (net.PacketConn, error) {
	conn, err := client.Allocate()
	if err == nil {
		t.Cleanup(func() { conn.Close() })
	}
	return conn, err
}

func TestTURNNeedsAMembersFreshCredentials(t *testing.T) {
	r := startOnLoopback(t, Config{}, nil)
	good := r.credentials(t)
	if _, err := allocate(t, r.turnClient(t, good)); err != nil {
		t.Error(err)
	}
	for name, server := range map[string]signaling.Server{
		"a wrong password": {User: good.User, Password: "wrong"},
		"a later expiry":   {User: "9" + good.User, Password: good.Password},
		"a past expiry":    {User: "1:x", Password: password(r.secret, "1:x")},
		"no expiry":        {User: "x", Password: password(r.secret, "x")},
	} {
		if _, err := allocate(t, r.turnClient(t, server)); err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
	if _, err := r.turnClient(t, good).AllocateTCP(); err == nil {
		t.Error("TCP is forwarded")
	}
	if mapped, err := r.turnClient(t, signaling.Server{}).SendBindingRequest(); err != nil || !signaling.AddrPort(mapped).Addr().IsLoopback() {
		t.Errorf("STUN gives %v, %v", mapped, err)
	}
}

func TestExpiredCredentialsKeepOnlyTheirOwnAllocation(t *testing.T) {
	p := newTURNPolicy(Config{}, "secret", defaultLimits())
	owner, other := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}, &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 2}
	accepts := func(user string, from net.Addr, method stun.Method) bool {
		_, _, ok := p.authenticate(&turn.RequestAttributes{Username: user, SrcAddr: from, Method: method})
		return ok
	}
	p.created(owner, nil, "", "1:a", "", other, 0)
	for _, method := range []stun.Method{stun.MethodRefresh, stun.MethodCreatePermission, stun.MethodChannelBind} {
		if !accepts("1:a", owner, method) || accepts("1:a", other, method) || accepts("1:b", owner, method) {
			t.Errorf("%v is not for the owner alone", method)
		}
	}
	if accepts("1:a", owner, stun.MethodAllocate) {
		t.Error("expired credentials can allocate")
	}
	if p.deleted(owner, nil, "", "", ""); accepts("1:a", owner, stun.MethodRefresh) {
		t.Error("expired credentials outlive their allocation")
	}
}

func TestTURNForwardsToLoopbackOnlyWhenAllowed(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		r := startOnLoopback(t, Config{AllowPrivate: allowed}, nil)
		conn, err := allocate(t, r.turnClient(t, r.credentials(t)))
		if err != nil {
			t.Fatal(err)
		}
		target := listenOnLoopback(t)
		if _, err = conn.WriteTo([]byte("hello"), target.LocalAddr()); err == nil && allowed {
			_, _, err = target.ReadFrom(make([]byte, 10))
		}
		if (err == nil) != allowed {
			t.Errorf("allowed %v: %v", allowed, err)
		}
	}
}

func TestPublicAddresses(t *testing.T) {
	for want, addresses := range map[bool][]string{
		true: {"198.51.100.1", "::ffff:198.51.100.1", "2001:db8::1"},
		false: {
			"127.0.0.1", "::ffff:127.0.0.1", "::1", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1",
			"0.0.0.0", "0.0.0.1", "::", "224.0.0.1", "255.255.255.255", "fe80::1", "fd07::1", "ff02::1", "64:ff9b::a00:1", "2002:a00:1::",
		},
	} {
		for _, address := range addresses {
			if IsPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want %v", address, want)
			}
		}
	}
}

func TestAllocationsAreLimited(t *testing.T) {
	for name, c := range map[string]struct {
		change     func(*limits)
		otherUsers bool
	}{
		"in all":      {change: func(l *limits) { l.allocations = 1 }},
		"of a client": {change: func(l *limits) { l.allocationsPerClient = 1 }},
		"of a user":   {func(l *limits) { l.allocationsPerUser = 1 }, true},
	} {
		r := startOnLoopback(t, Config{}, c.change)
		user := r.credentials(t)
		_, first := allocate(t, r.turnClient(t, user))
		_, second := allocate(t, r.turnClient(t, user))
		_, other := allocate(t, r.turnClient(t, r.credentials(t)))
		if first != nil || second == nil || (other == nil) != c.otherUsers {
			t.Errorf("%s: %v, then %v, and for another user %v", name, first, second, other)
		}
	}
}

// countingConn has a few packets of 1,000 bytes to read, and counts those that are written.
type countingConn struct {
	net.PacketConn
	unread, written int
}

func (c *countingConn) ReadFrom([]byte) (int, net.Addr, error) {
	if c.unread--; c.unread < 0 {
		return 0, nil, net.ErrClosed
	}
	return 1000, nil, nil
}

func (c *countingConn) WriteTo(packet []byte, _ net.Addr) (int, error) {
	c.written++
	return len(packet), nil
}

func TestAnAllocationKeepsToItsRateAndReachesNoOtherServiceOfTheRelay(t *testing.T) {
	l := defaultLimits()
	l.bytesPerSecond, l.burstBytes = 0, 4500
	p := newTURNPolicy(Config{PublicIP: netip.MustParseAddr("127.0.0.1")}, "secret", l)
	at := func(port int) net.Addr { return &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port} }
	p.created(at(1), nil, "", "user", "", at(50000), 0)
	socket := &countingConn{unread: 5}
	conn := p.limit(socket)
	for _, port := range []int{53, 50001} {
		_, _ = conn.WriteTo(nil, at(port))
	}
	if socket.written != 0 {
		t.Error("a port that is no allocation was reached")
	}
	_, _, first := conn.ReadFrom(nil)
	for range 5 {
		_, _ = conn.WriteTo(make([]byte, 1000), at(50000))
	}
	if _, _, second := conn.ReadFrom(nil); socket.written != 3 || first != nil || second == nil {
		t.Errorf("%d packets were written, and reading gave %v and %v", socket.written, first, second)
	}
}
