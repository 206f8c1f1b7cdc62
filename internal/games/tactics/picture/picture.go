// Package picture draws the card game in pixels, for Python's notebooks and videos.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"gamehall/tactics"
)

// The layout, in pixels. Video encoders want a width and a height that 16 divides.
const (
	width, height = 784, 608
	margin        = 14
	tileSize      = 84
	boardTop      = 66
	handTop       = boardTop + tactics.Rows*tileSize + 8
	cardWidth     = tactics.Columns * tileSize / tactics.HandSize
	cardHeight    = height - handTop - 8
	badgeSize     = 24
	radius        = 8
)

var (
	night  = color.RGBA{0x17, 0x12, 0x2b, 0xff}
	slate  = color.RGBA{0x2e, 0x2b, 0x52, 0xff}
	faint  = color.RGBA{0x8d, 0x8a, 0xb5, 0xff}
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}
	gold   = color.RGBA{0xff, 0xd9, 0x7a, 0xff}
	bronze = color.RGBA{0x8a, 0x5a, 0x10, 0xff}
	blood  = color.RGBA{0xc8, 0x1e, 0x3c, 0xff}
	azure  = color.RGBA{0x1f, 0x6f, 0xd0, 0xff}
	// sides are by seat.
	sides = [2]color.RGBA{{0x23, 0x4f, 0x9c, 0xff}, {0x6b, 0x24, 0x58, 0xff}}
)

// Draw shows the players, the board and the hand of the seat that knows.
func Draw(known tactics.Knowledge) *image.RGBA {
	c := newCanvas(width, height)
	c.box(c.Rect, 0, night)
	v := known.View()
	c.players(v)
	for at := range tactics.Tile(tactics.TileCount) {
		area := tileArea(at)
		c.box(area, radius, slate)
		c.write(rectangle(area.Min.X, area.Min.Y, badgeSize, 18), c.small, faint, at.String())
	}
	for _, unit := range v.Units {
		c.unit(unit, known.Board().CardAt(unit.At))
	}
	for i, card := range known.Hand() {
		c.card(i+1, card)
	}
	return c.RGBA
}

func tileArea(at tactics.Tile) image.Rectangle {
	return rectangle(margin+at.Column()*tileSize, boardTop+at.Row()*tileSize, tileSize, tileSize).Inset(2)
}

func (c canvas) players(v tactics.View) {
	const plateWidth, plateTop, plateHeight = 3 * tileSize, 10, 50
	for i, p := range v.Players {
		plate := rectangle(margin+2*i*plateWidth, plateTop, plateWidth, plateHeight).Inset(2)
		c.box(plate, radius, sides[i])
		c.write(rows(plate, 3, 24), c.large, white, fmt.Sprintf("Player %d: %d health", i+1, p.Health))
		c.write(rows(plate, 26, 16), c.small, white, fmt.Sprintf("%d mana, %d in hand, %d in the deck", p.Mana, p.HandCount, p.DeckCount))
	}
	headline := fmt.Sprintf("Player %d's turn", v.Turn)
	detail := fmt.Sprintf("Round %d", v.Round)
	switch {
	case v.Winner != tactics.Nobody:
		headline = fmt.Sprintf("Player %d has won", v.Winner)
	case v.Placing != nil:
		detail += fmt.Sprintf(", placing %s: %d left", v.Placing.Card, v.Placing.Left)
	}
	middle := rectangle(margin+plateWidth, plateTop, plateWidth, plateHeight).Inset(2)
	c.write(rows(middle, 3, 24), c.large, gold, headline)
	c.write(rows(middle, 26, 16), c.small, white, detail)
}

// unit gives an avatar a golden edge.
func (c canvas) unit(u tactics.Unit, card *tactics.Card) {
	area := tileArea(u.At)
	if card.Kind == tactics.AvatarCard {
		c.box(area, radius, gold)
		area = area.Inset(2)
	}
	c.box(area, radius, sides[u.Owner.Index()])
	notes := u.Keywords.Names()
	if u.Stunned {
		notes = append([]string{"stunned"}, notes...)
	}
	if u.Charges > 0 {
		notes = append(notes, "artifact")
	}
	c.paragraph(rows(area, 3, 2*lineHeight), white, card.Name)
	c.paragraph(rows(area, 3+2*lineHeight, 2*lineHeight), gold, strings.Join(notes, " "))
	c.stats(area, u.Attack, u.Health)
}

func (c canvas) card(slot int, card *tactics.Card) {
	area := rectangle(margin+(slot-1)*cardWidth, handTop, cardWidth, cardHeight).Inset(2)
	c.box(area, radius, slate)
	c.badge(area.Min, azure, card.Cost)
	name := rows(area, 2, 2*lineHeight)
	name.Min.X += badgeSize
	c.paragraph(name, white, card.Name)
	c.paragraph(rows(area.Inset(3), 2*lineHeight, 4*lineHeight), gold, card.Text())
	c.write(rows(area, area.Dy()-badgeSize+4, badgeSize-4), c.small, faint, fmt.Sprint("slot ", slot))
	if card.Kind != tactics.SpellCard {
		c.stats(area, card.Attack, card.Health)
	}
}

// stats go in the bottom corners of an area.
func (c canvas) stats(area image.Rectangle, attack, health int) {
	top := area.Max.Y - badgeSize
	c.badge(image.Pt(area.Min.X, top), bronze, attack)
	c.badge(image.Pt(area.Max.X-badgeSize, top), blood, health)
}

func (c canvas) badge(corner image.Point, colour color.Color, number int) {
	area := rectangle(corner.X, corner.Y, badgeSize, badgeSize)
	c.box(area, radius, colour)
	c.write(area, c.large, white, strconv.Itoa(number))
}
