package match

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"gamehall/chance"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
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
	// Name is that of the player who asked for the match.
	Name string
	// Seat is theirs, if it is not 1. Only a match with no invite may set it. If that seat is reserved, there is no player.
	Seat int
	// Records start the log, for a match that begins in the middle of a game.
	Records []record.Record
	// FromVisitor is set if the content or the records may have come in an upload that was not stored.
	FromVisitor bool

	// Reserved has a name for each seat that the server itself plays for. No token opens those.
	Reserved [2]string
	// ID is empty for a random one.
	ID string

	// seats are set only for a rematch.
	seats []record.Seat
}

// A Ticket lets its holder into a new match.
type Ticket struct {
	ID    string `json:"id"`
	Token string `json:"token"`
	// Seat is left out for seat 1.
	Seat int `json:"seat,omitempty"`
	// Invite lets one other person take seat 2.
	Invite string `json:"invite,omitempty"`
}

// Create stores a new match. It is loaded when it is first opened.
func (h *Hall) Create(ctx context.Context, plan Plan) (Ticket, error) {
	if h.full() {
		return Ticket{}, h.errFull()
	}
	options, err := json.Marshal(plan.Options)
	if err != nil {
		return Ticket{}, err
	}
	header := record.Header{
		ID:      cmp.Or(plan.ID, NewID()),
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
	ticket := Ticket{ID: header.ID, Seat: plan.Seat}
	seats := plan.seats
	if plan.Reserved != [2]string{} {
		seats = seatsWithReserved(plan, &ticket)
	} else if seats == nil {
		seats = newSeats(plan, &ticket)
	}
	err = h.Store.Create(ctx, header, seats, plan.Content.Data)
	if err == nil && len(plan.Records) > 0 {
		stamp(plan.Records, 1)
		err = h.Store.Append(ctx, header.ID, plan.Records...) // if this fails, nobody gets the ticket
	}
	if err != nil && !errors.Is(err, store.ErrConflict) { // losing a race to make the same match is no failure
		h.logFailure("cannot save a new match", "cause", err)
	}
	if err != nil {
		return Ticket{}, fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	h.Log.Info("a match was made", "match", header.ID, "game", header.Game)
	return ticket, nil
}

// newSeats returns a new match's seats, and puts their secrets on its ticket.
func newSeats(plan Plan, ticket *Ticket) []record.Seat {
	host := record.Seat{Number: cmp.Or(plan.Seat, 1), Name: plan.Name, Taken: time.Now()}
	ticket.Token, host.TokenHash = newSecret()
	if !plan.Invite {
		return []record.Seat{host}
	}
	guest := record.Seat{Number: guestSeat}
	ticket.Invite, guest.InviteHash = newSecret()
	return []record.Seat{host, guest}
}

func seatsWithReserved(plan Plan, ticket *Ticket) (seats []record.Seat) {
	for i, name := range plan.Reserved {
		seat := record.Seat{Number: i + 1, Name: name, Taken: time.Now()}
		switch {
		case name != "":
			_, seat.TokenHash = newSecret()
		case seat.Number == cmp.Or(plan.Seat, 1):
			seat.Name = plan.Name
			ticket.Token, seat.TokenHash = newSecret()
		default:
			continue
		}
		seats = append(seats, seat)
	}
	return seats
}

const idLength = 16

// NewID returns an id with 80 random bits. Anyone who knows an id can watch, so it
// must be too hard to guess.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

// RandomSeed returns a seed that nobody can guess.
func RandomSeed() chance.Seed {
	var bits [16]byte
	_, _ = rand.Read(bits[:]) // never fails
	return chance.Bytes(bits)
}
