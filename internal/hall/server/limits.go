package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// How fast one socket may send.
const (
	eventsPerSecond = 50
	eventBurst      = 100
)

// limits keep one address from taking what the others need.
type limits struct {
	perMinute int
	proxies   []netip.Prefix

	mu        sync.Mutex
	byAddress *lru.Cache[netip.Addr, *rate.Limiter]
}

func newLimits(o Options) *limits {
	const remembered = 1 << 14
	byAddress, _ := lru.New[netip.Addr, *rate.Limiter](remembered) // fails only for a size under 1
	return &limits{perMinute: o.MatchesPerMinute, proxies: o.TrustedProxies, byAddress: byAddress}
}

// Admit counts a new match or an upload against the request's address. A whole
// minute's worth may come at once, as when a class starts together.
func (s *Server) Admit(w http.ResponseWriter, r *http.Request) error { return s.limits.admit(w, r) }

func (l *limits) admit(w http.ResponseWriter, r *http.Request) error {
	if l.perMinute == 0 {
		return nil
	}
	address := l.addressOf(r)
	l.mu.Lock()
	defer l.mu.Unlock()
	limiter, ok := l.byAddress.Get(address)
	if !ok {
		limiter = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.byAddress.Add(address, limiter)
	}
	if limiter.Allow() {
		return nil
	}
	w.Header().Set("Retry-After", "60")
	return newError(http.StatusTooManyRequests, "rate-limit", "this address is over the limit of %d new matches a minute", l.perMinute)
}

// addressOf walks back through X-Forwarded-For for as long as the sender is trusted.
func (l *limits) addressOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	trusted := func(p netip.Prefix) bool { return p.Contains(address) }
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	for _, hop := range slices.Backward(strings.Split(forwarded, ",")) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(l.proxies, trusted) {
			break
		}
		address = earlier.Unmap()
	}
	return address
}

func (l *limits) forSocket() *rate.Limiter {
	if l.perMinute == 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(eventsPerSecond, eventBurst)
}
