package course

import (
	"unicode/utf8"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// shortNotices fit the 16 characters of the course's 2021 client.
var shortNotices = map[tactics.Code]string{
	tactics.BadAction:       "Not an action",
	tactics.NotYourTurn:     "Not your turn",
	tactics.StillPlacing:    "Place the rest",
	tactics.NotPlacing:      "Nothing to place",
	tactics.NoUnit:          "No unit there",
	tactics.NotYourUnit:     "Not your unit",
	tactics.IsStunned:       "Stunned",
	tactics.JustSummoned:    "Just summoned",
	tactics.AlreadyMoved:    "Already moved",
	tactics.AlreadyAttacked: "Already attacked",
	tactics.Provoked:        "Provoked",
	tactics.Occupied:        "Tile is taken",
	tactics.OutOfReach:      "Out of reach",
	tactics.NoAttack:        "It has no attack",
	tactics.NoCard:          "No card there",
	tactics.NoMana:          "Not enough mana",
	tactics.NoTarget:        "No target",
	tactics.BadTarget:       "Not a target",
	"game-over":             "Game over",
	"no-selection":          "Pick a unit",
	"watching":              "Only watching",
	"hand-full":             "Hand is full",
	"trigger-limit":         "Trigger limit",
	"unsaved":               "Could not save",
}

// shorten fits a notification to a width, which is 0 for no limit.
func shorten(n protocol.Notify, width int) string {
	if width == 0 || utf8.RuneCountInString(n.Text) <= width {
		return n.Text
	}
	if short, ok := shortNotices[tactics.Code(n.Code)]; ok {
		return short
	}
	return string([]rune(n.Text)[:width-1]) + "…"
}
