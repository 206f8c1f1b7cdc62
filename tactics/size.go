package tactics

import "unsafe"

// Size returns about how many bytes of memory the set takes, for a server that holds many.
func (s *CardSet) Size() int {
	const perIndexEntry = 48
	size := cap(s.artifacts) * int(unsafe.Sizeof(artifact{}))
	for i := range s.cards {
		c := &s.cards[i]
		size += int(unsafe.Sizeof(*c)) + perIndexEntry + len(c.ID) + len(c.Name) + len(c.text) + sizeOf(c.Effects, c.Abilities)
		size += cap(c.choice.needs) * int(unsafe.Sizeof(need{}))
	}
	for _, d := range s.decks {
		size += int(unsafe.Sizeof(d)) + len(d.ID) + len(d.Name) + len(d.About)
		size += cap(d.Cards) * int(unsafe.Sizeof("")+2*unsafe.Sizeof(cardIndex(0)))
	}
	return size
}

func sizeOf(effects []Effect, abilities []Ability) int {
	size := cap(effects)*int(unsafe.Sizeof(Effect{})) + cap(abilities)*int(unsafe.Sizeof(Ability{}))
	for i := range effects {
		size += len(effects[i].Card) + sizeOf(nil, effects[i].Abilities)
		if effects[i].To != nil {
			size += int(unsafe.Sizeof(Target{}))
		}
	}
	for _, a := range abilities {
		size += sizeOf(a.Effects, nil)
	}
	return size
}
