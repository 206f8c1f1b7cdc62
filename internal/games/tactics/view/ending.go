package view

import (
	"cmp"

	"gamehall/tactics"
)

// titleOf returns an ending in a word or two, and as the course's client is told it.
func (t *Table) titleOf(e tactics.Ended) (title, notice string) {
	switch {
	case e.Ending == tactics.NotSolved:
		return "Not solved", "Not solved."
	case e.Ending == tactics.Replaced:
		return "Moved", "This game has moved to another match."
	case e.Ending == tactics.CalledOff:
		return "Called off", "The game was called off."
	case e.Winner == tactics.Nobody:
		return "No winner", "Nobody wins."
	case e.Winner == t.reader:
		return "Victory", "You win!"
	case e.Winner.Opponent() == t.reader:
		return "Defeat", "You lose!"
	default:
		return t.who(e.Winner) + " wins", t.who(e.Winner) + " wins!"
	}
}

// causeOf returns who lost, if anyone, and a sentence that says why the game ended.
func (t *Table) causeOf(e tactics.Ended) (loser tactics.Seat, text string) {
	if e.Winner == tactics.Nobody {
		return tactics.Nobody, cmp.Or(t.Remark, "The game was not played out.")
	}
	loser = e.Winner.Opponent()
	switch e.Ending {
	case tactics.AvatarDied:
		return loser, t.whose(loser) + " avatar has fallen."
	case tactics.DeckEmpty:
		return loser, t.whose(loser) + " deck has run out."
	case tactics.Conceded: // matches from before there were other endings have a remark
		return loser, cmp.Or(t.Remark, t.who(loser)+" conceded.")
	default:
		return loser, cmp.Or(t.Remark, "The game was not played out.")
	}
}
