package match

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"
	"time"

	"gamehall/internal/hall/store"
)

// invitedSeat is the seat that an invite is for.
const invitedSeat = 2

// seats are who may act in a match.
type seats struct {
	store store.Store
	match string

	mu    sync.Mutex
	taken []store.Seat
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// newSecret returns an unguessable text, and the hash that is stored for it.
func newSecret() (secret, hash string) {
	secret = rand.Text()
	return secret, hashOf([]byte(secret))
}

// SeatOf implements [Match].
func (s *seats) SeatOf(token string) (int, error) {
	if token == "" {
		return 0, nil
	}
	// Timing could reveal only a hash, which opens nothing.
	hash := hashOf([]byte(token))
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, seat := range s.taken {
		if seat.TokenHash == hash {
			return seat.Number, nil
		}
	}
	return 0, ErrWrongToken
}

// Names returns what the players are called, by seat.
func (s *seats) Names() [2]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return store.Names(s.taken)
}

// guest returns the invited seat, which is zero against a bot.
func (s *seats) guest() store.Seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.taken) < invitedSeat {
		return store.Seat{}
	}
	return s.taken[invitedSeat-1]
}

func countSeated(seats []store.Seat) (n int) {
	for _, seat := range seats {
		if seat.TokenHash != "" {
			n++
		}
	}
	return n
}

func (s *seats) seated() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return countSeated(s.taken)
}

// update takes the seats as they are stored, if someone has joined since.
func (s *seats) update(stored []store.Seat) (joined bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if joined = countSeated(stored) > countSeated(s.taken); joined {
		s.taken = stored
	}
	return joined
}

// Join implements [Match].
func (s *seats) Join(ctx context.Context, invite, name string) (string, error) {
	token, hash := newSecret()
	seat := store.Seat{Number: invitedSeat, Name: name, TokenHash: hash, InviteHash: hashOf([]byte(invite)), Taken: time.Now()}
	if err := s.store.TakeSeat(ctx, s.match, seat); errors.Is(err, store.ErrNotFound) {
		return "", ErrWrongInvite
	} else if err != nil {
		return "", fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken = []store.Seat{s.taken[0], seat}
	return token, nil
}
