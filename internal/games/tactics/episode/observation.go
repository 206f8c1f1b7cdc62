package episode

import (
	"slices"

	"gamehall/internal/bots/gym"
	"gamehall/tactics"
)

// An observation has some numbers for each tile, then for each slot of the
// hand, then for each player and for the game. docs/python.md says what each means.
const (
	perTile   = 12
	perSlot   = 6
	perPlayer = 4
	perGame   = 5

	handStart    = tactics.TileCount * perTile
	playersStart = handStart + tactics.HandSize*perSlot
	gameStart    = playersStart + 2*perPlayer

	// Greater rounds and counts of places are given as these.
	lastRound, mostPlaces = 100, 20
)

// Spaces implements [gym.Episode].
func (e *Episode) Spaces() gym.Spaces {
	const stat, keywords = tactics.MaxStat, 255
	cards := len(e.Cards.Cards())
	tile := [perTile]int{1, 1, 1, cards, stat, stat, stat, 1, 2, 1, stat, keywords}
	slot := [perSlot]int{cards, 1, tactics.MaxMana, stat, stat, keywords}
	player := [perPlayer]int{stat, tactics.MaxMana, tactics.HandSize, tactics.MaxDeck}
	game := [perGame]int{1, 1, lastRound, cards, mostPlaces}
	spaces := gym.Spaces{Actions: actionCount, Type: gym.Int16, StepsPerTask: 256}
	spaces.Highest = slices.Concat(
		slices.Repeat(tile[:], tactics.TileCount), slices.Repeat(slot[:], tactics.HandSize), slices.Repeat(player[:], 2), game[:])
	if !e.quickSteps { // the opponent thinks for longer than it takes to wake a core
		spaces.StepsPerTask = 4
	}
	return spaces
}

// Observe implements [gym.Episode].
func (e *Episode) Observe(seat int, memory []byte) {
	clear(memory)
	numbers := gym.Numbers[int16](memory)
	s := &e.game.State
	me := tactics.Seat(seat)
	for i, owner := range [2]tactics.Seat{me, me.Opponent()} {
		for at := range s.Side(owner).All() {
			writeUnit((*[perTile]int16)(numbers[int(at)*perTile:]), &s.Board, at, owner == me)
		}
		health := max(s.StatsAt(s.Avatar(owner)).Health, 0)
		*(*[perPlayer]int16)(numbers[playersStart+i*perPlayer:]) = [perPlayer]int16{
			int16(health), int16(s.Mana(owner)), int16(s.HandCount(owner)), int16(s.DeckCount(owner)),
		}
	}
	for i := range s.HandCount(me) {
		writeCard((*[perSlot]int16)(numbers[handStart+i*perSlot:]), s.CardInHand(me, i+1))
	}
	rest := numbers[gameStart:]
	rest[0] = oneIf(me == tactics.Player2)
	rest[1] = oneIf(e.Turn() == seat)
	rest[2] = int16(min(s.Round(), lastRound))
	if card, left := s.Placing(); card != nil {
		rest[3] = int16(card.Number())
		rest[4] = int16(min(left, mostPlaces))
	}
}

func writeUnit(numbers *[perTile]int16, board *tactics.Board, at tactics.Tile, mine bool) {
	stats := board.StatsAt(at)
	card := board.CardAt(at)
	moves, attacks := board.ActionsLeftAt(at)
	numbers[0] = oneIf(mine)
	numbers[1] = oneIf(!mine)
	numbers[2] = oneIf(card.Kind == tactics.AvatarCard)
	numbers[3] = int16(card.Number())
	numbers[4] = int16(stats.Attack)
	numbers[5] = int16(max(stats.Health, 0))
	numbers[6] = int16(max(board.MaxHealthAt(at), 0))
	numbers[7] = int16(moves)
	numbers[8] = int16(attacks)
	numbers[9] = oneIf(board.StunnedAt(at))
	numbers[10] = int16(stats.Charges)
	numbers[11] = int16(stats.Keywords)
}

func writeCard(numbers *[perSlot]int16, card *tactics.Card) {
	numbers[0] = int16(card.Number())
	numbers[1] = oneIf(card.Kind == tactics.SpellCard)
	numbers[2] = int16(card.Cost)
	numbers[3] = int16(card.Attack)
	numbers[4] = int16(card.Health)
	numbers[5] = int16(card.Keywords)
}

func oneIf(condition bool) int16 {
	if condition {
		return 1
	}
	return 0
}
