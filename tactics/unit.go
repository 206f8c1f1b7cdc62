package tactics

// A UnitID names a unit for the whole game. IDs count up from 1 in the order
// of arrival.
type UnitID uint32

// A unit is what the board stores for an occupied tile.
type unit struct {
	id                        UnitID
	card                      cardIndex
	artifact                  artifactIndex // while charges > 0
	attack, health, maxHealth int8
	charges                   int8
	keywords                  Keywords
	marks                     marks
	// attack is made of lastingAttack, turnAttack and any weapon's. The first is below 0
	// if the unit has been weakened by more than it has without its weapon.
	lastingAttack, turnAttack int8
	// turnKeywords are those of its keywords that it has only until the turn ends.
	turnKeywords Keywords
	// dispelled is set once it has lost its card's abilities.
	dispelled bool
	// These are set while the spell that brought the unit, or its artifact, is still being cast.
	// That spell does not set off the abilities that it brought.
	fromSpell, artifactFromSpell bool
}

// marks are what has happened to a unit lately.
type marks uint8

const (
	moved marks = 1 << iota
	attacked
	attackedTwice
	justArrived
	frozen  // stunned for the present turn
	stunned // for its owner's next turn
)

func (u *unit) resting() bool { return u.marks&justArrived != 0 && !u.keywords.Has(Rush) }

// mayAct reports whether a unit is neither stunned nor still resting after its arrival.
func (u *unit) mayAct() bool { return u.marks&frozen == 0 && !u.resting() }

func (u *unit) mayMove() bool { return u.mayAct() && u.marks&(moved|attacked) == 0 }

func (u *unit) hasAttackLeft() bool {
	if u.keywords.Has(TwoAttacks) {
		return u.mayAct() && u.marks&attackedTwice == 0
	}
	return u.mayAct() && u.marks&attacked == 0
}

func (u *unit) mayAttack() bool { return u.hasAttackLeft() && u.attack > 0 }

func (u *unit) attacksLeft() int {
	switch {
	case !u.hasAttackLeft():
		return 0
	case u.keywords.Has(TwoAttacks) && u.marks&attacked == 0:
		return 2
	default:
		return 1
	}
}

// Stats are what decides how a unit fights.
type Stats struct {
	Attack, Health, Charges int8
	Keywords                Keywords
	// Stunned is whether it will miss its owner's next turn.
	Stunned bool
}

// A Unit describes a unit on the board. All of it is public.
type Unit struct {
	ID        UnitID   `json:"id"`
	At        Tile     `json:"at"`
	Owner     Seat     `json:"owner"`
	Card      string   `json:"card"`
	Attack    int      `json:"attack"`
	Health    int      `json:"health"`
	MaxHealth int      `json:"maxHealth"`
	Keywords  Keywords `json:"keywords"`
	// MovesLeft and AttacksLeft are for its owner's present or next turn.
	MovesLeft   int  `json:"movesLeft"`
	AttacksLeft int  `json:"attacksLeft"`
	Stunned     bool `json:"stunned"`
	Charges     int  `json:"charges"`
	// Artifact is the id of the card that gave it the charges, while it has some.
	Artifact string `json:"artifact,omitempty"`
	// Dispelled is set once it has lost its card's abilities.
	Dispelled bool `json:"dispelled,omitempty"`
}
