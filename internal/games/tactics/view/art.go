package view

import (
	"io/fs"
	"strings"

	"gamehall/internal/games/tactics/protocol"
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
	Textures() *Textures
}

// Textures are the images that do not depend on the cards.
type Textures struct {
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

// drawingsIn returns the drawings in a folder by id, each as a list of one frame.
func drawingsIn(folder string) map[string][]string {
	drawings := map[string][]string{}
	files, _ := fs.ReadDir(web.Files, "art/"+folder) // it is embedded
	for _, file := range files {
		drawings[strings.TrimSuffix(file.Name(), ".svg")] = []string{artPath + folder + "/" + file.Name()}
	}
	return drawings
}

var (
	crests    = drawingsIn("decks")
	portraits = drawingsIn("cards")
	figures   = drawingsIn("figures")
	effects   = drawingsIn("effects")
)

// Crest returns a deck's emblem.
func (OwnArt) Crest(d *tactics.Deck) string {
	if own, ok := crests[d.ID]; ok {
		return own[0]
	}
	return crests["custom"][0]
}

// Portrait implements [Art].
func (a OwnArt) Portrait(c *tactics.Card) []string {
	if url, ok := a.Pictures[c.ID]; ok {
		return []string{url}
	}
	if own, ok := portraits[c.ID]; ok {
		return own
	}
	switch c.Kind {
	case tactics.SpellCard:
		return figures["spell"]
	case tactics.AvatarCard:
		return figures["avatar-1"]
	default:
		return figures["creature"]
	}
}

var fitsTile = protocol.Correction{ImgWidth: protocol.TileSize, ImgHeight: protocol.TileSize, Scale: 1}

// stillFPS makes a single frame last as long as a short animation.
const stillFPS = 4

// Figure implements [Art].
func (a OwnArt) Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure {
	frames := a.Portrait(c)
	if c.Kind == tactics.AvatarCard && owner == tactics.Player2 && a.Pictures[c.ID] == "" {
		frames = figures["avatar-2"]
	}
	once := protocol.Animation{FPS: stillFPS}
	looped := protocol.Animation{FPS: stillFPS, Loop: true}
	return protocol.Figure{
		Animations: protocol.Animations{AllFrames: frames, Idle: looped, Move: looped, Channel: once, Attack: once, Hit: once, Death: once},
		Correction: fitsTile,
	}
}

// Effect implements [Art].
func (OwnArt) Effect(name protocol.Effect) protocol.EffectAnimation {
	return protocol.EffectAnimation{Name: name, Textures: effects[string(name)], Correction: fitsTile, FPS: stillFPS}
}

// Textures implements [Art].
func (OwnArt) Textures() *Textures { return &ownTextures }

var ownTextures = Textures{
	Tiles:    []string{artPath + "board/tile.svg", artPath + "board/tile-white.svg", artPath + "board/tile-red.svg"},
	MiniCard: []string{artPath + "board/card.svg", artPath + "board/card-selected.svg"},
	BigCard:  []string{artPath + "board/card.svg"},
	BigSpell: []string{artPath + "board/card.svg"},
}
