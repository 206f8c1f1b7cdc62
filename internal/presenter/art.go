package presenter

import (
	"io/fs"

	"gamehall/internal/protocol"
	"gamehall/tactics"
	"gamehall/web"
)

// Art supplies the images that commands name. Every one must be served.
type Art interface {
	// Figure returns a unit's looks, facing right.
	Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure
	// Portrait returns the frames of a card's picture.
	Portrait(c *tactics.Card) []string
	Effect(protocol.Effect) protocol.EffectAnimation
	Furniture() *Furniture
}

// Furniture is the images that do not depend on the cards.
type Furniture struct {
	Tiles             []string // by protocol.TileMode
	MiniCard          []string // plain, then selected
	BigCard, BigSpell []string
	// Other is whatever else the client must load before it starts.
	Other []string
}

// OwnArt is gamehall's drawings. Each is one still, which our client animates.
type OwnArt struct {
	// Pictures are the URLs of users' own pictures, by card id.
	Pictures map[string]string
}

const artPath = "/static/art/"

// ownOr returns the drawing with an id in a folder, or else a stand-in.
func ownOr(folder, id, standIn string) string {
	if _, err := fs.Stat(web.Files, "art/"+folder+"/"+id+".svg"); err == nil {
		return artPath + folder + "/" + id + ".svg"
	}
	return artPath + standIn + ".svg"
}

// Crest returns a deck's emblem.
func (OwnArt) Crest(d *tactics.Deck) string { return ownOr("decks", d.ID, "decks/custom") }

// Portrait implements [Art].
func (a OwnArt) Portrait(c *tactics.Card) []string {
	if url, ok := a.Pictures[c.ID]; ok {
		return []string{url}
	}
	standIn := "figures/creature"
	switch c.Kind {
	case tactics.SpellCard:
		standIn = "figures/spell"
	case tactics.AvatarCard:
		standIn = "figures/avatar-1"
	default:
	}
	return []string{ownOr("cards", c.ID, standIn)}
}

var fitsTile = protocol.Correction{ImgWidth: protocol.TileSize, ImgHeight: protocol.TileSize, Scale: 1}

// stillFPS makes a single frame last as long as a short animation.
const stillFPS = 4

// Figure implements [Art].
func (a OwnArt) Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure {
	frames := a.Portrait(c)
	if c.Kind == tactics.AvatarCard && owner == tactics.Player2 && a.Pictures[c.ID] == "" {
		frames = []string{artPath + "figures/avatar-2.svg"}
	}
	once, looped := protocol.Animation{FPS: stillFPS}, protocol.Animation{FPS: stillFPS, Loop: true}
	return protocol.Figure{
		Animations: protocol.Animations{AllFrames: frames, Idle: looped, Move: looped, Channel: once, Attack: once, Hit: once, Death: once},
		Correction: fitsTile,
	}
}

// Effect implements [Art].
func (OwnArt) Effect(name protocol.Effect) protocol.EffectAnimation {
	return protocol.EffectAnimation{
		Name: name, Textures: []string{artPath + "effects/" + string(name) + ".svg"}, Correction: fitsTile, FPS: stillFPS,
	}
}

// Furniture implements [Art].
func (OwnArt) Furniture() *Furniture { return &ownFurniture }

var ownFurniture = Furniture{
	Tiles:    []string{artPath + "board/tile.svg", artPath + "board/tile-white.svg", artPath + "board/tile-red.svg"},
	MiniCard: []string{artPath + "board/card.svg", artPath + "board/card-selected.svg"},
	BigCard:  []string{artPath + "board/card.svg"},
	BigSpell: []string{artPath + "board/card.svg"},
}
