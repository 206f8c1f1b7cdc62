package tactics

import (
	"fmt"
	"slices"
)

// An Ending is how a game came to its end.
type Ending uint8

// The endings. Those after Conceded come from outside the rules, through [State.Stop].
const (
	NotEnded Ending = iota
	AvatarDied
	DeckEmpty
	Conceded
	// Forfeited is for a bot that failed. If both did, nobody wins.
	Forfeited
	// NotSolved is for a player who had to win in one turn.
	NotSolved
	// OverLimit is for the player who was on turn when a game grew too long.
	OverLimit
	// CalledOff and Replaced have no winner.
	CalledOff
	Replaced
)

var endingNames = [...]string{"", "avatar-died", "deck-empty", "conceded", "forfeit", "not-solved", "over-limit", "called-off", "replaced"}

func (e Ending) String() string { return endingNames[e] }

// Stops returns the endings that [State.Stop] takes.
func Stops() []Ending { return []Ending{Forfeited, NotSolved, OverLimit, CalledOff, Replaced} }

// Stop ends a game for a cause that is outside the rules. If the loser is [Nobody], nobody wins.
func (s *State) Stop(how Ending, loser Seat) error {
	switch {
	case s.Over():
		return refuse(GameOver, "The game is over.")
	case !slices.Contains(Stops(), how), loser != Nobody && how >= CalledOff, loser == Nobody && (how == NotSolved || how == OverLimit):
		return fmt.Errorf("a game cannot be stopped as %q with seat %d as its loser", how, loser)
	}
	r := resolver{State: s}
	r.lose(loser, how)
	return nil
}
