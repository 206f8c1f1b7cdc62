package tactics

import "fmt"

// A Refusal is why an action cannot be taken. It reveals no secret.
type Refusal struct {
	Code Code
	// Message is a sentence for the player.
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// A Code names a kind of [Refusal] for programs. Codes never change.
type Code string

// The codes.
const (
	BadAction       Code = "bad-action"
	GameOver        Code = "game-over"
	NotYourTurn     Code = "not-your-turn"
	StillPlacing    Code = "placing"
	NotPlacing      Code = "not-placing"
	NoUnit          Code = "no-unit"
	NotYourUnit     Code = "not-your-unit"
	IsStunned       Code = "stunned"
	JustSummoned    Code = "just-summoned"
	AlreadyMoved    Code = "already-moved"
	AlreadyAttacked Code = "already-attacked"
	Provoked        Code = "provoked"
	Occupied        Code = "occupied"
	OutOfReach      Code = "out-of-reach"
	NoAttack        Code = "no-attack"
	NoCard          Code = "no-card"
	NoMana          Code = "no-mana"
	NoTarget        Code = "no-target"
	BadTarget       Code = "bad-target"
)

// Codes returns every code.
func Codes() []Code {
	return []Code{
		BadAction, GameOver, NotYourTurn, StillPlacing, NotPlacing, NoUnit, NotYourUnit, IsStunned, JustSummoned, AlreadyMoved,
		AlreadyAttacked, Provoked, Occupied, OutOfReach, NoAttack, NoCard, NoMana, NoTarget, BadTarget,
	}
}

func refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

// explain says why an action that is not allowed is not. It is apart from the
// decision so that legal play pays nothing for the wording.
func (s *State) explain(seat Seat, a Action) *Refusal {
	spell, _ := s.Placing()
	switch {
	case a.Verb < Move || a.Verb > Concede || a.To >= TileCount || a.From >= TileCount:
		return refuse(BadAction, "That is not an action.")
	case s.Over():
		return refuse(GameOver, "The game is over.")
	case seat != s.turn:
		return refuse(NotYourTurn, "It is not your turn.")
	case spell != nil && spell.Kind != SpellCard && a.Verb != Place:
		return refuse(StillPlacing, "Choose a target for %s first, or end your turn.", spell.Name)
	case spell != nil && spell.Kind != SpellCard && s.matching(spell.choice.worded(), s.choosersOrigin()).Has(a.To):
		return refuse(BadTarget, "%s would do nothing there.", spell.Name)
	case spell != nil && spell.Kind != SpellCard:
		return refuse(BadTarget, "Choose %s.", newWriter(s.cards, spell.Name, &cardsVoice, spell.choice.worded()).chosen())
	case spell != nil && a.Verb != Place:
		return refuse(StillPlacing, "Finish placing %s first, or end your turn.", spell.Name)
	case spell != nil:
		return s.explainTarget(spell, a.To)
	case a.Verb == Place:
		return refuse(NotPlacing, "There is nothing to place.")
	case a.Verb == Play:
		return s.explainPlay(a)
	default:
		return s.explainUnit(a)
	}
}

func (s *State) explainPlay(a Action) *Refusal {
	switch c := s.CardInHand(s.turn, int(a.Slot)); {
	case c == nil:
		return refuse(NoCard, "There is no card in slot %d.", a.Slot)
	case c.Cost > s.Mana(s.turn):
		return refuse(NoMana, "%s costs %d mana, and you have %d.", c.Name, c.Cost, s.Mana(s.turn))
	case s.Targets(c) == 0:
		return refuse(NoTarget, "%s has no target now.", c.Name)
	default:
		return s.explainTarget(c, a.To)
	}
}

func (s *State) explainTarget(c *Card, at Tile) *Refusal {
	switch {
	case s.occupied().Has(at) && (c.Kind != SpellCard || c.Target.What == EmptyTile):
		return refuse(Occupied, "That tile is taken.")
	case c.Kind == SpellCard && s.matching(c.choice.worded(), &origin{owner: s.turn}).Has(at):
		return refuse(BadTarget, "%s would do nothing there.", c.Name)
	case c.Kind == SpellCard:
		return refuse(BadTarget, "Cast %s on %s.", c.Name, newWriter(s.cards, "", &cardsVoice, c.choice.worded()).chosen())
	default:
		return refuse(BadTarget, "Summon %s beside one of your units.", c.Name)
	}
}

func (s *State) explainUnit(a Action) *Refusal {
	if s.Owner(a.From) == Nobody {
		return refuse(NoUnit, "There is no unit on %v.", a.From)
	}
	u := &s.units[a.From]
	name := s.CardAt(a.From).Name
	if a.From == s.Avatar(s.turn) {
		name = "Your avatar"
	}
	provoked := s.fieldOf(s.turn).provokersOf(a.From) != 0
	switch {
	case s.Owner(a.From) != s.turn:
		return refuse(NotYourUnit, "That unit is your opponent's.")
	case u.marks&frozen != 0:
		return refuse(IsStunned, "%s is stunned this turn.", name)
	case u.resting():
		return refuse(JustSummoned, "%s has only just arrived, and can act next turn.", name)
	case a.Verb == Move && u.marks&attacked != 0, a.Verb == Attack && u.attacksLeft() == 0:
		return refuse(AlreadyAttacked, "%s has already attacked this turn.", name)
	case a.Verb == Move && !u.mayMove():
		return refuse(AlreadyMoved, "%s has already moved this turn.", name)
	case a.Verb == Move && provoked:
		return refuse(Provoked, "%s is provoked, and cannot move.", name)
	case a.Verb == Move && s.occupied().Has(a.To):
		return refuse(Occupied, "That tile is taken.")
	case a.Verb == Move:
		return refuse(OutOfReach, "%s cannot reach that tile.", name)
	case u.attack == 0:
		return refuse(NoAttack, "%s has no attack.", name)
	case s.Owner(a.To) != s.turn.Opponent():
		return refuse(BadTarget, "There is no enemy on %v.", a.To)
	case provoked:
		return refuse(Provoked, "%s is provoked, and must attack a provoker beside it.", name)
	default:
		return refuse(OutOfReach, "%s cannot reach that enemy.", name)
	}
}
