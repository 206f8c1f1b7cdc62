package view

import (
	"slices"
	"strings"

	"gamehall/internal/games/tactics/protocol"
	"gamehall/tactics"
)

// A wardrobe dresses the rules' tiles, units and cards as the protocol's objects.
type wardrobe struct {
	art   Art
	cards *tactics.CardSet
}

func (w wardrobe) tile(at tactics.Tile) protocol.Tile {
	return protocol.Tile{
		Textures: w.art.Furniture().Tiles, Position: protocol.PositionOf(at),
		Width: protocol.TileSize, Height: protocol.TileSize,
	}
}

func (w wardrobe) unit(u tactics.Unit) protocol.Unit {
	c := w.cards.Card(u.Card)
	figure := w.art.Figure(c, u.Owner)
	figure.Correction.Reflected = u.Owner == tactics.Player2
	return protocol.Unit{Unit: u, Name: c.Name, Animation: protocol.Idle, Position: protocol.PositionOf(u.At), Figure: figure}
}

func (w wardrobe) card(c *tactics.Card) protocol.Card {
	furniture, portrait := w.art.Furniture(), w.art.Portrait(c)
	big := protocol.BigCard{Textures: furniture.BigCard, Rows: rows(c.Text()), Attack: c.Attack, Health: c.Health}
	if c.Kind == tactics.SpellCard {
		big.Textures, big.Attack, big.Health = furniture.BigSpell, -1, -1
	}
	return protocol.Card{
		ID: c.Number(), Card: c.ID, Name: c.Name, Kind: c.Kind.String(), Cost: c.Cost, Text: c.Text(), Textures: portrait[:1],
		Mini: protocol.MiniCard{Textures: furniture.MiniCard, Frames: portrait}, Big: big,
	}
}

// rows wraps rules text for the course's preview, which does not.
func rows(text string) []string {
	const width = 30
	rows := []string{}
	for word := range strings.FieldsSeq(text) {
		if last := len(rows) - 1; last >= 0 && len(rows[last])+1+len(word) <= width {
			rows[last] += " " + word
		} else {
			rows = append(rows, word)
		}
	}
	return rows
}

// inPlay returns every card that may appear in a game.
func (w wardrobe) inPlay(v *tactics.View) (cards []*tactics.Card) {
	ids := slices.Concat(v.Players[0].DeckList, v.Players[1].DeckList)
	for _, u := range v.Units {
		ids = append(ids, u.Card)
	}
	for ; len(ids) > 0; ids = ids[1:] {
		if c := w.cards.Card(ids[0]); !slices.Contains(cards, c) {
			cards, ids = append(cards, c), append(ids, c.Summons()...)
		}
	}
	return cards
}

// Images returns every image that a game may show, each once.
func Images(art Art, known tactics.Knowledge) []string {
	f, view := art.Furniture(), known.View()
	images := slices.Concat(f.Tiles, f.MiniCard, f.BigCard, f.BigSpell, f.Other)
	for _, effect := range protocol.Effects {
		images = append(images, art.Effect(effect).Textures...)
	}
	for _, c := range (wardrobe{art, known.Board().Cards()}).inPlay(&view) {
		images = append(images, art.Portrait(c)...)
		for _, seat := range tactics.Seats {
			if c.Kind != tactics.SpellCard {
				images = append(images, art.Figure(c, seat).Animations.AllFrames...)
			}
		}
	}
	slices.Sort(images)
	return slices.Compact(images)
}
