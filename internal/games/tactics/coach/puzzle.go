package coach

import (
	"context"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A Puzzle is a position in which player 1 can win at once, with no luck.
type Puzzle struct {
	State    tactics.State
	Solution []tactics.Action
	// Grade is 1 if the bot normal finds a win, 2 if it does not, and 3 if the solution is long as well.
	Grade int
}

const miningRules = 2

// MinePuzzle plays games of the built-in decks until one has a puzzle in it. The same number gives the same puzzle.
func MinePuzzle(ctx context.Context, number uint64) (Puzzle, error) {
	cards := tactics.Builtin()
	// Only the briefs' decks are used, so that a new built-in deck changes no puzzle's link.
	decks := cards.Decks()[:4]
	dice := chance.Number(number).Dice()
	for ctx.Err() == nil {
		setup := tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{decks[dice.Roll(len(decks))], decks[dice.Roll(len(decks))]}}
		seed := dice.Seed()
		// Nor does a new version of the rules, or of the bots' values.
		start, err := tactics.StartUnder(miningRules, setup, seed)
		if err != nil {
			return Puzzle{}, err
		}
		game := play.Game{State: start, Seed: seed}
		for !game.State.Over() {
			if puzzle, ok := puzzleAt(&game.State); ok {
				puzzle.State, err = tactics.StartFrom(tactics.RulesVersion, cards, puzzle.State.Position(), seed)
				return puzzle, err
			}
			// The bot easy leaves crowded boards, and overlooks wins.
			finishTurn(&game, newBot("easy", nil, 0))
		}
	}
	return Puzzle{}, ctx.Err()
}

func puzzleAt(s *tactics.State) (puzzle Puzzle, ok bool) {
	const searchLimit = ai.EffortPerSecond / 100
	const shortest, long = 3, 7
	const easyTries, normalTries = 300, 5
	if s.Turn() != tactics.Player1 {
		return puzzle, false
	}
	found := ai.Solve(s.KnownTo(s.Turn()), searchLimit)
	if !found.Certain || len(found.Actions) < shortest || everWins(s, "easy", easyTries) {
		return puzzle, false
	}
	puzzle = Puzzle{State: *s, Solution: found.Actions}
	switch {
	case everWins(s, "normal", normalTries):
		puzzle.Grade = 1
	case len(found.Actions) < long:
		puzzle.Grade = 2
	default:
		puzzle.Grade = 3
	}
	return puzzle, true
}

// everWins reports whether a bot wins in the present turn, in any of some tries.
func everWins(s *tactics.State, name string, tries uint64) bool {
	bot := newBot(name, nil, 0)
	for try := range tries {
		game := play.Game{State: *s, Seed: chance.Number(try)}
		finishTurn(&game, bot)
		if game.State.Winner() == s.Turn() {
			return true
		}
	}
	return false
}
