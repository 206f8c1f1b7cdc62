package protocol

import (
	"gamehall/internal/scribe"
	"gamehall/tactics"
)

// Write gives what marshalling the batch would. A field added to a command that
// is named here must be added here too; a test fails until it is.
func (b *Batch) Write(to *scribe.Scribe) {
	w := writer{to}
	w.head(b.Head).Int("seq", b.Seq)
	scribe.List(to, "commands", b.Commands, func(c *Command) { w.command(*c) })
	if b.View != nil {
		w.view(b.View)
	}
	w.Close('}')
}

type writer struct{ *scribe.Scribe }

func (w writer) head(h Head) writer {
	if w.Open("", '{').String("messagetype", h.Type); h.Millis != 0 {
		w.Int("ms", h.Millis)
	}
	return w
}

func (w writer) command(command Command) {
	switch c := command.(type) {
	case DrawTile:
		w.head(c.Head).tile(&c.Tile).Int("mode", int(c.Mode))
	case DrawUnit:
		w.head(c.Head).unit(&c.Unit).tile(&c.Tile)
	case SetUnitAttack:
		w.head(c.Head).unit(&c.Unit).Int("attack", c.Attack)
	case SetUnitHealth:
		w.head(c.Head).unit(&c.Unit).Int("health", c.Health)
	case UpdateUnit:
		w.head(c.Head).unit(&c.Unit)
	case DeleteUnit:
		w.head(c.Head).unit(&c.Unit)
	case MoveUnit:
		w.head(c.Head).unit(&c.Unit).Int("unitID", int(c.UnitID))
		w.tile(&c.Tile).Bool("yfirst", c.YFirst)
	case PlayUnitAnimation:
		if w.head(c.Head).unit(&c.Unit).Int("startFrame", c.StartFrame).Int("endFrame", c.EndFrame).Bool("loop", c.Loop); c.Towards != nil {
			w.position("towards", *c.Towards)
		}
	case PlayEffect:
		w.head(c.Head).effect(&c.Effect).tile(&c.Tile)
	case SetPlayer:
		w.head(c.Head).Open("player", '{').Int("health", c.Player.Health).Int("mana", c.Player.Mana).Close('}').Int("seat", int(c.Seat))
	case DrawCard:
		w.head(c.Head).Int("position", c.Position)
		w.card(&c.Card).Int("mode", c.Mode)
	case ShowCard:
		w.head(c.Head).Int("seat", int(c.Seat))
		w.card(&c.Card)
	case FloatText:
		w.head(c.Head).position("tile", c.Tile).String("text", c.Text).String("kind", c.Kind)
	case LogLine:
		w.head(c.Head).Int("seat", int(c.Seat)).String("text", c.Text)
	case SetMatch:
		w.head(c.Head).Strings("names", c.Names[:]).Bool("waiting", c.Waiting).Int("turnSeconds", c.TurnSeconds).Int("millisLeft", c.MillisLeft)
	default: // the small and the rare
		w.Any("", command)
		return
	}
	w.Close('}')
}

func (w writer) place(p Position) *scribe.Scribe {
	return w.Int("xpos", p.X).Int("ypos", p.Y).Int("tilex", p.Column).Int("tiley", p.Row)
}

func (w writer) position(key string, p Position) writer {
	w.Open(key, '{')
	w.place(p).Close('}')
	return w
}

func (w writer) tile(t *Tile) writer {
	w.Open("tile", '{').Strings("tileTextures", t.Textures)
	w.place(t.Position).Int("width", t.Width).Int("height", t.Height).Close('}')
	return w
}

// facts opens an object with what the rules know of a unit.
func (w writer) facts(key string, u *tactics.Unit) *scribe.Scribe {
	return scribe.Word(w.Open(key, '{').Int("id", int(u.ID)), "at", u.At).Int("owner", int(u.Owner)).String("card", u.Card).
		Int("attack", u.Attack).Int("health", u.Health).Int("maxHealth", u.MaxHealth).Strings("keywords", u.Keywords.Names()).
		Int("movesLeft", u.MovesLeft).Int("attacksLeft", u.AttacksLeft).Bool("stunned", u.Stunned).Int("charges", u.Charges)
}

func (w writer) unit(u *Unit) writer {
	w.facts("unit", &u.Unit).String("name", u.Name).String("animation", string(u.Animation))
	w.position("position", u.Position).Open("animations", '{').Strings("allFrames", u.Animations.AllFrames)
	for _, motion := range [...]Motion{Idle, Death, Attack, Move, Channel, Hit} {
		a := u.Animations.Of(motion)
		w.Open(string(motion), '{').Open("frameStartEndIndices", '[').Int("", a.Frames[0]).Int("", a.Frames[1]).Close(']').
			Int("fps", a.FPS).Bool("loop", a.Loop).Close('}')
	}
	w.Close('}')
	w.correction(&u.Correction).Close('}')
	return w
}

func (w writer) correction(c *Correction) *scribe.Scribe {
	return w.Open("correction", '{').Float("imgWidth", c.ImgWidth).Float("imgHeight", c.ImgHeight).Float("scale", c.Scale).
		Float("offsetX", c.OffsetX).Float("offsetY", c.OffsetY).Float("spriteTopLeftX", c.SpriteTopLeftX).
		Float("spriteTopLeftY", c.SpriteTopLeftY).Bool("reflected", c.Reflected).Close('}')
}

func (w writer) effect(e *EffectAnimation) writer {
	w.Open("effect", '{').String("name", string(e.Name)).Strings("animationTextures", e.Textures)
	w.correction(&e.Correction).Int("fps", e.FPS).Close('}')
	return w
}

func (w writer) card(c *Card) *scribe.Scribe {
	return w.Open("card", '{').Int("id", c.ID).String("card", c.Card).String("cardname", c.Name).String("kind", c.Kind).
		Int("manacost", c.Cost).String("text", c.Text).Strings("cardTextures", c.Textures).
		Open("miniCard", '{').Strings("cardTextures", c.Mini.Textures).Strings("animationFrames", c.Mini.Frames).Int("index", c.Mini.Index).Close('}').
		Open("bigCard", '{').Strings("cardTextures", c.Big.Textures).Strings("rulesTextRows", c.Big.Rows).
		Int("attack", c.Big.Attack).Int("health", c.Big.Health).Close('}').Close('}')
}

func (w writer) view(v *tactics.View) {
	if w.Open("view", '{').String("status", v.Status).Int("winner", int(v.Winner)); v.Ending != "" {
		w.String("ending", v.Ending)
	}
	w.Int("turn", int(v.Turn)).Int("round", v.Round)
	scribe.List(w.Scribe, "players", v.Players[:], w.player)
	scribe.List(w.Scribe, "units", v.Units, func(u *tactics.Unit) { w.facts("", u).Close('}') })
	if v.Placing != nil {
		w.Any("placing", v.Placing)
	}
	scribe.List(w.Scribe, "legal", v.Legal, func(a *tactics.Action) { scribe.Word(w.Scribe, "", *a) }).Close('}')
}

func (w writer) player(p *tactics.PlayerView) {
	if w.Open("", '{').Int("health", p.Health).Int("mana", p.Mana); p.Hand != nil {
		w.Strings("hand", p.Hand)
	}
	if w.Int("handCount", p.HandCount).Int("deckCount", p.DeckCount); p.DeckID != "" {
		w.String("deckId", p.DeckID)
	}
	w.Strings("deckList", p.DeckList).Strings("played", p.Played).Close('}')
}
