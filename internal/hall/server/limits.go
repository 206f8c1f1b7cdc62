package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// How fast one socket may send.
const (
	eventsPerSecond = 50
	eventBurst      = 100
)

// storedPerDay is how many bytes of mazes and cards one address may add to the store.
const storedPerDay = 32 << 20

// limits keep one address from taking what the others need.
type limits struct {
	perMinute int
	proxies   []netip.Prefix

	mu        sync.Mutex
	byAddress *lru.Cache[netip.Prefix, allowance]
}

// An allowance is what one address has left. Both parts fill up again with time.
type allowance struct{ matches, storedBytes *rate.Limiter }

func newLimits(o Options) *limits {
	const remembered = 1 << 14
	byAddress, _ := lru.New[netip.Prefix, allowance](remembered) // fails only for a size under 1
	return &limits{perMinute: o.MatchesPerMinute, proxies: o.TrustedProxies, byAddress: byAddress}
}

func (l *limits) off() bool { return l.perMinute == 0 }

// admit counts a new match or an upload against the request's address. A whole
// minute's worth may come at once, as when a class starts together.
func (l *limits) admit(w http.ResponseWriter, r *http.Request) error {
	if l.off() || l.allowanceOf(r).matches.Allow() {
		return nil
	}
	w.Header().Set("Retry-After", "60")
	return newError(http.StatusTooManyRequests, "rate-limit", "this address is over the limit of %d new matches a minute", l.perMinute)
}

// AdmitBytes counts something that is about to be stored against the request's address.
func (s *Server) AdmitBytes(w http.ResponseWriter, r *http.Request, size int) error {
	if s.limits.off() || s.limits.allowanceOf(r).storedBytes.AllowN(time.Now(), size) {
		return nil
	}
	w.Header().Set("Retry-After", "3600")
	return newError(http.StatusTooManyRequests, "rate-limit", "this address is over the limit of %d MiB of uploads stored in a day", storedPerDay>>20)
}

// bytesLeft is for a write whose size is known only afterwards, when [limits.spendBytes] counts it.
func (l *limits) bytesLeft(r *http.Request) int {
	if l.off() {
		return storedPerDay
	}
	return int(l.allowanceOf(r).storedBytes.Tokens())
}

func (l *limits) spendBytes(r *http.Request, size int) {
	if !l.off() && size > 0 {
		l.allowanceOf(r).storedBytes.ReserveN(time.Now(), size)
	}
}

func (l *limits) allowanceOf(r *http.Request) allowance {
	sender := senderOf(l.addressOf(r))
	l.mu.Lock()
	defer l.mu.Unlock()
	found, ok := l.byAddress.Get(sender)
	if !ok {
		const secondsInADay = 24 * 60 * 60
		found.matches = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		found.storedBytes = rate.NewLimiter(rate.Limit(storedPerDay)/secondsInADay, storedPerDay)
		l.byAddress.Add(sender, found)
	}
	return found
}

// senderOf returns the addresses that count as one. In IPv6 a single home has 2^64 of them.
func senderOf(address netip.Addr) netip.Prefix {
	const homeBits = 64
	sender, _ := address.Prefix(min(address.BitLen(), homeBits)) // the length always fits
	return sender
}

// addressOf walks back through X-Forwarded-For for as long as the sender is trusted.
func (l *limits) addressOf(r *http.Request) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	trusted := func(p netip.Prefix) bool { return p.Contains(address) }
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	for _, hop := range slices.Backward(strings.Split(forwarded, ",")) {
		earlier := parseAddress(strings.TrimSpace(hop))
		if !earlier.IsValid() || !slices.ContainsFunc(l.proxies, trusted) {
			break
		}
		address = earlier
	}
	return address
}

// parseAddress reads an address with or without a port, as proxies write both.
func parseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]")) // a failure gives one that is not valid
	return address.Unmap()
}

func (l *limits) forSocket() *rate.Limiter {
	if l.off() {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(eventsPerSecond, eventBurst)
}
