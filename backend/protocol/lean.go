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

// The lean forms of the commands that name a tile, a unit, a card or an effect.
type (
	leanDrawTile struct {
		Head
		Tile leanTile `json:"tile"`
		Mode TileMode `json:"mode"`
	}
	leanDrawUnit struct {
		Head
		Unit newUnit  `json:"unit"`
		Tile leanTile `json:"tile"`
	}
	leanSetAttack struct {
		Head
		Unit   leanUnit `json:"unit"`
		Attack int      `json:"attack"`
	}
	leanSetHealth struct {
		Head
		Unit   leanUnit `json:"unit"`
		Health int      `json:"health"`
	}
	leanUpdateUnit struct {
		Head
		Unit changedUnit `json:"unit"`
	}
	// A leanUnitCommand moves, animates or deletes a unit.
	leanUnitCommand struct {
		Head
		Unit    leanUnit `json:"unit"`
		Tile    leanTile `json:"tile,omitzero"`
		YFirst  bool     `json:"yfirst,omitzero"`
		Towards leanTile `json:"towards,omitzero"`
	}
	leanDrawCard struct {
		Head
		Position int      `json:"position"`
		Card     leanCard `json:"card"`
		Mode     int      `json:"mode"`
	}
	leanShowCard struct {
		Head
		Seat tactics.Seat `json:"seat"`
		Card leanCard     `json:"card"`
	}
	// A leanEffectCommand plays an effect on a tile, or sends one to another tile.
	leanEffectCommand struct {
		Head
		Effect leanEffect `json:"effect"`
		Tile   leanTile   `json:"tile"`
		Target leanTile   `json:"targetTile,omitzero"`
	}
)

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
	ID        tactics.UnitID `json:"id"`
	Keywords  []string       `json:"keywords"`
	Stunned   bool           `json:"stunned"`
	Charges   int            `json:"charges"`
	Artifact  string         `json:"artifact,omitempty"`
	Dispelled bool           `json:"dispelled,omitempty"`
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
		return leanDrawTile{c.Head, c.Tile.lean(), c.Mode}
	case DrawUnit:
		return leanDrawUnit{c.Head, newUnitOf(&c.Unit), c.Tile.lean()}
	case SetUnitAttack:
		return leanSetAttack{c.Head, leanUnit{ID: c.Unit.ID}, c.Attack}
	case SetUnitHealth:
		return leanSetHealth{c.Head, leanUnit{ID: c.Unit.ID, MaxHealth: c.Unit.MaxHealth}, c.Health}
	case UpdateUnit:
		return leanUpdateUnit{c.Head, changedUnit{c.Unit.ID, c.Unit.Keywords.Names(), c.Unit.Stunned, c.Unit.Charges, c.Unit.Artifact, c.Unit.Dispelled}}
	case MoveUnit:
		return leanUnitCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID}, Tile: c.Tile.lean(), YFirst: c.YFirst}
	case PlayUnitAnimation:
		return leanUnitCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID, Animation: c.Unit.Animation}, Towards: c.Towards.lean()}
	case DeleteUnit:
		return leanUnitCommand{Head: c.Head, Unit: leanUnit{ID: c.Unit.ID}}
	case DrawCard:
		return leanDrawCard{c.Head, c.Position, leanCard{c.Card.Card}, c.Mode}
	case ShowCard:
		return leanShowCard{c.Head, c.Seat, leanCard{c.Card.Card}}
	case PlayEffect:
		return leanEffectCommand{Head: c.Head, Effect: c.Effect.lean(), Tile: c.Tile.lean()}
	case DrawProjectile:
		return leanEffectCommand{c.Head, c.Effect.lean(), c.Tile.lean(), c.Target.lean()}
	default: // the rest have little to spare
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
	return leanTile{p.TileX, p.TileY}
}

func (e *EffectAnimation) lean() leanEffect { return leanEffect{e.Name, e.Textures[:1]} }
