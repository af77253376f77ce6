//go:build !js

package rtc

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/signaling"
	"github.com/escapement/escapement/internal/testkit/sockettest"
	"github.com/escapement/escapement/online"
)

const frame = time.Second / 60

// A forwarder is a router's forwarded port for one guest, with delay and loss.
type forwarder struct {
	place       online.Place
	lossPercent atomic.Int64
	wireBytes   atomic.Int64 // both ways, with IPv4 and UDP headers
}

func forward(t testing.TB, host online.Place, roundTrip time.Duration) *forwarder {
	listener, outside, err := signaling.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	inside, err := net.Dial("udp", host.Address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close(); outside.Close(); inside.Close() })
	go func() {
		from, err := listener.Accept()
		if err != nil {
			return
		}
		defer from.Close()
		if to, err := net.Dial("tcp", host.Address); err == nil {
			go func() { _, _ = io.Copy(to, from); to.Close() }()
			_, _ = io.Copy(from, to)
		}
	}()
	f := &forwarder{place: online.Place{Address: listener.Addr().String()}}
	var guest atomic.Pointer[net.UDPAddr]
	go f.carry(roundTrip/2, inside.Write, func(packet []byte) (int, error) {
		size, from, err := outside.ReadFromUDP(packet)
		if err == nil {
			guest.Store(from)
		}
		return size, err
	})
	go f.carry(roundTrip/2, func(packet []byte) (int, error) { return outside.WriteToUDP(packet, guest.Load()) }, inside.Read)
	return f
}

func (f *forwarder) carry(delay time.Duration, write, read func([]byte) (int, error)) {
	type delayed struct {
		packet []byte
		due    time.Time
	}
	queue := make(chan delayed, 4096)
	defer close(queue)
	go func() {
		for d := range queue {
			time.Sleep(time.Until(d.due))
			_, _ = write(d.packet)
		}
	}()
	for {
		packet := make([]byte, 1500)
		size, err := read(packet)
		if err != nil {
			return
		}
		f.wireBytes.Add(int64(size + 28))
		if rand.Int64N(100) >= f.lossPercent.Load() {
			queue <- delayed{packet[:size], time.Now().Add(delay)}
		}
	}
}

func connectThrough(t testing.TB, roundTrip time.Duration) (f *forwarder, atHost, atGuest sockettest.End) {
	host, place := hostOnLoopback(t)
	f = forward(t, place, roundTrip)
	atHost, atGuest = sockettest.Join(t, newTransport(), host, f.place)
	return f, atHost, atGuest
}

// play sends a packet of a size each way in every frame, and discards what arrives.
func play(frames, size int, ends ...sockettest.End) {
	ticker := time.NewTicker(frame)
	defer ticker.Stop()
	for range frames {
		for _, e := range ends {
			e.Send(e.Peer, make([]byte, size))
			for more := true; more; {
				_, more = e.Receive()
			}
		}
		<-ticker.C
	}
}

func TestAForwardedPortSurvivesAnOutageAndSendsAreBounded(t *testing.T) {
	t.Parallel()
	f, atHost, atGuest := connectThrough(t, 0)
	sockettest.Deliver(t, atHost, atGuest, "before")
	f.lossPercent.Store(100)
	for range 1000 {
		atHost.Send(atHost.Peer, make([]byte, online.MaxPacket))
	}
	if held := channelOf(atHost).BufferedAmount(); held < maxUnacknowledged || held > maxUnacknowledged+online.MaxPacket {
		t.Errorf("the channel holds %d bytes", held)
	}
	time.Sleep(3 * time.Second)
	f.lossPercent.Store(0)
	sockettest.Deliver(t, atHost, atGuest, "after")
	sockettest.Deliver(t, atGuest, atHost, "after")
}

func TestAPortThatForwardsOnlyTCPIsExplained(t *testing.T) {
	t.Parallel()
	_, place := hostOnLoopback(t)
	f := forward(t, place, 0)
	f.lossPercent.Store(100)
	sockettest.Fails(t, newTransport().Join(f.place), "blocking UDP")
}

// BenchmarkMessage sends 20 bytes each way in every frame, at a round trip of 100 ms.
func BenchmarkMessage(b *testing.B) {
	for name, loss := range map[string]int64{"no loss": 0, "5% loss": 5} {
		b.Run(name, func(b *testing.B) {
			f, atHost, atGuest := connectThrough(b, 100*time.Millisecond)
			f.lossPercent.Store(loss)
			f.wireBytes.Store(0)
			for b.Loop() {
				play(60, 20, atHost, atGuest)
			}
			b.ReportMetric(float64(f.wireBytes.Load())/float64(120*b.N), "wire-B/message")
		})
	}
}

// BenchmarkOutage is the time from the end of a 3 s outage until a new packet arrives, at a round trip of 100 ms.
func BenchmarkOutage(b *testing.B) {
	for name, size := range map[string]int{"20 B": 20, "1100 B": online.MaxPacket} {
		b.Run(name, func(b *testing.B) {
			f, atHost, atGuest := connectThrough(b, 100*time.Millisecond)
			for b.Loop() {
				b.StopTimer()
				play(60, 20, atHost, atGuest)
				f.lossPercent.Store(100)
				play(180, size, atHost, atGuest)
				f.lossPercent.Store(0)
				b.StartTimer()
				sockettest.Deliver(b, atHost, atGuest, time.Now().String())
			}
		})
	}
}

// BenchmarkBulk sends 200 kB over a new connection with a round trip of 100 ms and 5% loss. Each frame has
// up to 32 packets, with at most 64 kB unacknowledged, and a packet is sent again after 150 ms.
func BenchmarkBulk(b *testing.B) {
	const packets, window = 200_000/online.MaxPacket + 1, 64 << 10 / online.MaxPacket
	for b.Loop() {
		b.StopTimer()
		f, atHost, atGuest := connectThrough(b, 100*time.Millisecond)
		f.lossPercent.Store(5)
		b.StartTimer()
		var sent [packets]time.Time
		acknowledged := make([]byte, packets)
		received := make([]byte, packets)
		for missing := packets; missing > 0; time.Sleep(frame) {
			for e, ok := atHost.Receive(); ok; e, ok = atHost.Receive() {
				for i, got := range e.Packet {
					acknowledged[i] |= got
				}
			}
			for i, burst, open := 0, 0, 0; i < packets && burst < 32 && open < window; i++ {
				if acknowledged[i] != 0 {
					continue
				}
				if open++; time.Since(sent[i]) > 150*time.Millisecond {
					packet := make([]byte, online.MaxPacket)
					binary.BigEndian.PutUint16(packet, uint16(i))
					atHost.Send(atHost.Peer, packet)
					sent[i] = time.Now()
					burst++
				}
			}
			for e, ok := atGuest.Receive(); ok; e, ok = atGuest.Receive() {
				if i := binary.BigEndian.Uint16(e.Packet); received[i] == 0 {
					received[i] = 1
					missing--
				}
			}
			atGuest.Send(atGuest.Peer, received)
		}
	}
}

// BenchmarkClose is the time to close a host whose guest has stopped answering.
func BenchmarkClose(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		f, atHost, _ := connectThrough(b, 0)
		f.lossPercent.Store(100)
		atHost.Send(atHost.Peer, []byte("goodbye"))
		b.StartTimer()
		atHost.Close()
	}
}
