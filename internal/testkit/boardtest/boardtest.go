// Package boardtest lets tests set up card game positions in a line or two.
package boardtest

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/tactics"
)

// A Scene is a position as the player on turn sees it, with 9 mana.
type Scene struct {
	// Mine and Theirs list units as "card@tile" or "card@tile:attack/health".
	// Avatars that are left out stand on a1 and i5. Mine arrived first.
	Mine, Theirs string
	// Cards are listed by id. A deck that is left out has three cards, and "-" has none.
	Hand, Deck, TheirHand, TheirDeck string
	// Seat is who is on turn, by default player 1.
	Seat  tactics.Seat
	Seed  uint64
	Cards *tactics.CardSet
}

// State returns the scene's game.
func (s Scene) State(t testing.TB) *tactics.State {
	t.Helper()
	me := cmp.Or(s.Seat, tactics.Player1)
	var players [2]any
	players[me.Index()] = player(s.Hand, s.Deck)
	players[me.Opponent().Index()] = player(s.TheirHand, s.TheirDeck)
	file, err := json.Marshal(map[string]any{
		"turn": me, "round": tactics.MaxMana, "players": players,
		"units": append(units(s.Mine, me, "a1"), units(s.Theirs, me.Opponent(), "i5")...),
	})
	if err != nil {
		t.Fatal(err)
	}
	state, problems := tactics.ParsePosition("scene", file, cmp.Or(s.Cards, tactics.Builtin()), chance.Number(s.Seed))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return state
}

func player(hand, deck string) any {
	deck = strings.Trim(cmp.Or(deck, "comodo-charger planar-scout serpenti"), "-")
	return map[string]any{"hand": strings.Fields(hand), "deck": strings.Fields(deck)}
}

func units(list string, owner tactics.Seat, avatarAt string) (out []any) {
	if !strings.Contains(list, "avatar@") {
		list = "avatar@" + avatarAt + " " + list
	}
	for entry := range strings.FieldsSeq(list) {
		card, rest, _ := strings.Cut(entry, "@")
		at, stats, hasStats := strings.Cut(rest, ":")
		unit := map[string]any{"card": card, "at": at, "owner": owner}
		if hasStats {
			unit["attack"], unit["health"], _ = strings.Cut(stats, "/")
		}
		out = append(out, unit)
	}
	return out
}

// Cards returns the built-in set extended by a card file that must be sound.
func Cards(t testing.TB, file string) *tactics.CardSet {
	t.Helper()
	set, problems := tactics.Builtin().Extend("cards.json", []byte(file))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return set
}
