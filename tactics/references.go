package tactics

// checkReferences checks the cards that effects name, once the whole file has been read.
func (r *cardReader) checkReferences() {
	for _, v := range r.summons {
		if c := r.set.readReference(v); c != nil && !c.summonable() {
			v.Errorf("%s is %s, and only a creature or a token can be summoned", c.Name, withArticle(c.Kind.String()))
		}
	}
	for _, v := range r.additions {
		if c := r.set.readReference(v); c != nil && c.Kind == AvatarCard {
			v.Errorf("an avatar cannot be in a deck or a hand")
		}
	}
	// What this file leaves alone may name a card that it replaces.
	for i := range r.base.cards {
		if _, replaced := r.seen["card"+r.base.cards[i].ID]; !replaced {
			r.checkOldCard(&r.base.cards[i])
		}
	}
	for i := range r.base.decks {
		if _, replaced := r.seen["deck"+r.base.decks[i].ID]; !replaced {
			r.checkOldDeck(&r.base.decks[i])
		}
	}
}

func (r *cardReader) checkOldCard(old *Card) {
	for _, id := range old.Summons() {
		if !r.set.Card(id).summonable() {
			r.seen["card"+id].Errorf("%s summons %q, which must therefore stay a creature or a token", old.Name, id)
		}
	}
	for _, id := range old.named(AddCard) {
		if r.set.Card(id).Kind == AvatarCard {
			r.seen["card"+id].Errorf("%s puts %q in a hand, so it cannot become an avatar", old.Name, id)
		}
	}
}

func (r *cardReader) checkOldDeck(old *Deck) {
	if old.Avatar != "" && r.set.Card(old.Avatar).Kind != AvatarCard {
		r.seen["card"+old.Avatar].Errorf("%q is the avatar of the deck %s, so it must stay an avatar", old.Avatar, old.Name)
	}
	for _, id := range old.Cards {
		if r.set.Card(id).Kind == AvatarCard {
			r.seen["card"+id].Errorf("%q is in the deck %s, so it cannot become an avatar", id, old.Name)
			return
		}
	}
}
