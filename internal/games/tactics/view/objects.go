package view

import (
	"slices"
	"strings"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// Objects makes the protocol's objects from the rules' tiles, units and cards.
type Objects struct {
	art   Art
	cards *tactics.CardSet
}

// NewObjects returns a maker of objects for a set of cards.
func NewObjects(art Art, cards *tactics.CardSet) Objects { return Objects{art, cards} }

// Tile returns a tile with its place on the stage.
func (o Objects) Tile(at tactics.Tile) protocol.Tile {
	return protocol.Tile{
		Textures: o.art.Textures().Tiles, Position: protocol.PositionOf(at),
		Width: protocol.TileSize, Height: protocol.TileSize,
	}
}

// Unit returns a unit with its looks.
func (o Objects) Unit(u tactics.Unit) protocol.Unit {
	c := o.cards.Card(u.Card)
	figure := o.art.Figure(c, u.Owner)
	figure.Correction.Reflected = u.Owner == tactics.Player2
	return protocol.Unit{Unit: u, Name: c.Name, Animation: protocol.Idle, Position: protocol.PositionOf(u.At), Figure: figure}
}

// Card returns a card with its looks.
func (o Objects) Card(c *tactics.Card) protocol.Card {
	textures := o.art.Textures()
	portrait := o.art.Portrait(c)
	big := protocol.BigCard{Textures: textures.BigCard, Rows: wrapText(c.Text()), Attack: c.Attack, Health: c.Health}
	if c.Kind == tactics.SpellCard {
		big.Textures = textures.BigSpell
		big.Attack = -1
		big.Health = -1
	}
	return protocol.Card{
		ID: c.Number(), Card: c.ID, Name: c.Name, Kind: c.Kind.String(), Cost: c.Cost, Text: c.Text(), Textures: portrait[:1],
		Mini: protocol.MiniCard{Textures: textures.MiniCard, Frames: portrait}, Big: big, Summons: c.Mentions(),
	}
}

// wrapText breaks rules text into rows, because the course's preview cannot.
func wrapText(text string) []string {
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
func (o Objects) inPlay(v *tactics.View) (cards []*tactics.Card) {
	ids := slices.Concat(v.Players[0].DeckList, v.Players[1].DeckList, v.Players[0].Added, v.Players[1].Added)
	for _, u := range v.Units {
		ids = append(ids, u.Card)
		if u.Artifact != "" {
			ids = append(ids, u.Artifact)
		}
	}
	if v.Placing != nil {
		ids = append(ids, v.Placing.Card)
	}
	for ; len(ids) > 0; ids = ids[1:] {
		if c := o.cards.Card(ids[0]); !slices.Contains(cards, c) {
			cards = append(cards, c)
			ids = append(ids, c.Mentions()...)
		}
	}
	return cards
}

// Images returns every image that a game may show, each once.
func Images(art Art, known tactics.Knowledge) []string {
	view := known.View()
	return ImagesOf(art, Objects{art, known.Board().Cards()}.inPlay(&view))
}

// ImagesOf returns every image of the board and of some cards, each once.
func ImagesOf(art Art, cards []*tactics.Card) []string {
	t := art.Textures()
	images := slices.Concat(t.Tiles, t.MiniCard, t.BigCard, t.BigSpell, t.Other)
	for _, effect := range protocol.Effects {
		images = append(images, art.Effect(effect).Textures...)
	}
	for _, c := range cards {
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
