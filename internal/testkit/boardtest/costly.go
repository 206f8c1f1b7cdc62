package boardtest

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
