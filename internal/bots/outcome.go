package bots

import (
	"fmt"
	"strings"
)

// An Outcome is how a game went. The arena's results and a league's log keep it as JSON.
type Outcome struct {
	// Steps counts actions, or frames in play.
	Steps int `json:"steps"`
	// Winner is a seat, or 0 for nobody.
	Winner int `json:"winner"`
	// Score is for a game with one seat.
	Score int `json:"score"`
	// Against is empty, or names the house's player if the score is theirs.
	Against string `json:"against,omitempty"`
	// Ending says in a word how the game ended, if nobody forfeited.
	Ending string `json:"ending"`
	// Faults are why each seat forfeited, or nil.
	Faults [2]*Fault `json:"faults"`
	// CalledOff is set if the game was ended unfinished, and counts for nobody.
	CalledOff bool `json:"calledOff,omitempty"`
}

// Sentence says how the game ended. There is a name for each seat.
func (o Outcome) Sentence(names []string) string {
	var sentence string
	switch {
	case o.CalledOff:
		return "The game was called off, and does not count."
	case o.Against != "" && o.Faults[0] != nil:
		return fmt.Sprintf("%s That counts as %d for %s, the most that there is to score.", o.Forfeits(names), o.Score, o.Against)
	case o.Against != "" && o.Winner == 1:
		sentence = fmt.Sprintf("%s beat %s, who scored %d.", names[0], o.Against, o.Score)
	case o.Against != "":
		sentence = fmt.Sprintf("%s scored %d against %s, and won.", o.Against, o.Score, names[0])
	case len(names) == 1 && o.Winner == 1:
		sentence = fmt.Sprintf("%s scored %d, and won.", names[0], o.Score)
	case len(names) == 1:
		sentence = fmt.Sprintf("%s scored %d.", names[0], o.Score)
	case o.Winner == 0:
		sentence = fmt.Sprintf("Neither %s nor %s won.", names[0], names[1])
	default:
		sentence = fmt.Sprintf("%s beat %s.", names[o.Winner-1], names[Opponent(o.Winner)-1])
	}
	return strings.TrimSpace(sentence + " " + o.Forfeits(names))
}

// Forfeits says who forfeited and why, or is empty.
func (o Outcome) Forfeits(names []string) string {
	var remarks []string
	for i, name := range names {
		if fault := o.Faults[i]; fault != nil {
			remarks = append(remarks, fault.Remark(name))
		}
	}
	return strings.Join(remarks, " ")
}

// Opponent returns the other seat of a game for two.
func Opponent(seat int) int { return 3 - seat }
