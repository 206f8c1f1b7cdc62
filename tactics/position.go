package tactics

import (
	"slices"

	"gamehall/chance"
	"gamehall/source"
)

const maxRound = 10_000

// ParsePosition reads a position file: a game set up by hand, in the middle of
// a turn. The state is nil if any problem is an error.
func ParsePosition(name string, data []byte, cards *CardSet, seed chance.Seed) (*State, source.Problems) {
	f := source.Decode(name, data)
	o := f.JSON().Object("turn", "round", "players", "units")
	s := &State{
		Board: Board{cards: cards, turn: Seat(o.Optional("turn").Int(1, 2))},
		round: int32(o.Optional("round").Int(1, maxRound)),
		dice:  seed.Dice(),
		rules: RulesVersion,
	}
	s.player(s.turn).mana = s.roundsMana()
	s.players[0].list = new(Deck)
	s.players[1].list = new(Deck)
	for i, v := range o.Optional("players").List(0, len(s.players)) {
		s.readPlayer(v, &s.players[i])
	}

	units := o.Required("units")
	var avatars [2]int
	for _, v := range units.List(0, TileCount) {
		s.readUnit(v, &avatars)
	}
	for i, n := range avatars {
		if n == 0 && units.Present() {
			units.Errorf("player %d has no avatar", i+1)
		}
	}
	if f.Failed() {
		return nil, f.Problems()
	}
	return s, f.Problems()
}

func (s *State) readPlayer(v source.Value, p *player) {
	o := v.Object("mana", "hand", "deck")
	p.mana = int8(o.Optional("mana").IntOr(int(p.mana), 0, MaxMana))
	hand := s.cards.readPile(o.Optional("hand"), HandSize)
	p.list.Cards = slices.Concat(hand, s.cards.readPile(o.Optional("deck"), MaxDeck))
	s.cards.linkDeck(p.list)
	for _, c := range p.list.order[:len(hand)] {
		p.take(c)
	}
	p.stack(p.list.order[len(hand):])
}

func (s *State) readUnit(v source.Value, avatars *[2]int) {
	o := v.Object("at", "owner", "card", "attack", "health")
	owner := Seat(o.Required("owner").Int(1, 2))
	card := s.cards.readReference(o.Required("card"))
	attack := o.Optional("attack").IntOr(-1, 0, MaxStat)
	health := o.Optional("health").IntOr(-1, 1, MaxStat)
	if card != nil && card.Kind == AvatarCard {
		avatars[owner.Index()]++
		if avatars[owner.Index()] > 1 {
			v.Errorf("player %d has a second avatar", owner)
		}
	}
	at, ok := s.readFreeTile(o.Required("at"))
	if card != nil && card.Kind == SpellCard {
		o.Optional("card").Errorf("%s is a spell, and cannot stand on the board", card.Name)
		return
	}
	if card == nil || !ok {
		return
	}
	s.arrive(s.cards.index[card.ID], owner, at)
	u := &s.units[at]
	if attack >= 0 {
		u.attack = int8(attack)
	}
	if health >= 0 {
		u.health = int8(health)
		u.maxHealth = max(u.maxHealth, int8(health))
	}
}

func (s *State) readFreeTile(v source.Value) (at Tile, ok bool) {
	name := v.Text()
	at, err := ParseTile(name)
	switch {
	case name == "":
	case err != nil:
		v.Errorf("%v", err)
	case s.occupied().Has(at):
		v.Errorf("there is already a unit on %v", at)
	default:
		return at, true
	}
	return 0, false
}
