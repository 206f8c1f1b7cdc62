package match

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"gamehall/chance"
	"gamehall/internal/hall/record"
)

// A Plan says what match to make.
type Plan struct {
	Game string
	// Rules is the version of the game's rules.
	Rules   int
	Content record.Content
	// Options are the game's own, and are stored as JSON.
	Options any
	// Invite is set for a match that has a second person.
	Invite bool
	// Seed is nil for a random one.
	Seed *chance.Seed
	// Name is that of the player in seat 1.
	Name string
}

// A Ticket lets its holder into a new match, in seat 1.
type Ticket struct {
	ID    string `json:"id"`
	Token string `json:"token"`
	// Invite lets one other person take seat 2.
	Invite string `json:"invite,omitempty"`
}

// Create stores a new match. It is loaded when it is first opened.
func (h *Hall) Create(ctx context.Context, plan Plan) (Ticket, error) {
	if h.Live() >= h.MaxLive {
		return Ticket{}, fmt.Errorf("%w of %d live matches", ErrFull, h.MaxLive)
	}
	options, err := json.Marshal(plan.Options)
	if err != nil {
		return Ticket{}, err
	}
	header := record.Header{
		ID:      NewID(),
		Game:    plan.Game,
		Rules:   plan.Rules,
		Content: plan.Content.Hash,
		Seed:    RandomSeed(),
		Options: string(options),
		Created: time.Now(),
	}
	if plan.Seed != nil {
		header.Seed = *plan.Seed
	}
	ticket := Ticket{ID: header.ID}
	host := record.Seat{Number: 1, Name: plan.Name, Taken: header.Created}
	ticket.Token, host.TokenHash = newSecret()
	seats := []record.Seat{host}
	if plan.Invite {
		guest := record.Seat{Number: guestSeat}
		ticket.Invite, guest.InviteHash = newSecret()
		seats = append(seats, guest)
	}
	if err := h.Store.Create(ctx, header, seats, plan.Content.Data); err != nil {
		h.logFailure("cannot save a new match", "cause", err)
		return Ticket{}, fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	h.Log.Info("a match was made", "match", header.ID, "game", header.Game)
	return ticket, nil
}

// NewID returns an id with 80 random bits. Anyone who knows an id can watch, so it
// must be too hard to guess.
func NewID() string { return strings.ToLower(rand.Text()[:16]) }

// RandomSeed returns a seed that nobody can guess.
func RandomSeed() chance.Seed {
	var bits [16]byte
	_, _ = rand.Read(bits[:]) // never fails
	return chance.Bytes(bits)
}
