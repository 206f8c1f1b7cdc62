package boardtest

import (
	"fmt"
	"strings"
)

// CostlyCards is a card file with the deck "weeds". The death of one weed sets off a
// thousand triggers, each of which reaches most of the board.
const CostlyCards = `{
	"cards": [{"name": "Weed", "cost": 0, "attack": 1, "health": 1, "keywords": ["rush", "airdrop"], "abilities": [
		{"trigger": "dies", "effects": [
			{"effect": "destroy", "target": {"what": "creature"}},
			{"effect": "summon", "card": "weed", "target": {"what": "empty-tile"}},
			{"effect": "heal", "amount": 20, "target": {"what": "unit"}}]}]}],
	"decks": [{"name": "Weeds", "copies": 60, "cards": ["weed"]}]
}`

// LargestCards returns a card file that takes about the most memory that any can, with the deck "heavy". Each number gives another.
func LargestCards(number int) string {
	const cards, deck = 790, 60
	effects := strings.Repeat(`{"effect":"draw"},`, 8)
	ability := `{"trigger":"dies","effects":[` + effects + `]},`
	var all, ids []string
	for i := range cards {
		all = append(all, fmt.Sprintf(`{"name":"c%d","cost":1,"attack":1,"health":1,"abilities":[%s]}`, i, strings.Repeat(ability, 7)))
		ids = append(ids, fmt.Sprintf(`"c%d"`, i))
	}
	return fmt.Sprintf(`{"cards":[%s],"decks":[{"name":"Heavy","about":"%d","cards":[%s]}]}`, strings.Join(all, ","), number, strings.Join(ids[:deck], ","))
}
