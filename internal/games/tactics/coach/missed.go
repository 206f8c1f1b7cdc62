package coach

import (
	"cmp"
	"context"
	"slices"

	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A MissedWin is a turn in which a win was there to be taken.
type MissedWin struct {
	Seat  tactics.Seat `json:"seat"`
	Round int          `json:"round"`
	// Seq counts the actions before the turn.
	Seq int `json:"seq"`
	// Actions is the win. The list of missed wins leaves it out, so that they can be puzzles.
	Actions []tactics.Action `json:"-"`
}

// searchEffort is what a whole game's searches for a win share.
const searchEffort = 3 * ai.EffortPerSecond

// MissedWins searches every turn of a game that its player did not win in. Most are settled at
// once, and the few crowded boards that are not then share the effort that is left.
func MissedWins(ctx context.Context, replay *play.Replay) ([]MissedWin, error) {
	var unsettled []*review
	turns := replay.Turns()
	for i := range turns {
		if r := newReview(replay, turns, i); r.end.Winner() != r.known.Seat() && !r.wasCutShort() {
			unsettled = append(unsettled, r)
		}
	}
	slices.Reverse(unsettled) // a late turn is the likeliest to have a win
	missed := []MissedWin{}
	left := searchEffort
	for _, most := range []ai.Effort{searchEffort / 300, searchEffort / 3} {
		searching := unsettled
		unsettled = nil
		for i, r := range searching {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			// Equal shares among many turns would be too small for any of them.
			const mostShares = 3
			found := ai.Solve(r.known, min(most, left/ai.Effort(min(len(searching)-i, mostShares))))
			left -= found.Spent
			if found.Actions != nil {
				missed = append(missed, MissedWin{r.known.Seat(), r.start.Round(), r.seq, found.Actions})
			} else if !found.Complete {
				unsettled = append(unsettled, r)
			}
		}
	}
	slices.SortFunc(missed, func(a, b MissedWin) int { return cmp.Compare(a.Seq, b.Seq) })
	return missed, nil
}
