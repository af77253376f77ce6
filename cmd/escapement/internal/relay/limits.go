package relay

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/escapement/escapement/internal/signaling"
)

// limits bound what players can ask of a relay. The manual lists them.
type limits struct {
	connections           int
	rooms, roomsPerClient int
	waitingGuests         int // of one room
	clients               int // whose request rates are remembered
	requestRate           rate.Limit
	requestBurst          int
	messages              int // that each side of a handshake may send

	request, handshake time.Duration
	ping, silence      time.Duration
	credentials        time.Duration

	allocations, allocationsPerClient, allocationsPerUser int
	bytesPerSecond                                        rate.Limit // of one allocation, both ways together
	burstBytes                                            int
}

func defaultLimits() limits {
	return limits{
		connections: 4096, rooms: 1000, roomsPerClient: 16, waitingGuests: 16,
		clients: 1 << 16, requestRate: 0.5, requestBurst: 30, messages: 64,
		request: 5 * time.Second, handshake: 10 * time.Second,
		ping: signaling.MaxSilence / 3, silence: signaling.MaxSilence, credentials: 2 * time.Minute,
		allocations: 2000, allocationsPerClient: 64, allocationsPerUser: 4, bytesPerSecond: 256 << 10, burstBytes: 512 << 10,
	}
}

// client returns what limits are counted by: an IPv4 address, or an IPv6 /64, since one machine has all of that.
func client(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// clients limits the rate of each client's requests.
type clients struct {
	limits limits

	mu    sync.Mutex
	rates map[netip.Prefix]*rate.Limiter
	swept time.Time
}

func newClients(l limits) *clients {
	return &clients{limits: l, rates: map[netip.Prefix]*rate.Limiter{}}
}

func (c *clients) allow(ip netip.Addr, now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.swept) > 10*time.Second {
		c.swept = now
		maps.DeleteFunc(c.rates, func(_ netip.Prefix, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
	}
	key := client(ip)
	if c.rates[key] == nil {
		if len(c.rates) >= c.limits.clients {
			return false
		}
		c.rates[key] = rate.NewLimiter(c.limits.requestRate, c.limits.requestBurst)
	}
	return c.rates[key].AllowN(now, 1)
}
