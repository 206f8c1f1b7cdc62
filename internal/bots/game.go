// Package bots is the one way in which a bot or a learner plays. A game gives it an [Episode].
// A [Table] asks each [Bot] in turn, and ends with an [Outcome].
//
// The packages below this one bring many games together: the arena, the desk, leagues and
// Python. None of them knows any game.
package bots

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/internal/hall/record"
)

// A Game is what is true of a game, whatever it is played with.
type Game struct {
	// Name is what commands and bots call it, and Title is what people do.
	Name  string `json:"name"`
	Title string `json:"title"`
	// PlayedAs is empty, or the name of another game whose matches this one's are.
	PlayedAs string `json:"-"`
	// Page is the path, with no slash, of the page that shows its matches. Our pages take
	// that to be its [Game.MatchName], for any game but the card game.
	Page string `json:"-"`
	// Seats is 1 or 2.
	Seats int `json:"seats"`
	// Defends is set if the score in a game for one is the house's, so that the lower is the better.
	Defends bool `json:"-"`
	// Yardsticks are the built-in bots, weakest first.
	Yardsticks []Yardstick `json:"-"`
}

// A Yardstick is a built-in bot. In a game for two, its rating is fixed.
type Yardstick struct {
	Name   string `json:"name"`
	Rating int    `json:"rating"`
}

// MatchName returns what its stored matches and replays call it.
func (g *Game) MatchName() string { return cmp.Or(g.PlayedAs, g.Name) }

// BotNames returns those of the built-in bots.
func (g *Game) BotNames() (names []string) {
	for _, yardstick := range g.Yardsticks {
		names = append(names, yardstick.Name)
	}
	return names
}

// BuiltIn returns the built-in bot with a name.
func (g *Game) BuiltIn(name string) (Bot, error) {
	if !slices.Contains(g.BotNames(), name) {
		return nil, fmt.Errorf("there is no bot %.40q; the choices are %s", name, strings.Join(g.BotNames(), ", "))
	}
	return BuiltIn(name), nil
}

// A Setup is a game whose cards or maze have been chosen.
type Setup struct {
	*Game
	Content record.Content
	// House is empty, or the bot that plays a second seat in a game for one.
	House BuiltIn
	// WorstRating is that of a bot with no games. It is 0 unless the game [Game.Defends].
	WorstRating int
	// Fingerprint differs between two setups in which the same bots and seed may play differently.
	Fingerprint string
	// RoundFlags are those with which "gamehall bot try" deals as each round does. After the
	// last round they begin again. A game that deals every round alike has none.
	RoundFlags [][]string
	// OwnRules returns what a bot cannot know of the setup, such as the cards that a teacher has changed.
	// It returns nil for a built-in setup. It may be nil itself.
	OwnRules func() json.RawMessage
	// NewEpisode returns one that has yet to be started.
	NewEpisode func() Episode
	// Under returns the same setup under another version of the rules. It is nil if a game has had only one.
	Under func(rules int) (*Setup, error)
}

// An Action is a number that stands for a choice in an [Episode], as the game is at present.
type Action int

// An Episode is one game, as bots and learners meet it. Seats count from 1.
type Episode interface {
	// Start begins a game, and forgets the last. The round counts the earlier games between
	// the same bots, and decides such things as who has which deck.
	Start(seed chance.Seed, round int)
	// Turn returns the seat that is to be asked, or 0 once the game is over.
	Turn() int
	// View returns all that a seat may know. It is sent to a bot as JSON.
	View(seat int) any
	// Read returns the action that a seat's answer stands for, or why it is not legal.
	Read(seat int, answer string) (Action, error)
	// Choose returns what a built-in bot would do for the seat on turn.
	Choose(bot string) Action
	// Take plays an action. If the rules refuse it, nothing has changed.
	Take(seat int, action Action) error
	// GiveUp ends the game as a loss for a seat.
	GiveUp(seat int)
	// Outcome returns how the game stands, as far as the rules know.
	Outcome() Outcome
	// Header returns the rules, the seed and the options of a match that starts as this game did.
	Header() (record.Header, error)
	// Log returns that match's records, without the first few inputs. One more record may follow
	// the inputs, to say how far the game has got. Once it is over, that is the result.
	Log(skip int) []record.Record
}

// Limited is an [Episode] whose rules alone would let a game go on for ever.
type Limited interface {
	// Overrun returns why the seat on turn forfeits, once the game has gone on too long.
	Overrun() error
}

// ParseSeed reads a seed as a user gives it: a number, or the 32 digits that a replay has.
func ParseSeed(text string) (seed chance.Seed, err error) {
	if seed.UnmarshalText([]byte(text)) == nil {
		return seed, nil
	}
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return seed, fmt.Errorf("a seed is a whole number or 32 hexadecimal digits, not %.40q", text)
	}
	return chance.Number(number), nil
}
