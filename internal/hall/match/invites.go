package match

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// A Guest is someone who holds an invite.
type Guest struct {
	Invite, Name string
	// Key is the guest's own secret, or empty. The same invite and key give the same token.
	Key string
}

func (g Guest) token() string {
	const length = 32
	return record.Hash([]byte(g.Invite + " " + g.Key))[:length]
}

// An InviteState says what an invite is good for.
type InviteState string

// The states of an invite.
const (
	InviteOpen InviteState = "open"
	// InviteYours has been used with this very key.
	InviteYours    InviteState = "yours"
	InviteUsed     InviteState = "used"
	InviteFinished InviteState = "finished"
	InviteUnknown  InviteState = "unknown"
)

// CheckInvite says what would come of joining, and changes nothing.
func (m *Match) CheckInvite(g Guest) InviteState {
	seat := m.GuestSeat()
	switch {
	case seat.InviteHash != record.Hash([]byte(g.Invite)):
		return InviteUnknown
	case seat.TokenHash == record.Hash([]byte(g.token())):
		return InviteYours
	case seat.TokenHash != "":
		return InviteUsed
	case m.Session.Snapshot(0).Over:
		return InviteFinished
	default:
		return InviteOpen
	}
}

// Join trades an invite for the token of its seat.
func (m *Match) Join(ctx context.Context, g Guest) (token string, err error) {
	g.Key = cmp.Or(g.Key, rand.Text())
	if m.CheckInvite(g) == InviteOpen {
		if err := m.seat(ctx, g); err != nil {
			return "", err
		}
	}
	switch m.CheckInvite(g) {
	case InviteYours:
		return g.token(), nil
	case InviteFinished:
		return "", ErrFinished
	default:
		return "", ErrWrongInvite
	}
}

// seat gives the invited seat to a guest, unless somebody has just taken it.
func (m *Match) seat(ctx context.Context, g Guest) error {
	seat := m.GuestSeat()
	seat.Name = g.Name
	seat.TokenHash = record.Hash([]byte(g.token()))
	seat.Taken = time.Now()
	err := m.hall.Store.TakeSeat(ctx, m.Header.ID, seat)
	if errors.Is(err, store.ErrNotFound) { // it may have been this guest, by an earlier try
		return m.Do(m.CatchUp)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	host := m.seats.get()[0]
	m.seats.update([]record.Seat{host, seat})
	// If the match has stopped, it will find its guest when it loads.
	_ = m.Do(func() error { return m.Session.Follow(nil) })
	return nil
}

// RematchID returns the id that a rematch of this match has, or would have.
func (m *Match) RematchID() string { return record.Hash([]byte("rematch " + m.Header.ID))[:idLength] }

// AsRematch turns a plan into a rematch that the player in a seat offers. They keep
// their token, and the other player's token is the invite. So neither needs a new secret.
func (m *Match) AsRematch(plan Plan, seat int) Plan {
	seats := m.seats.get()
	asker := seats[seat-1]
	other := seats[guestSeat-seat]
	plan.ID = m.RematchID()
	plan.seats = []record.Seat{
		{Number: 1, Name: asker.Name, TokenHash: asker.TokenHash, Taken: time.Now()},
		{Number: guestSeat, Name: other.Name, InviteHash: other.TokenHash},
	}
	return plan
}

// ReplacementID returns the id for a match that may take this one's place. Each choice has its own.
func (m *Match) ReplacementID(choice string) string {
	return record.Hash([]byte("replacement " + m.Header.ID + " " + choice))[:idLength]
}

// AsReplacement gives a plan this match's seats, so that both players keep their tokens.
func (m *Match) AsReplacement(plan Plan) Plan {
	plan.seats = slices.Clone(m.seats.get())
	for i := range plan.seats {
		plan.seats[i].Taken = time.Now()
	}
	return plan
}
