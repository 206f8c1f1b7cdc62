package protocol

import "gamehall/tactics"

// A LeanBatch is a [Batch] with only what a page needs in order to draw it. It is
// about a fifth of the size. Every field that it has is the same as in the full batch.
//
// It leaves out pixel positions, textures and tables of animation. A unit that is
// already on the board is named by its id, and a card by its id in resetBoard.
type LeanBatch struct {
	Head
	Seq      int       `json:"seq"`
	Commands []Command `json:"commands"`
	View     *leanView `json:"view,omitempty"`
}

// A leanView is the part of a view that no command says.
type leanView struct {
	Players [2]leanPlayer        `json:"players"`
	Placing *tactics.PlacingView `json:"placing,omitempty"`
	Legal   []tactics.Action     `json:"legal"`
}

type leanPlayer struct {
	HandCount int    `json:"handCount"`
	DeckCount int    `json:"deckCount"`
	DeckID    string `json:"deckId,omitempty"`
}

// A leanCommand stands for any command that names a tile, a unit, a card or an effect.
type leanCommand struct {
	Head
	Seat     tactics.Seat `json:"seat,omitzero"`
	Position int          `json:"position,omitzero"`
	Card     *leanCard    `json:"card,omitempty"`
	Effect   *leanEffect  `json:"effect,omitempty"`
	Unit     any          `json:"unit,omitempty"`
	Tile     leanTile     `json:"tile,omitzero"`
	Target   leanTile     `json:"targetTile,omitzero"`
	Towards  leanTile     `json:"towards,omitzero"`
	YFirst   bool         `json:"yfirst,omitzero"`
	Mode     *int         `json:"mode,omitempty"`
	Attack   *int         `json:"attack,omitempty"`
	Health   *int         `json:"health,omitempty"`
	Text     string       `json:"text,omitempty"`
	Kind     string       `json:"kind,omitempty"`
}

type leanTile struct {
	Column int `json:"tilex"`
	Row    int `json:"tiley"`
}

type leanCard struct {
	Card string `json:"card"`
}

type leanEffect struct {
	Name     Effect   `json:"name"`
	Textures []string `json:"animationTextures"`
}

// A leanUnit names a unit that has been drawn.
type leanUnit struct {
	ID        tactics.UnitID `json:"id"`
	MaxHealth int            `json:"maxHealth,omitzero"`
	Animation Motion         `json:"animation,omitempty"`
}

// A changedUnit is what updateUnit may change.
type changedUnit struct {
	ID       tactics.UnitID `json:"id"`
	Keywords []string       `json:"keywords"`
	Stunned  bool           `json:"stunned"`
	Charges  int            `json:"charges"`
}

// A newUnit is what it takes to draw a unit.
type newUnit struct {
	tactics.Unit
	Name       string `json:"name"`
	Animations struct {
		AllFrames []string `json:"allFrames"`
	} `json:"animations"`
	Correction struct {
		Reflected bool `json:"reflected"`
	} `json:"correction"`
}

// Lean returns the batch as a [LeanBatch].
func (b *Batch) Lean() *LeanBatch {
	lean := &LeanBatch{Head: b.Head, Seq: b.Seq, Commands: make([]Command, len(b.Commands))}
	for i, command := range b.Commands {
		lean.Commands[i] = leanOf(command)
	}
	if b.View != nil {
		lean.View = &leanView{Placing: b.View.Placing, Legal: b.View.Legal}
		for i, player := range b.View.Players {
			lean.View.Players[i] = leanPlayer{player.HandCount, player.DeckCount, player.DeckID}
		}
	}
	return lean
}

func leanOf(command Command) Command {
	switch c := command.(type) {
	case DrawTile:
		return &leanCommand{Head: c.Head, Tile: c.Tile.lean(), Mode: new(int(c.Mode))}
	case DrawUnit:
		return &leanCommand{Head: c.Head, Unit: newUnitOf(&c.Unit), Tile: c.Tile.lean()}
	case SetUnitAttack:
		return &leanCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID}, Attack: new(c.Attack)}
	case SetUnitHealth:
		return &leanCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID, MaxHealth: c.Unit.MaxHealth}, Health: new(c.Health)}
	case UpdateUnit:
		return &leanCommand{Head: c.Head, Unit: changedUnit{c.Unit.ID, c.Unit.Keywords.Names(), c.Unit.Stunned, c.Unit.Charges}}
	case MoveUnit:
		return &leanCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID}, Tile: c.Tile.lean(), YFirst: c.YFirst}
	case PlayUnitAnimation:
		return &leanCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID, Animation: c.Unit.Animation}, Towards: c.Towards.lean()}
	case DeleteUnit:
		return &leanCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID}}
	case DrawCard:
		return &leanCommand{Head: c.Head, Position: c.Position, Card: &leanCard{c.Card.Card}, Mode: new(c.Mode)}
	case ShowCard:
		return &leanCommand{Head: c.Head, Seat: c.Seat, Card: &leanCard{c.Card.Card}}
	case PlayEffect:
		return &leanCommand{Head: c.Head, Effect: c.Effect.lean(), Tile: c.Tile.lean()}
	case DrawProjectile:
		return &leanCommand{Head: c.Head, Effect: c.Effect.lean(), Tile: c.Tile.lean(), Target: c.Target.lean()}
	case FloatText:
		return &leanCommand{Head: c.Head, Tile: c.Tile.lean(), Text: c.Text, Kind: c.Kind}
	default: // the rest have nothing to spare
		return command
	}
}

func newUnitOf(u *Unit) newUnit {
	lean := newUnit{Unit: u.Unit, Name: u.Name}
	lean.Animations.AllFrames = u.Animations.AllFrames[:1]
	lean.Correction.Reflected = u.Correction.Reflected
	return lean
}

// lean gives the zero tile, which is left out, for no position.
func (p *Position) lean() leanTile {
	if p == nil {
		return leanTile{}
	}
	return leanTile{p.Column, p.Row}
}

func (e *EffectAnimation) lean() *leanEffect { return &leanEffect{e.Name, e.Textures[:1]} }
