package coach

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A Row is the review of one turn.
type Row struct {
	Seat  tactics.Seat `json:"seat"`
	Round int          `json:"round"`
	// Seq counts the actions before the turn.
	Seq int `json:"seq"`
	// Before and After are the seat's chance of winning, if the bot normal played on for both.
	// With a verdict, Before is at least the chance with the better turn.
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Verdict is empty, or one of the verdicts.
	Verdict   string `json:"verdict"`
	MissedWin bool   `json:"missedWin"`
	// Better is a whole turn, and comes with any verdict.
	Better []tactics.Action `json:"better,omitempty"`
	// Unjudged is set if the cards are so costly that too few games could be played.
	Unjudged bool `json:"unjudged,omitempty"`
}

// The verdicts, for losing 5, 10 and 15 points of the chance to win.
const (
	Inaccuracy = "inaccuracy"
	Mistake    = "mistake"
	Blunder    = "blunder"
)

func verdictFor(loss float64) string {
	switch points := math.Round(100 * loss); {
	case points >= 15:
		return Blunder
	case points >= 10:
		return Mistake
	case points >= 5:
		return Inaccuracy
	default:
		return ""
	}
}

const (
	// reviewEffort is the most that a whole game's chances get.
	reviewEffort = 5 * ai.EffortPerSecond
	usualTurns   = 16
	// A turn is first tried in firstGames. If it looks bad, it is tried in mostGames, beside the suggestion.
	fewestGames, firstGames, mostGames = 16, 96, 400
)

// shareOf returns the effort for one turn. The first gets three times what the last does,
// because its games take longer to play out.
func shareOf(index, turns int) ai.Effort {
	count := ai.Effort(max(turns, usualTurns))
	return reviewEffort / count * (3*count - 2*ai.Effort(index)) / (2 * count)
}

// A review is the work on one turn.
type review struct {
	seq    int
	start  *tactics.State
	known  tactics.Knowledge
	played []tactics.Action
	// end is the game after the turn. lastChoice is before its End, and so before the card that it drew.
	end, lastChoice tactics.State
	spent, limit    ai.Effort
}

func newReview(replay *play.Replay, turns []play.Turn, index int) *review {
	turn := turns[index]
	start, _ := replay.After(turn.Seq)
	r := &review{seq: turn.Seq, start: start, known: start.KnownTo(start.Turn()), played: turn.Actions, limit: shareOf(index, len(turns))}
	game := play.Game{State: *start}
	for _, action := range turn.Actions {
		r.lastChoice = game.State
		game.Try(action)
	}
	r.end = game.State
	return r
}

// wasCutShort reports whether the other player conceded in the middle of the turn.
func (r *review) wasCutShort() bool { return !r.end.Over() && r.end.Turn() == r.known.Seat() }

// ReviewTurn judges one of a replay's [play.Replay.Turns], from what its player could know.
// It takes the game's [MissedWins].
func ReviewTurn(replay *play.Replay, missed []MissedWin, index int) Row {
	turns := replay.Turns()
	r := newReview(replay, turns, index)
	row := Row{Seat: r.known.Seat(), Round: r.start.Round(), Seq: r.seq}
	// A puzzle ends with its turn, so there are no games to play on.
	isOnlyTurn := replay.Options.WinThisTurn
	hasWon := r.end.Winner() == row.Seat
	if hasWon && (isOnlyTurn || !r.lastChoice.NeededLuckSince(r.start)) || r.wasCutShort() {
		row.Before = 1
		row.After = 1
		return row
	}
	if i := slices.IndexFunc(missed, func(m MissedWin) bool { return m.Seq == row.Seq }); i >= 0 {
		row.Before = 1
		if !isOnlyTurn {
			played := r.estimatesOfPlayed()
			row.After = bestChance(playTogether(played, firstGames, &r.spent, r.limit), played...)
		}
		row.MissedWin = true
		row.Verdict = cmp.Or(verdictFor(row.Before-row.After), Inaccuracy)
		row.Better = r.complete(missed[i].Actions)
		return row
	}
	if !isOnlyTurn {
		r.judge(&row)
	}
	return row
}

