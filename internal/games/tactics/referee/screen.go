package referee

import (
	"slices"

	"gamehall/tactics"
)

// A screen is what the browser shows. It holds no rule, and nothing that a command did not say.
type screen struct {
	drawn, white, red tactics.Tiles
	pieces            []piece
	// hand has each position's card by name, or "".
	hand         [tactics.HandSize]string
	health, mana [2]int
	// avatars are their pieces' serials, once those are known.
	avatars [2]int
	serials int
}

// A piece is a unit as it is drawn.
type piece struct {
	// serial tells it from every other in the game, as a back end may use an id again.
	serial, id     int
	sprite, card   string
	at             tactics.Tile
	attack, health int
	// life is its health label or, for an avatar whose label is not being set, its player's panel.
	life     int
	labelled bool
}

func (p piece) dead() bool { return p.labelled && p.life <= 0 }

func (s *screen) lit() tactics.Tiles { return s.white | s.red }

func (s *screen) piece(serial int) (piece, bool) {
	if i := slices.IndexFunc(s.pieces, func(p piece) bool { return p.serial == serial }); i >= 0 {
		return s.pieces[i], true
	}
	return piece{}, false
}

func (s *screen) has(serial int) bool {
	_, found := s.piece(serial)
	return found
}

// asStat keeps a label's number within what a unit can have.
func asStat(n int) int { return min(max(n, 0), tactics.MaxStat) }

// cards returns the names in the hand, from left to right.
func (s *screen) cards() []string {
	return slices.DeleteFunc(slices.Clone(s.hand[:]), func(name string) bool { return name == "" })
}

// sorted is for comparing hands, as back ends differ on where a card goes.
func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

// sameUnits reports whether two screens show the same units, with the same places and labels.
func (s *screen) sameUnits(other *screen) bool {
	differs := func(p piece) bool { return !slices.Contains(other.pieces, p) }
	return len(s.pieces) == len(other.pieces) && !slices.ContainsFunc(s.pieces, differs)
}

// sameGame is sameUnits for the player's hand and mana too.
func (s *screen) sameGame(other *screen) bool {
	return s.sameUnits(other) && s.mana[0] == other.mana[0] && slices.Equal(sorted(s.cards()), sorted(other.cards()))
}

func only(at tactics.Tile) tactics.Tiles { return 1 << at }
