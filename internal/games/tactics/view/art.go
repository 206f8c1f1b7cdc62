package view

import (
	"cmp"
	"io/fs"
	"strings"

	"gamehall/backend/protocol"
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
	// Each drawing is kept by its id, as a list of one frame.
	crests, portraits, figures, effects map[string][]string
	textures                            *Textures
}

// NewOwnArt returns the drawings of a server that is under a path, such as "/games" or nothing.
func NewOwnArt(root string) *OwnArt {
	folder := root + "/static/art/"
	drawingsIn := func(kind string) map[string][]string {
		drawings := map[string][]string{}
		files, _ := fs.ReadDir(web.Files, "art/"+kind) // it is embedded
		for _, file := range files {
			drawings[strings.TrimSuffix(file.Name(), ".svg")] = []string{folder + kind + "/" + file.Name()}
		}
		return drawings
	}
	board := folder + "board/"
	return &OwnArt{
		Pictures:  map[string]string{},
		crests:    drawingsIn("decks"),
		portraits: drawingsIn("cards"),
		figures:   drawingsIn("figures"),
		effects:   drawingsIn("effects"),
		textures: &Textures{
			Tiles:    []string{board + "tile.svg", board + "tile-white.svg", board + "tile-red.svg"},
			MiniCard: []string{board + "card.svg", board + "card-selected.svg"},
			BigCard:  []string{board + "card.svg"},
			BigSpell: []string{board + "card.svg"},
		},
	}
}

// Crest returns a deck's emblem.
func (a *OwnArt) Crest(d *tactics.Deck) string {
	if own, ok := a.crests[d.ID]; ok {
		return own[0]
	}
	return a.crests["custom"][0]
}

// Portrait implements [Art].
func (a *OwnArt) Portrait(c *tactics.Card) []string {
	if url, ok := a.Pictures[c.ID]; ok {
		return []string{url}
	}
	if own, ok := a.portraits[cmp.Or(c.Art, c.ID)]; ok {
		return own
	}
	switch {
	case c.Kind == tactics.AvatarCard || c.Art == "avatar":
		return a.figures["avatar-1"]
	case c.Kind == tactics.SpellCard:
		return a.figures["spell"]
	default:
		return a.figures["creature"]
	}
}

var fitsTile = protocol.Correction{ImgWidth: protocol.TileSize, ImgHeight: protocol.TileSize, Scale: 1}

// stillFPS makes a single frame last as long as a short animation.
const stillFPS = 4

// Figure implements [Art].
func (a *OwnArt) Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure {
	frames := a.Portrait(c)
	if owner == tactics.Player2 && frames[0] == a.figures["avatar-1"][0] {
		frames = a.figures["avatar-2"]
	}
	once := protocol.Animation{FPS: stillFPS}
	looped := protocol.Animation{FPS: stillFPS, Loop: true}
	return protocol.Figure{
		Animations: protocol.Animations{AllFrames: frames, Idle: looped, Move: looped, Channel: once, Attack: once, Hit: once, Death: once},
		Correction: fitsTile,
	}
}

// Effect implements [Art].
func (a *OwnArt) Effect(name protocol.Effect) protocol.EffectAnimation {
	return protocol.EffectAnimation{Name: name, Textures: a.effects[string(name)], Correction: fitsTile, FPS: stillFPS}
}

// Textures implements [Art].
func (a *OwnArt) Textures() *Textures { return a.textures }
