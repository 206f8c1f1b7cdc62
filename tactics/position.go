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
	o := f.JSON().Object("turn", "round", "players", "units", "placing")
	s := &State{
		Board: Board{cards: cards, rules: RulesVersion, turn: Seat(o.Optional("turn").Int(1, 2))},
		round: int32(o.Optional("round").Int(1, maxRound)),
		dice:  seed.Dice(),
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
	s.readPlacing(o.Optional("placing"))
	if f.Failed() {
		return nil, f.Problems()
	}
	return s, f.Problems()
}

func (s *State) readPlayer(v source.Value, p *player) {
	o := v.Object("mana", "hand", "deck", "played", "lost", "added")
	p.mana = int8(o.Optional("mana").IntOr(int(p.mana), 0, MaxMana))
	hand := s.cards.readPile(o.Optional("hand"), HandSize)
	deck := s.cards.readPile(o.Optional("deck"), MaxDeck)
	played := s.cards.readPile(o.Optional("played"), len(p.played))
	added := s.cards.readPile(o.Optional("added"), HandSize)
	drawn := without(slices.Clone(hand), added)
	if len(drawn)+len(added) != len(hand) {
		o.Optional("added").Errorf("%s must all be in the hand too", o.Optional("added").Name())
		return
	}
	p.list.Cards = slices.Concat(drawn, deck, played, s.cards.readPile(o.Optional("lost"), MaxDeck))
	if len(p.list.Cards) > len(p.played) {
		v.Errorf("%s has %d cards in all, over the limit of %d", v.Name(), len(p.list.Cards), len(p.played))
		return
	}
	s.cards.linkDeck(p.list)
	for _, id := range hand {
		p.take(s.cards.index[id])
	}
	for i, id := range added {
		p.added[i] = s.cards.index[id]
	}
	p.addedCount = int8(len(added))
	rest := p.list.order[len(drawn):]
	p.stack(rest[:len(deck)])
	p.plays = int8(copy(p.played[:len(played)], rest[len(deck):]))
}

func (s *State) readPlacing(v source.Value) {
	if !v.Present() {
		return
	}
	o := v.Object("card", "left", "at")
	spell := s.cards.readReference(o.Required("card"))
	switch {
	case spell == nil:
	case spell.targeted != nil:
		at, err := ParseTile(o.Required("at").Text())
		if err != nil || s.Owner(at) != s.turn || s.CardAt(at) != spell {
			v.Errorf("%s must have the tile of a %s of the player on turn", v.Name(), spell.Name)
		}
		s.placing = s.cards.index[spell.ID]
		s.placesLeft = 1
		s.chooser = at
	case spell.Times < 2:
		o.Optional("card").Errorf("%s is neither cast several times over, nor has an Opening Gambit with a target", spell.Name)
	default:
		s.placing = s.cards.index[spell.ID]
		s.placesLeft = int8(o.Required("left").Int(1, spell.Times-1))
	}
}

func (s *State) readUnit(v source.Value, avatars *[2]int) {
	o := v.Object("at", "owner", "card", "attack", "health", "maxHealth", "keywords", "artifact", "artifactNumber", "charges",
		"stunned", "stunnedNext", "summoned", "moved", "attacks", "turnAttack", "turnKeywords", "dispelled", "fromSpell", "artifactFromSpell", "weaponLoss")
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
		u.lastingAttack = int8(attack)
	}
	if health >= 0 {
		u.health = int8(health)
		u.maxHealth = max(u.maxHealth, int8(health))
	}
	u.maxHealth = int8(o.Optional("maxHealth").IntOr(int(u.maxHealth), int(u.health), MaxStat))
	u.dispelled = o.Optional("dispelled").Bool()
	if u.dispelled {
		u.keywords = 0
	}
	u.keywords |= readKeywords(o.Optional("keywords"), 0)
	u.turnKeywords = readKeywords(o.Optional("turnKeywords"), 0) &^ u.keywords
	u.keywords |= u.turnKeywords
	u.turnAttack = int8(o.Optional("turnAttack").IntOr(0, -2*MaxStat, MaxStat))
	s.expiring = s.expiring || u.turnKeywords != 0 || u.turnAttack != 0
	u.marks = readMarks(o, owner == s.turn)
	u.fromSpell = o.Optional("fromSpell").Bool()
	s.readArtifact(o, u)
	s.updateAttack(u)
	s.reindex(at)
}

func readMarks(o source.Object, onTurn bool) (m marks) {
	attacks := o.Optional("attacks").Int(0, 2)
	isStunned := o.Optional("stunned").Bool()
	for mark, isSet := range map[marks]bool{
		moved:         o.Optional("moved").Bool(),
		attacked:      attacks >= 1,
		attackedTwice: attacks == 2,
		justArrived:   o.Optional("summoned").Bool(),
		frozen:        isStunned && onTurn,
		stunned:       isStunned && !onTurn || o.Optional("stunnedNext").Bool(),
	} {
		if isSet {
			m |= mark
		}
	}
	return m
}

func (s *State) readArtifact(o source.Object, u *unit) {
	loss := int8(o.Optional("weaponLoss").Int(0, MaxStat))
	if !o.Optional("artifact").Present() && !o.Optional("charges").Present() {
		return
	}
	giver := s.cards.readReference(o.Required("artifact"))
	if giver == nil {
		return
	}
	given := s.cards.artifactsOf(s.cards.index[giver.ID])
	if len(given) == 0 {
		o.Optional("artifact").Errorf("%s gives no artifact", giver.Name)
		return
	}
	u.artifact = given[o.Optional("artifactNumber").Int(1, len(given))-1]
	u.charges = int8(o.Required("charges").Int(1, MaxStat))
	u.lastingAttack -= min(loss, s.weaponOf(u))
	u.artifactFromSpell = o.Optional("artifactFromSpell").Bool()
}

// artifactsOf returns the artifacts that a card can give.
func (s *CardSet) artifactsOf(giver cardIndex) (given []artifactIndex) {
	for i, a := range s.artifacts {
		if a.giver == giver {
			given = append(given, artifactIndex(i))
		}
	}
	return given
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
