package referee

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"gamehall/tactics"
)

// The ids of the rules that no card owns.
const (
	setupRule       = "setup"
	unitIDs         = "unit-ids"
	manaRule        = "mana"
	manaCost        = "mana-cost"
	drawRule        = "draw"
	handRule        = "hand"
	handLimit       = "hand-limit"
	highlight       = "highlight"
	ownUnits        = "own-units"
	moveRange       = "move-range"
	moveOnce        = "move-once"
	moveAfterAttack = "move-after-attack"
	summonPlace     = "summon-place"
	summonStats     = "summon-stats"
	summonRest      = "summon-rest"
	attackRange     = "attack-range"
	attackOnce      = "attack-once"
	noAttack        = "no-attack"
	moveAndAttack   = "move-and-attack"
	damageRule      = "damage"
	counterRule     = "counter"
	deathRule       = "death"
	labelsRule      = "labels"
	gameEnd         = "game-end"
	emptyDeck       = "empty-deck"

	provokeRule   = "provoke"
	rangedRule    = "ranged"
	airdropRule   = "airdrop"
	zealRule      = "zeal"
	stunnedRule   = "stunned"
	deathwatch    = "deathwatch"
	openingGambit = "opening-gambit"
)

// A Rule is something that a back end can be held to.
type Rule struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

var commonRules = []Rule{
	{setupRule, "A game starts with 45 tiles, two avatars of 2 attack and 20 health on b3 and h3, and 3 cards in the hand."},
	{unitIDs, "Each unit on the board has an id of its own."},
	{manaRule, "A player starts round n with n + 1 mana, and at most 9."},
	{manaCost, "Playing a card spends its cost, and takes that much mana."},
	{drawRule, "A player draws one card for each turn."},
	{handRule, "A card that is played leaves the hand, and the others stay."},
	{handLimit, "A hand holds six cards, and one that is drawn into a full hand is lost."},
	{highlight, "Choosing a unit or a card lights the tiles where it may be used: a unit's moves in white, and its targets in red. They go out once it is used."},
	{ownUnits, "A player cannot move the other player's units."},
	{moveRange, "A unit moves to an empty tile up to two away in a line, or one diagonally. Enemies block the way, and friends do not."},
	{moveOnce, "A unit moves once in a turn."},
	{moveAfterAttack, "A unit that has attacked cannot move in that turn."},
	{summonPlace, "A unit is summoned on an empty tile beside a friendly one."},
	{summonStats, "A unit arrives with the attack and health of its card."},
	{summonRest, "A unit cannot move or attack in the turn in which it arrives."},
	{attackRange, "A unit attacks an enemy on one of the eight tiles around it."},
	{attackOnce, "A unit attacks once in a turn."},
	{noAttack, "A unit with 0 attack does not attack."},
	{moveAndAttack, "A click on an enemy that a unit can reach by moving makes it walk there and attack."},
	{damageRule, "An attack takes the attacker's attack from the defender's health."},
	{counterRule, "A defender that survives strikes back at a neighbour, once."},
	{deathRule, "A unit leaves the board when its health reaches 0, and not before."},
	{labelsRule, "Labels agree with what happens, and a player's health is their avatar's."},
	{gameEnd, "Play stops when an avatar dies."},
	{emptyDeck, "A player who must draw from an empty deck of 20 loses, and play stops."},
}

var keywordRules = []string{provokeRule, rangedRule, "flying", airdropRule, "two-attacks", "rush", zealRule, stunnedRule, deathwatch, openingGambit}

// courseDecks are the pair of 2021 to 2023, and the pair since 2024.
var courseDecks = sync.OnceValue(func() (decks []*tactics.Deck) {
	for _, id := range []string{"sunguard", "sandstorm", "nightfall", "dawnwatch"} {
		deck, _ := tactics.Builtin().Deck(id) // they are built in
		decks = append(decks, deck)
	}
	return decks
})

// courseCards are the cards of those decks, each once.
var courseCards = sync.OnceValue(func() (cards []*tactics.Card) {
	for _, deck := range courseDecks() {
		for _, id := range deck.Cards {
			if card := tactics.Builtin().Card(id); !slices.Contains(cards, card) {
				cards = append(cards, card)
			}
		}
	}
	return cards
})

// Rules returns every rule, in the order in which a team might build them.
func Rules() []Rule {
	rules := slices.Clone(commonRules)
	for _, term := range tactics.Glossary() {
		if slices.Contains(keywordRules, term.ID) {
			rules = append(rules, Rule{term.ID, term.Name + ": " + term.Meaning})
		}
	}
	for _, card := range courseCards() {
		if hasOwnRule(card.ID) {
			rules = append(rules, Rule{card.ID, card.Name + ": " + card.Text()})
		}
	}
	return rules
}

// CheckRules returns an error if any id is no rule's.
func CheckRules(ids []string) error {
	var known []string
	for _, rule := range Rules() {
		known = append(known, rule.ID)
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return fmt.Errorf("there is no rule %.40q; the rules are %s", id, strings.Join(known, ", "))
		}
	}
	return nil
}

func hasOwnRule(id string) bool {
	card := tactics.Builtin().Card(id)
	return slices.Contains(courseCards(), card) && card.Text() != ""
}

// A topic is what a check is about: a rule, a card, or a rule as one card has it. A
// failure of the last kind is laid on one or the other only once all the checks are in.
type topic struct{ rule, card string }
