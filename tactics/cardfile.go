package tactics

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gamehall/source"
)

// Limits on what a card file may say.
const (
	maxDecks = 1000
	// A set may have more than one file may, so that new built-in cards and decks take no room from a user's.
	maxSetCards, maxSetDecks = MaxCards + 100, maxDecks + 100
	maxNameSize              = 40
	maxAbout                 = 200
	maxTimes                 = 9
)

// A cardReader adds one file to a set.
type cardReader struct {
	file *source.File
	set  *CardSet
	// base is the set that is being added to. It is empty for a set that was stored whole.
	base *CardSet
	// seen holds the ids of this file, where a repeat is a mistake and not a replacement.
	seen map[string]source.Value
	// summons and additions are checked last, as one may name a card further down.
	summons, additions []source.Value
	// abilities counts those of the card being read.
	abilities int
	// chosen is what that word means in the effects being read.
	chosen chosenMeaning
}

func (s *CardSet) read(f *source.File) (*CardSet, source.Problems) {
	set := &CardSet{cards: slices.Clone(s.cards), decks: slices.Clone(s.decks), index: map[string]cardIndex{}}
	maps.Copy(set.index, s.index)
	r := cardReader{file: f, set: set, base: s, seen: map[string]source.Value{}}

	file := f.JSON().Object("cards", "decks")
	cards := file.Optional("cards")
	decks := file.Optional("decks")
	if file.Present() && !cards.Present() && !decks.Present() {
		file.Errorf(`a card file needs "cards", "decks" or both`)
	}
	mostCards, mostDecks := MaxCards, maxDecks
	if len(s.cards) == 0 { // it is a whole set
		mostCards, mostDecks = maxSetCards, maxSetDecks
	}
	for _, v := range cards.List(0, mostCards) {
		r.addCard(v)
	}
	for _, v := range decks.List(0, mostDecks) {
		r.addDeck(v)
	}
	r.checkReferences()
	switch {
	case len(set.cards) > maxSetCards:
		cards.Errorf("with the built-in ones these make %d cards, over the limit of %d", len(set.cards), maxSetCards)
	case len(set.decks) > maxSetDecks:
		decks.Errorf("with the built-in ones these make %d decks, over the limit of %d", len(set.decks), maxSetDecks)
	case !f.Failed() && set.Card(avatarID) == nil:
		file.Errorf("the set has no avatar")
	}
	if f.Failed() {
		return nil, f.Problems()
	}
	set.link()
	return set, f.Problems()
}

// identify reads the name and id of a card or a deck.
func (r *cardReader) identify(noun string, o source.Object) (id, name string) {
	name = shortText(o.Required("name"), maxNameSize)
	from := o.Optional("name")
	written := name
	if v := o.Optional("id"); v.Present() {
		from = v
		written = shortText(v, maxNameSize)
	}
	id = IDOf(written)
	if first, repeated := r.seen[noun+id]; repeated && id != "" {
		from.Errorf("%s has the id %q, and so has %s", o.Name(), id, first.Name())
	} else if n := utf8.RuneCountInString(id); n == 0 && written != "" || n > maxNameSize {
		from.Errorf("%s must make an id of 1 to %d letters and digits", from.Name(), maxNameSize)
	}
	r.seen[noun+id] = o.Value
	return id, name
}

func shortText(v source.Value, most int) string {
	text := strings.Join(strings.Fields(v.Text()), " ")
	if strings.ContainsFunc(text, unicode.IsControl) {
		v.Errorf("%s may not hold control characters", v.Name())
	} else if n := utf8.RuneCountInString(text); n > most {
		v.Errorf("%s has %d characters, over the limit of %d", v.Name(), n, most)
	}
	return text
}

