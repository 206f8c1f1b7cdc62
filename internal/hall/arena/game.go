package arena

import (
	"context"
	"encoding/json"

	"gamehall/chance"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
)

// A Game is a game whose decks or maze have been chosen.
type Game interface {
	Name() string
	// Seats is 1 or 2.
	Seats() int
	// CheckBot returns an error unless a built-in bot has the name.
	CheckBot(name string) error
	// Fingerprint differs between two Games in which the same bots and seed may play differently.
	Fingerprint() string
	// Flags returns those that "gamehall bot try" needs in order to deal a round in the same way.
	Flags(round int) []string
	// NewTable returns what one job plays its games with. Every call comes before the first
	// game. A table has a replay to give only if it keeps inputs.
	NewTable(keepInputs bool) Table
	// Report completes a summary with what the tables have counted.
	Report(Summary) Report
}

// A Table plays one game at a time, and uses the same memory for each.
type Table interface {
	Play(ctx context.Context, seed chance.Seed, round int, players [2]Player) (Outcome, error)
	// File returns the replay of the last game, without its names.
	File() (*record.File, error)
}

// A Player is a bot in one seat of one game.
type Player struct {
	// Name is short enough for a replay.
	Name string
	// BuiltIn is empty for an outside bot, and Process is nil for a built-in one.
	BuiltIn string
	Process *program.Process
}

// An Outcome is how a game went.
type Outcome struct {
	// Steps counts actions, or frames in play.
	Steps int `json:"steps"`
	// Winner is a seat, or 0 for nobody.
	Winner int `json:"winner"`
	// Score is for a game with one seat.
	Score int `json:"score"`
	// Ending says in a word how the game ended, if nobody forfeited.
	Ending string `json:"ending"`
	// Faults are why each seat forfeited, or nil.
	Faults [2]*program.Fault `json:"faults"`
}

// A Fixture is a game that is to be played.
type Fixture struct {
	Seed chance.Seed
	// Round counts the earlier games between these bots. It decides the decks.
	Round int
	// Bots are by seat. The second is nil in a game for one.
	Bots [2]*Entrant
}

// Play starts a fixture's outside bots, plays its game and stops them. It also returns
// the end of what each of them printed.
func (f Fixture) Play(ctx context.Context, table Table, o program.Options) (Outcome, [2]string, error) {
	var players [2]Player
	for i, bot := range f.Bots {
		if bot == nil {
			continue
		}
		players[i] = Player{Name: bot.Label, BuiltIn: bot.BuiltIn}
		if bot.BuiltIn == "" {
			players[i].Process = program.Start(ctx, bot.Command, o)
		}
	}
	outcome, err := table.Play(ctx, f.Seed, f.Round, players)
	var printed [2]string
	for i, player := range players {
		player.Process.Stop()
		printed[i] = player.Process.Printed()
	}
	if ctx.Err() != nil { // an interruption is no bot's fault
		return outcome, printed, ctx.Err()
	}
	return outcome, printed, err
}

// Replay returns the file of the fixture's game, which a table has just played.
func (f Fixture) Replay(table Table) ([]byte, error) {
	file, err := table.File()
	if err != nil {
		return nil, err
	}
	for i, bot := range f.Bots {
		if bot != nil {
			file.Names[i] = bot.Label
		}
	}
	return json.Marshal(file)
}

// Pairs returns the indexes of every two of n things. One alone is paired with itself.
func Pairs(n int) [][2]int {
	if n == 1 {
		return [][2]int{{0, 0}}
	}
	var all [][2]int
	for a := range n {
		for b := a + 1; b < n; b++ {
			all = append(all, [2]int{a, b})
		}
	}
	return all
}

// Pairings returns who meets whom: every two bots, or each by itself in a game for one.
func Pairings(game Game, bots []*Entrant) [][2]*Entrant {
	var all [][2]*Entrant
	if game.Seats() == 1 {
		for _, bot := range bots {
			all = append(all, [2]*Entrant{bot})
		}
		return all
	}
	for _, pair := range Pairs(len(bots)) {
		all = append(all, [2]*Entrant{bots[pair[0]], bots[pair[1]]})
	}
	return all
}

// Seating returns a pairing as it sits in a round. Two bots swap seats every game.
func Seating(pairing [2]*Entrant, round int) [2]*Entrant {
	if pairing[1] != nil && round%2 == 1 {
		return [2]*Entrant{pairing[1], pairing[0]}
	}
	return pairing
}
