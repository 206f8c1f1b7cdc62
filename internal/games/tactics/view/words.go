package view

import (
	"cmp"
	"fmt"
	"strings"

	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
)

// colours are those of the two sides on the board.
var colours = [2]string{"Blue", "Red"}

// EmptySeat is the label of a guest who never came.
const EmptySeat = "Empty seat"

// Labels returns what to call the players, who need not have given names. The two always differ.
func Labels(names [2]string, options play.Options) [2]string {
	labels := [2]string{cmp.Or(names[0], colours[0]), cmp.Or(names[1], colours[1])}
	if bot := options.BotSeat().Index(); names[bot] == "" && options.Opponent != play.Human {
		labels[bot] = fmt.Sprintf("Computer (%.32s)", options.Opponent)
	}
	if labels[0] == labels[1] {
		for i := range labels {
			labels[i] += " (" + colours[i] + ")"
		}
	}
	return labels
}

// UseLabels has the table speak of both players by name, as it must to anyone who is
// only watching. In a replay that is so even while one seat's hand is shown.
func (t *Table) UseLabels(labels [2]string) {
	t.labels = labels
	t.reader = tactics.Nobody
}

// SpeakTo has the table call a seat "you", as in a replay that its own player is watching.
func (t *Table) SpeakTo(seat tactics.Seat) { t.reader = seat }

func (t *Table) who(seat tactics.Seat) string {
	switch t.reader {
	case tactics.Nobody:
		return t.labels[seat.Index()]
	case seat:
		return "You"
	default:
		return "Opponent"
	}
}

func (t *Table) whose(seat tactics.Seat) string {
	if seat == t.reader {
		return "Your"
	}
	return t.who(seat) + "'s"
}

// whoseInSentence is whose for the middle of a sentence, where only a name has a capital.
func (t *Table) whoseInSentence(seat tactics.Seat) string {
	if t.reader == tactics.Nobody {
		return t.whose(seat)
	}
	return strings.ToLower(t.whose(seat))
}

func (t *Table) nameOf(u tactics.Unit) string {
	return t.whose(u.Owner) + " " + t.cards.Card(u.Card).Name
}
