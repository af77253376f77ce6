//go:build !js

package rtc

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pion/ice/v4"

	"github.com/escapement/escapement/internal/signaling"
)

func (s *socket) hostDirect() error {
	listener, udp, err := signaling.Listen(withPort(s.place.Address, s.port))
	if err != nil {
		return err
	}
	context.AfterFunc(s.ctx, func() { listener.Close() })
	bound := signaling.AddrPort(listener.Addr())
	muxes := muxes{}
	defer muxes.close()
	if bound.Addr().IsUnspecified() {
		// Replies must come from the address that a guest dialled, so each address gets a socket of its own.
		udp.Close()
	} else {
		muxes.add(udp)
	}
	var running sync.WaitGroup
	defer running.Wait()
	if !bound.Addr().IsLoopback() {
		running.Go(s.answerSearches(bound))
	}
	s.reportOpened(netip.AddrPortFrom(signaling.Reachable(bound.Addr()), bound.Port()).String())
	for s.ctx.Err() == nil {
		stream, err := listener.Accept()
		if err != nil {
			pause(s.ctx, 100*time.Millisecond) // out of files, perhaps: the game goes on
			continue
		}
		mux, err := muxes.at(signaling.AddrPort(stream.LocalAddr()))
		if err != nil {
			stream.Close()
			continue
		}
		p := s.addPeer()
		if p == nil {
			signaling.Refuse(stream, signaling.GameFull)
			continue
		}
		running.Go(func() {
			defer s.removePeer(p)
			conn := signaling.NewConn(p.handshake, stream)
			if conn.Send(signaling.Message{Version: signaling.Version}) == nil {
				_ = p.run(route{conn: conn, api: directAPI(mux), direct: true}) // the guest is told by its own socket
			}
		})
	}
	return nil
}

func (s *socket) joinDirect() error {
	if strings.TrimSpace(s.place.Address) == "" {
		return errors.New("there is no address to join")
	}
	p := s.addPeer()
	defer s.removePeer(p)
	address := withPort(s.place.Address, s.port)
	stream, err := new(net.Dialer).DialContext(p.handshake, "tcp", address)
	if err != nil {
		return explain(p.handshake, err, "game", address)
	}
	conn := signaling.NewConn(p.handshake, stream)
	if _, err := conn.ReceiveWelcome(); err != nil {
		return explain(p.handshake, err, "game", address)
	}
	muxes := muxes{}
	defer muxes.close()
	mux, err := muxes.at(netip.AddrPortFrom(signaling.AddrPort(stream.LocalAddr()).Addr(), 0))
	if err != nil {
		return err
	}
	host := signaling.AddrPort(stream.RemoteAddr())
	dialled := fmt.Sprintf("candidate:1 1 udp 2130706431 %s %d typ host", host.Addr(), host.Port())
	return p.run(route{conn: conn, api: directAPI(mux), guest: true, direct: true, dialled: dialled})
}

// withPort adds a port to an address that has none.
func withPort(address string, port int) string {
	address = strings.TrimSpace(address)
	host, given, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	if given == "" {
		given = strconv.Itoa(port)
	}
	return net.JoinHostPort(host, given)
}

// muxes are UDP sockets that peers share, by their local address.
type muxes map[netip.AddrPort]ice.UDPMux

func (m muxes) add(udp *net.UDPConn) ice.UDPMux {
	mux := ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: udp, Logger: noLogs().NewLogger("")})
	m[signaling.AddrPort(udp.LocalAddr())] = mux
	return mux
}

func (m muxes) at(local netip.AddrPort) (ice.UDPMux, error) {
	if mux, ok := m[local]; ok {
		return mux, nil
	}
	udp, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(local))
	if err != nil {
		return nil, err
	}
	return m.add(udp), nil
}

func (m muxes) close() {
	for _, mux := range m {
		mux.Close()
	}
}