// judge marks a turn down only if the chance to win fell, and the suggested turn does better on the same deals.
func (r *review) judge(row *Row) {
	start := &estimate{known: r.known}
	played := r.estimatesOfPlayed()
	all := append([]*estimate{start}, played...)
	games := playTogether(all, firstGames, &r.spent, (r.spent+r.limit)/2)
	row.Before = bestChance(games, start)
	row.After = bestChance(games, played...)
	row.Unjudged = games < fewestGames
	if row.Unjudged || verdictFor(row.Before-row.After) == "" {
		return
	}
	suggested := &estimate{known: r.known, actions: r.suggest()}
	// However long the planning took, the suggestion must get its games.
	compared := playTogether(append(all, suggested), mostGames, &r.spent, max(r.limit, r.spent+r.limit/3))
	if compared > games {
		row.Before = bestChance(compared, start)
		row.After = bestChance(compared, played...)
	}
	row.Unjudged = compared < fewestGames
	gain := bestChance(compared, suggested) - bestChance(compared, played...)
	if row.Unjudged || verdictFor(row.Before-row.After) == "" || verdictFor(gain) == "" {
		return
	}
	if better := r.complete(suggested.actions); !slices.Equal(better, r.played) {
		row.Before = max(row.Before, bestChance(compared, suggested))
		row.Verdict = verdictFor(row.Before - row.After)
		row.Better = better
	}
}

// planningEffort is what the bot hard gets for a suggestion. It is the same for games of any
// usual length, so that a position has the same suggestion in each.
func (r *review) planningEffort() ai.Effort { return min(ai.EffortPerSecond/50, r.limit/6) }

// suggest returns the turn that the bot hard would play. It stops after an action whose
// outcome is luck, as what is best after that cannot be known yet.
func (r *review) suggest() []tactics.Action {
	dice := chance.Number(0).Dice()
	imagined := r.known.Sample(&dice)
	game := play.Game{State: imagined}
	return r.playOn(&game, nil, func() bool { return game.State.NeededLuckSince(&imagined) })
}

// complete returns a suggestion as a whole turn of the real game.
func (r *review) complete(suggested []tactics.Action) []tactics.Action {
	game := play.Game{State: *r.start}
	var line []tactics.Action
	for _, action := range suggested {
		if game.Try(action) {
			line = append(line, action)
		}
	}
	return r.playOn(&game, line, func() bool { return false })
}

// playOn adds hard's actions to a line, until the turn is over or stop says so. If hard
// runs out of effort, normal finishes the turn.
func (r *review) playOn(game *play.Game, line []tactics.Action, stop func() bool) []tactics.Action {
	var meter ai.Effort
	hard := newBot("hard", &meter, r.planningEffort())
	normal := newBot("normal", &meter, r.planningEffort()*3/2)
	for game.State.KnownTo(r.known.Seat()).OnTurn() && !stop() {
		action := game.Ask(hard).Action
		if meter > r.planningEffort() && action.Verb == tactics.End {
			action = game.Ask(normal).Action
		}
		game.Try(action)
		line = append(line, action)
	}
	r.spent += meter
	return line
}

// estimatesOfPlayed try the turn on fresh deals from its start, so that what the player really
// drew cannot count against them. A second one has the luck that they had, in case they used it well.
func (r *review) estimatesOfPlayed() []*estimate {
	estimates := []*estimate{{known: r.known, actions: r.played}}
	if r.lastChoice.NeededLuckSince(r.start) {
		estimates = append(estimates, &estimate{known: r.lastChoice.KnownTo(r.known.Seat()), actions: r.played[len(r.played)-1:]})
	}
	return estimates
}

// Review judges every turn of a game.
func Review(ctx context.Context, replay *play.Replay) ([]Row, error) {
	missed, err := MissedWins(ctx, replay)
	if err != nil {
		return nil, err
	}
	rows := []Row{}
	for i := range replay.Turns() {
		rows = append(rows, ReviewTurn(replay, missed, i))
	}
	return rows, nil
}
