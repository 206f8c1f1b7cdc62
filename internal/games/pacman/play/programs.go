package play

import (
	"fmt"

	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// Program is the [Options.Bot] of a game that waits for each answer of an outside bot.
const Program = "program"

// ToDecision plays until a bot is to be asked, or the game ends.
var ToDecision = Until{End: true, Decision: true}

const (
	// maxIdleDecisions is enough to walk through every cell of a maze twice.
	maxIdleDecisions = 2000
	// maxDecisions keeps a replay well under the limit on a file.
	maxDecisions = 100_000
)

// Progress ends the game of an outside bot that is getting nowhere. The rules alone would
// let it go on for 24 hours.
type Progress struct {
	decisions int
	// score is the latest, and scoredAt is the decision by which it was reached.
	score, scoredAt int
}

// Count counts a decision, and returns why the bot forfeits, if it does.
func (p *Progress) Count(state *pacman.State) error {
	p.decisions++
	if state.Score() != p.score {
		p.score = state.Score()
		p.scoredAt = p.decisions
	}
	if p.decisions-p.scoredAt > maxIdleDecisions {
		return fmt.Errorf("it made no progress: it scored nothing in %d decisions", maxIdleDecisions)
	}
	if p.decisions > maxDecisions {
		return fmt.Errorf("it passed the limit of %d decisions", maxDecisions)
	}
	return nil
}

// SpeedWarning returns a sentence for bots' authors if Pac-Man can pass two centres in one frame.
func SpeedWarning(setup *pacman.Setup) string {
	for i, level := range setup.Levels() {
		if level.PacManSpeed > entity.CellSize {
			return fmt.Sprintf("in level %d Pac-Man's speed is %v, which is over a cell of 16 pixels a frame; "+
				"a bot is asked at most once a frame, so it cannot be asked at every centre", i+1, level.PacManSpeed.Pixels())
		}
	}
	return ""
}
