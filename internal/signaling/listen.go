//go:build !js

package signaling

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"syscall"
)

// Listen opens one port number for both TCP and UDP. Its errors are in words for a player.
func Listen(address string) (*net.TCPListener, *net.UDPConn, error) {
	at, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, nil, fmt.Errorf("%q is not an address and port", address)
	}
	// The TCP port that the system chooses may be taken for UDP.
	for range 10 {
		var tcp *net.TCPListener
		if tcp, err = net.ListenTCP("tcp", at); err != nil {
			break
		}
		var udp *net.UDPConn
		if udp, err = net.ListenUDP("udp", (*net.UDPAddr)(tcp.Addr().(*net.TCPAddr))); err == nil {
			return tcp, udp, nil
		}
		tcp.Close()
	}
	const windowsInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsInUse) {
		return nil, nil, fmt.Errorf("port %d is taken by another program", at.Port)
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err
	}
	return nil, nil, fmt.Errorf("cannot listen at %s: %w", address, err)
}

// AddrPort returns a TCP or UDP address, with an IPv4 address in its short form.
func AddrPort(address net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(address.String())
	return parsed
}

// Reachable replaces an unspecified IP with one of this machine's that others can use:
// that of the default route, or else of any network, or else loopback.
func Reachable(ip netip.Addr) netip.Addr {
	if !ip.IsUnspecified() {
		return ip
	}
	// Dialling UDP looks up the route and sends nothing. This address is reserved for documentation.
	if route, err := net.Dial("udp4", "203.0.113.1:9"); err == nil {
		defer route.Close()
		return AddrPort(route.LocalAddr()).Addr()
	}
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if own, err := netip.ParsePrefix(address.String()); err == nil && own.Addr().Is4() && !own.Addr().IsLoopback() {
			return own.Addr()
		}
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}
