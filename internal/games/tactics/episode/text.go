package episode

import (
	"fmt"
	"image"
	"strings"
	"text/tabwriter"

	"gamehall/internal/games/tactics/picture"
	"gamehall/tactics"
)

// Picture implements [gym.Episode].
func (e *Episode) Picture(seat int) *image.RGBA { return picture.Draw(e.knownTo(seat)) }

// Text shows a unit as its owner, the start of its card's id, and its attack and health.
func (e *Episode) Text(seat int) string {
	v := e.knownTo(seat).View()
	var text strings.Builder
	if v.Winner == tactics.Nobody {
		fmt.Fprintf(&text, "round %d, player %d on turn\n", v.Round, v.Turn)
	} else {
		fmt.Fprintf(&text, "round %d, player %d has won (%s)\n", v.Round, v.Winner, v.Ending)
	}

	var tiles [tactics.TileCount]string
	for at := range tiles {
		tiles[at] = "."
	}
	for _, u := range v.Units {
		tiles[u.At] = fmt.Sprintf("%d:%.6s %d/%d", u.Owner, u.Card, u.Attack, u.Health)
	}
	board := tabwriter.NewWriter(&text, 3, 0, 2, ' ', 0)
	fmt.Fprintln(board, "\ta\tb\tc\td\te\tf\tg\th\ti")
	for row := range tactics.Rows {
		fmt.Fprintf(board, "%d\t%s\n", row+1, strings.Join(tiles[row*tactics.Columns:][:tactics.Columns], "\t"))
	}
	_ = board.Flush() // a Builder never fails

	for i, p := range v.Players {
		fmt.Fprintf(&text, "player %d: %d health, %d mana, %d in the deck, %d in hand", i+1, p.Health, p.Mana, p.DeckCount, p.HandCount)
		if len(p.Hand) > 0 {
			fmt.Fprintf(&text, ": %s", strings.Join(p.Hand, ", "))
		}
		text.WriteByte('\n')
	}
	if v.Placing != nil {
		fmt.Fprintf(&text, "placing %s, %d left\n", v.Placing.Card, v.Placing.Left)
	}
	return text.String()
}
