// Package play turns the card game's inputs into a state, for live play, loading, replays,
// odds, sim and bots alike. Like the rules, it has no clock and does no I/O.
package play

import (
	"encoding/json"
	"errors"

	"gamehall/chance"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// Name is what the API and stored matches call the game.
const Name = "tactics"

// The opponents who are not a built-in bot.
const (
	Human = "human"
	// Program is for a match in which the server plays neither seat by itself: see package hosted.
	Program = "program"
)

// Options are the choices that a match's header keeps.
type Options struct {
	Decks [2]string `json:"decks"`
	// DeckNames has those that are not built in, so that a list of matches need not read their cards.
	DeckNames  [2]string `json:"deckNames,omitzero"`
	Unshuffled bool      `json:"unshuffled,omitempty"`
	// Opponent is the built-in bot, [Human] or [Program].
	Opponent string `json:"opponent"`
	// BotFirst puts the bot in seat 1, and not in seat 2.
	BotFirst bool `json:"botFirst,omitempty"`
	// TurnSeconds, unless 0, is how long a turn lasts before it ends by itself.
	TurnSeconds int `json:"turnSeconds,omitempty"`
	// GuestChooses lets the invited player bring a deck. A match's cards never change, so
	// that starts another, which says which one it Replaces.
	GuestChooses bool   `json:"guestChooses,omitempty"`
	Replaces     string `json:"replaces,omitempty"`

	// Position, if there is one, is where the game starts, in place of the decks. It holds secrets.
	Position json.RawMessage `json:"position,omitempty"`
	// WinThisTurn makes the person lose if their first turn ends without a win.
	WinThisTurn bool `json:"winThisTurn,omitempty"`
	// At most one of these says where the position came from.
	Lesson *Lesson `json:"lesson,omitempty"`
	Puzzle *Puzzle `json:"puzzle,omitempty"`
	Retry  *Retry  `json:"retry,omitempty"`
}

// A Puzzle is the number that a position was mined from, and how hard it is, from 1 to 3.
type Puzzle struct {
	Number uint64 `json:"number"`
	Grade  int    `json:"grade"`
}

// A Retry is a place in a replay.
type Retry struct {
	Replay string `json:"replay"`
	Seq    int    `json:"seq"`
}

// BotSeat returns the opponent's seat.
func (o Options) BotSeat() tactics.Seat {
	if o.BotFirst {
		return tactics.Player1
	}
	return tactics.Player2
}

// FirstTurn returns who is on turn at the start.
func (o Options) FirstTurn() tactics.Seat {
	position := struct{ Turn tactics.Seat }{tactics.Player1}
	_ = json.Unmarshal(o.Position, &position) // with no position, player 1 starts
	return position.Turn
}

// ParseOptions reads the options of a header or of a replay file.
func ParseOptions(stored []byte) (Options, error) {
	var options Options
	if json.Unmarshal(stored, &options) != nil {
		return options, errors.New("its options cannot be read")
	}
	return options, nil
}

// A Move is an action, and the seat that takes it.
type Move struct {
	Seat   tactics.Seat
	Action tactics.Action
	// Stop is set in place of an action by [Stop], and ReplacedBy too by [Replace].
	Stop       tactics.Ending
	ReplacedBy *string
}

// A Game is a state and how it was reached. Copy it by assignment.
type Game struct {
	State tactics.State
	Seed  chance.Seed
	// Seq counts the moves so far.
	Seq int
	// ReplacedBy is the id of the match that has taken this one's place, if any.
	ReplacedBy string
}

// Start returns the opening of a game under a version of the rules.
func Start(rules int, cards *tactics.CardSet, options Options, seed chance.Seed) (Game, error) {
	if options.Position != nil {
		state, err := tactics.StartFrom(rules, cards, options.Position, seed)
		return Game{State: state, Seed: seed}, err
	}
	setup, err := tactics.NewSetup(cards, options.Decks[0], options.Decks[1])
	if err != nil {
		return Game{}, err
	}
	setup.Unshuffled = options.Unshuffled
	state, err := tactics.StartUnder(rules, setup, seed)
	return Game{State: state, Seed: seed}, err
}

// MaxWork is how much work a game's cards may cause. It keeps the time to load one
// to about a second, and is 50,000 times what the built-in cards need.
const MaxWork = 30_000_000

// keptEvents is more than anyone would watch of one move.
const keptEvents = 1000

// Costly reports whether a game's cards or its length make it far more work than
// any with the built-in cards. A server keeps such games from delaying the others.
func (g *Game) Costly() bool {
	const workPerMove, ordinary = 10, 50_000
	return g.State.Work()+workPerMove*int64(g.Seq) > ordinary
}

// Run takes moves from next until it has no more, or until the rules refuse one.
// A refused move changes nothing.
//
// It tells watch what each move did. Watch may be nil, and then a move allocates nothing.
func (g *Game) Run(next func() (Move, bool), watch func(Move, []tactics.Event)) error {
	for {
		move, ok := next()
		if !ok {
			return nil
		}
		if watch == nil {
			if err := g.Apply(move); err != nil {
				return err
			}
			continue
		}
		events, err := g.Take(move)
		if err != nil {
			return err
		}
		watch(move, events)
	}
}

// List gives [Game.Run] some moves, in order.
func List(moves ...Move) func() (Move, bool) {
	return func() (Move, bool) {
		if len(moves) == 0 {
			return Move{}, false
		}
		first := moves[0]
		moves = moves[1:]
		return first, true
	}
}

// Apply plays one move. If the rules refuse it, nothing has changed.
func (g *Game) Apply(move Move) error {
	if move.IsStop() {
		_, err := g.stop(move)
		return err
	}
	err := g.State.Apply(move.Seat, move.Action)
	if err == nil {
		g.Seq++
	}
	return err
}

// Try takes an action for whoever is on turn, and reports whether the rules allowed it.
func (g *Game) Try(action tactics.Action) bool {
	return g.Apply(Move{Seat: g.State.Turn(), Action: action}) == nil
}

// Take is [Game.Apply] that also returns what the move did.
func (g *Game) Take(move Move) ([]tactics.Event, error) {
	if move.IsStop() {
		return g.stop(move)
	}
	events, err := g.State.RecordUpTo(keptEvents, move.Seat, move.Action)
	if err == nil {
		g.Seq++
	}
	return events, err
}

// Ask returns the move that a bot chooses for the seat on turn. The bot is shown
// only what that seat knows, and gives the same answer after a restart.
func (g *Game) Ask(bot ai.Bot) Move {
	seat := g.State.Turn()
	return Move{Seat: seat, Action: bot.Choose(g.State.KnownTo(seat), ai.Dice(g.Seed, seat, g.Seq))}
}

// Finish has a bot play for whoever is on turn, until the game is over or stop says so.
func (g *Game) Finish(bot ai.Bot, stop func() bool) {
	next := func() (Move, bool) {
		if g.State.Over() || stop() {
			return Move{}, false
		}
		return g.Ask(bot), true
	}
	_ = g.Run(next, nil) // a built-in bot chooses only legal actions
}

// A Result is how a game ended, as logs and replay files hold it.
type Result struct {
	Winner     tactics.Seat `json:"winner"`
	Ending     string       `json:"ending"`
	Round      int          `json:"round"`
	ReplacedBy string       `json:"replacedBy,omitempty"`
}

// Result returns the game's [Result] as JSON.
func (g *Game) Result() string {
	text, _ := json.Marshal(Result{g.State.Winner(), g.State.Ending().String(), g.State.Round(), g.ReplacedBy}) // text and numbers always marshal
	return string(text)
}
