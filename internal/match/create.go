package match

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"gamehall/chance"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/tactics"
)

// Content is what a match is played with, as it is stored: a card set, or a
// Pac-Man setup. A match keeps the content that it began with.
type Content struct {
	hash string
	data []byte
}

// NewContent prepares a [*tactics.CardSet] or a [*pacman.Setup] for any number of matches.
func NewContent(value json.Marshaler) (Content, error) {
	data, err := value.MarshalJSON()
	return Content{hashOf(data), data}, err
}

// Hash names the content; equal contents have equal hashes.
func (c Content) Hash() string { return c.hash }

// An Order is what any new match needs.
type Order struct {
	Content Content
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

// Human is the opponent who is not a bot.
const Human = "human"

// TacticsOptions are the choices that a card game's header keeps.
type TacticsOptions struct {
	Decks      [2]string `json:"decks"`
	Unshuffled bool      `json:"unshuffled,omitempty"`
	// Opponent is the bot in seat 2, or [Human].
	Opponent string `json:"opponent"`
	// TurnSeconds, unless 0, is how long a turn lasts before it ends by itself.
	TurnSeconds int `json:"turnSeconds,omitempty"`
}

// CreateTactics stores a new card game. The caller has checked the options.
func (h *Hall) CreateTactics(ctx context.Context, order Order, options TacticsOptions) (Ticket, error) {
	return h.create(ctx, store.Header{Game: TacticsGame, Rules: tactics.RulesVersion}, order, options, options.Opponent == Human)
}

// CreatePacMan stores a new game of Pac-Man, which waits for its player.
func (h *Hall) CreatePacMan(ctx context.Context, order Order, options PacManOptions) (Ticket, error) {
	return h.create(ctx, store.Header{Game: PacManGame, Rules: pacman.RulesVersion}, order, options, false)
}

func (h *Hall) create(ctx context.Context, header store.Header, order Order, options any, invite bool) (Ticket, error) {
	text, err := json.Marshal(options)
	if err != nil {
		return Ticket{}, err
	}
	header.Options = string(text)
	if h.Live() >= h.MaxLive {
		return Ticket{}, fmt.Errorf("%w of %d live matches", ErrFull, h.MaxLive)
	}
	if header.Game == PacManGame && h.Running() >= h.MaxRunning {
		return Ticket{}, h.tooManyRunning()
	}
	// Knowing the id lets anyone watch, so it has 80 random bits.
	header.ID = strings.ToLower(rand.Text()[:16])
	header.Content, header.Created, header.Seed = order.Content.hash, time.Now(), RandomSeed()
	if order.Seed != nil {
		header.Seed = *order.Seed
	}
	ticket, seats := Ticket{ID: header.ID}, []store.Seat{{Number: 1, Name: order.Name, Taken: header.Created}}
	ticket.Token, seats[0].TokenHash = newSecret()
	if invite {
		seats = append(seats, store.Seat{Number: invitedSeat})
		ticket.Invite, seats[1].InviteHash = newSecret()
	}
	if err := h.Store.Create(ctx, header, seats, order.Content.data); err != nil {
		h.complaints.Do(func() { h.Log.Error("cannot save a new match", "cause", err) })
		return Ticket{}, fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	h.Log.Info("a match was made", "match", header.ID, "game", header.Game)
	return ticket, nil
}

func (h *Hall) tooManyRunning() error {
	return fmt.Errorf("%w of %d running games of Pac-Man", ErrFull, h.MaxRunning)
}

// RandomSeed returns a seed that nobody can guess.
func RandomSeed() chance.Seed {
	var bits [16]byte
	_, _ = rand.Read(bits[:]) // never fails
	return chance.Bytes(bits)
}
