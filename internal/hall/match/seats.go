package match

import (
	"crypto/rand"
	"sync"

	"gamehall/internal/hall/record"
)

// guestSeat is the seat that an invite is for.
const guestSeat = 2

// seats are who may act in a match. They have a lock of their own, so that checking
// a token never waits for a task.
type seats struct {
	mu sync.Mutex
	// all is replaced and never changed, so a reader may keep it.
	all []record.Seat
}

func (s *seats) get() []record.Seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.all
}

// update takes a newer list of the seats, and reports whether someone has joined.
func (s *seats) update(newer []record.Seat) (joined bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if record.Seated(newer) <= record.Seated(s.all) {
		return false
	}
	s.all = newer
	return true
}

// newSecret returns a text that nobody can guess, and the hash that is stored for it.
func newSecret() (secret, hash string) {
	secret = rand.Text()
	return secret, record.Hash([]byte(secret))
}

// SeatOf returns the seat that a token holds, or 0 for no token.
func (m *Match) SeatOf(token string) (int, error) {
	if token == "" {
		return 0, nil
	}
	// The time that this comparison takes could reveal only a hash, which opens nothing.
	hash := record.Hash([]byte(token))
	for _, seat := range m.seats.get() {
		if seat.TokenHash == hash {
			return seat.Number, nil
		}
	}
	return 0, ErrWrongToken
}

// Names returns what the players are called, by seat.
func (m *Match) Names() [2]string { return record.Names(m.seats.get()) }

// GuestSeat returns the invited seat. It is the zero seat if nobody was invited.
func (m *Match) GuestSeat() record.Seat {
	all := m.seats.get()
	if len(all) < guestSeat {
		return record.Seat{}
	}
	return all[guestSeat-1]
}