func (r *cardReader) addCard(v source.Value) {
	o := v.Object("id", "name", "kind", "cost", "image", "art", "attack", "health", "keywords", "abilities", "target", "times", "effects")
	var c Card
	c.ID, c.Name = r.identify("card", o)
	c.Kind = readKind(o, c.ID)
	if c.Kind == CreatureCard || c.Kind == SpellCard {
		c.Cost = o.Required("cost").Int(0, MaxMana)
	} else {
		c.Cost = o.Optional("cost").Int(0, MaxMana)
	}
	if image := o.Optional("image"); image.Present() {
		c.image = image.Path()
		c.imageAt = image.Place()
	}
	c.Art = r.readArt(o.Optional("art"))
	r.abilities = 0
	r.chosen = spellsTile
	if c.Kind == SpellCard {
		if attack := o.Optional("attack"); attack.Int(0, MaxStat) > 0 {
			attack.Errorf("%s does not apply to a spell", attack.Name())
		}
		forbid(o, "a spell", "health", "keywords", "abilities")
		c.Target = r.readSpellChoice(o.Optional("target"))
		c.Times = o.Optional("times").Int(1, maxTimes)
		c.Effects = r.readEffects(o.Required("effects"), spellsProspect(c.Target))
	} else {
		forbid(o, "a unit, whose effects belong in an ability", "target", "times", "effects")
		c.Attack = o.Required("attack").Int(0, MaxStat)
		c.Health = o.Required("health").Int(1, MaxStat)
		c.Keywords = readKeywords(o.Optional("keywords"), 0)
		self := ownCreature
		if c.Kind == AvatarCard {
			self = ownAvatar
		}
		c.Abilities = r.readAbilities(o.Optional("abilities"), 0, self)
	}
	if first := slices.IndexFunc(c.Abilities, hasTarget); first >= 0 && slices.ContainsFunc(c.Abilities[first+1:], hasTarget) {
		v.Errorf("%s has two abilities with a target, and the player chooses only one", v.Name())
	}
	if r.abilities > MaxAbilities {
		v.Errorf("%s has %d abilities with its artifacts', over the limit of %d", v.Name(), r.abilities, MaxAbilities)
	}

	r.set.addedCards = append(r.set.addedCards, c.ID)
	if i, replaces := r.set.index[c.ID]; replaces {
		r.set.cards[i] = c
	} else {
		r.set.index[c.ID] = cardIndex(len(r.set.cards))
		r.set.cards = append(r.set.cards, c)
	}
}

// readArt returns the id of the card whose drawing is borrowed.
func (r *cardReader) readArt(v source.Value) string {
	if !v.Present() {
		return ""
	}
	if len(r.base.cards) == 0 {
		return IDOf(v.Text())
	}
	if lender := r.base.readReference(v); lender != nil {
		return cmp.Or(lender.Art, lender.ID)
	}
	return ""
}

// readKind tells from the rest of the card if the kind is left out.
func readKind(o source.Object, id string) CardKind {
	v := o.Optional("kind")
	switch i := v.OneOf("kind of card", cardKindNames); {
	case i >= 0:
		if CardKind(i) != AvatarCard && id == avatarID {
			v.Errorf("the card with the id %q is of the kind avatar", avatarID)
		}
		return CardKind(i)
	case id == avatarID:
		return AvatarCard
	case o.Optional("effects").Present() && !o.Optional("health").Present():
		return SpellCard
	default:
		return CreatureCard
	}
}

// forbid refuses keys that would otherwise be ignored to the author's surprise.
func forbid(o source.Object, what string, keys ...string) {
	for _, key := range keys {
		if v := o.Optional(key); v.Present() {
			v.Errorf("%s does not apply to %s", v.Name(), what)
		}
	}
}

func readKeywords(v source.Value, least int) (keywords Keywords) {
	items := []source.Value{v}
	if !v.IsText() {
		items = v.List(least, MaxAbilities)
	}
	for _, item := range items {
		if i := item.OneOf("keyword", keywordNames); i >= 0 {
			keywords |= 1 << i
		}
	}
	return keywords
}

func (r *cardReader) addDeck(v source.Value) {
	o := v.Object("id", "name", "about", "cards", "copies", "avatar")
	d := Deck{About: shortText(o.Optional("about"), maxAbout)}
	d.ID, d.Name = r.identify("deck", o)
	if avatar := r.set.readReference(o.Optional("avatar")); avatar != nil {
		d.Avatar = avatar.ID
		if avatar.Kind != AvatarCard {
			o.Optional("avatar").Errorf(`%s is %s, and a deck's avatar needs "kind": "avatar"`, avatar.Name, withArticle(avatar.Kind.String()))
		}
	}
	list := o.Required("cards")
	d.Cards = slices.Repeat(r.set.readPile(list, MaxDeck), o.Optional("copies").Int(1, MaxDeck))
	if n := len(d.Cards); list.Present() && (n < openingHand || n > MaxDeck) {
		list.Errorf("%s has %d cards, and a deck must have %d to %d", v.Name(), n, openingHand, MaxDeck)
	}
	r.set.addedDecks = append(r.set.addedDecks, d.ID)
	if i := slices.IndexFunc(r.set.decks, func(old Deck) bool { return old.ID == d.ID }); i >= 0 {
		r.set.decks[i] = d
	} else {
		r.set.decks = append(r.set.decks, d)
	}
}

// readPile returns the ids in a deck or a hand.
func (s *CardSet) readPile(v source.Value, most int) (ids []string) {
	for _, item := range v.List(0, most) {
		id := ""
		if c := s.readReference(item); c != nil {
			id = c.ID
			if c.Kind == AvatarCard {
				item.Errorf("an avatar cannot be in a deck or a hand")
			}
		}
		ids = append(ids, id)
	}
	return ids
}

// readReference returns the card with the value's id or name, or nil.
func (s *CardSet) readReference(v source.Value) *Card {
	text := v.Text()
	c := s.Card(IDOf(text))
	if c == nil && text != "" {
		v.Unknown("card", text, func() []string { return slices.Sorted(maps.Keys(s.index)) })
	}
	return c
}
