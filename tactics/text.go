package tactics

import (
	"fmt"
	"strings"
)

// rulesText puts a card's data into English.
func (s *CardSet) rulesText(c *Card) string {
	var sentences []string
	if c.Keywords != 0 {
		sentences = append(sentences, strings.Join(c.Keywords.Titles(), ", ")+".")
	}
	if c.Kind == SpellCard {
		w := newWriter(s, "", &cardsVoice, c.choice.worded())
		w.onOwnTurn = true
		text := w.effects(c.Effects)
		if !w.introduced && !w.choice.isOneAvatar() { // no effect mentioned it
			text = "choose " + w.chosen() + ": " + text
		}
		if c.Times > 1 {
			text += fmt.Sprintf(", %d times", c.Times)
		}
		sentences = append(sentences, capitalise(text)+".")
	}
	for i := range c.Abilities {
		w := newWriter(s, thisUnit, &cardsVoice, nil)
		w.isAvatar = c.Kind == AvatarCard
		if c.Abilities[i].Target != nil {
			w.choice = c.choice.worded()
		}
		sentences = append(sentences, w.ability(&c.Abilities[i])+".")
	}
	return strings.Join(sentences, " ")
}

const thisUnit = "this unit"

// A voice has the words for the two sides.
type voice struct {
	you, opponent           string
	yourAvatar, enemyAvatar string
	yourHand, enemyHand     string
	yourTurn, enemyTurn     string
	// friendly and enemy have a place for a noun.
	friendly, enemy string
}

var (
	// cardsVoice speaks to the card's owner.
	cardsVoice = voice{
		you: "you", opponent: "the opponent",
		yourAvatar: "your avatar", enemyAvatar: "the enemy avatar",
		yourHand: "your hand", enemyHand: "the opponent's hand",
		yourTurn: "your turn", enemyTurn: "the opponent's turn",
		friendly: "friendly %s", enemy: "enemy %s",
	}
	// bearersVoice is for an artifact that an enemy may bear. It works for its bearer's side, whoever gave it.
	bearersVoice = voice{
		you: "the bearer's owner", opponent: "the bearer's opponent",
		yourAvatar: "the avatar on the bearer's side", enemyAvatar: "the avatar opposing the bearer",
		yourHand: "the hand of the bearer's owner", enemyHand: "the hand of the bearer's opponent",
		yourTurn: "the bearer's turn", enemyTurn: "the turn of the bearer's opponent",
		friendly: "%s on the bearer's side", enemy: "%s opposing the bearer",
	}
)

// does puts a verb after its subject.
func does(subject, verb string) string {
	if subject == "you" {
		return "you " + verb
	}
	return subject + " " + verb + "s"
}

// A writer words the effects of one spell or ability.
type writer struct {
	set   *CardSet
	voice *voice
	// unit and other are the words for Self and Other. A spell has neither.
	unit, other string
	isAvatar    bool
	// choice is what the player chooses from. The text introduces it once, and then says "it".
	choice     *Target
	introduced bool
	// summonedOn has the anchors that now stand for a tile: see [origin.keepTile].
	summonedOn [Chosen + 1]bool
	// onOwnTurn is set if the effects can happen only in their owner's turn.
	onOwnTurn bool
}

func newWriter(set *CardSet, unit string, v *voice, choice *Target) *writer {
	return &writer{set: set, unit: unit, voice: v, choice: choice}
}

func (w *writer) ability(a *Ability) string {
	var opening string
	switch a.Trigger {
	case OpeningGambit:
		opening = "Opening Gambit"
	case Deathwatch:
		opening = "Deathwatch"
		w.other = "the unit that died"
	case Dies:
		opening = "When " + w.unit + " dies"
	case Strikes:
		opening = "When " + w.unit + " deals a blow"
		w.other = "the unit struck"
	case Damaged:
		opening = "When " + w.unit + " survives damage"
	case YourAvatarDamaged:
		opening = "When " + w.voice.yourAvatar + " takes damage"
		w.other = w.voice.yourAvatar
	case YourSpell:
		opening = "When " + does(w.voice.you, "cast") + " a spell"
	case EnemySpell:
		opening = "When " + does(w.voice.opponent, "cast") + " a spell"
	case FriendSummoned:
		opening = "When another " + fmt.Sprintf(w.voice.friendly, "unit") + " arrives"
		w.other = "that unit"
	case EnemySummoned:
		opening = "When " + withArticle(fmt.Sprintf(w.voice.enemy, "unit")) + " arrives"
		w.other = "that unit"
	case TurnStart:
		opening = "At the start of " + w.voice.yourTurn
	case TurnEnd:
		opening = "At the end of " + w.voice.yourTurn
	}
	w.onOwnTurn = a.Trigger.isInOwnTurn()
	return opening + ": " + w.effects(a.Effects)
}

func (w *writer) effects(effects []Effect) string {
	parts := make([]string, len(effects))
	for i := range effects {
		parts[i] = w.effect(&effects[i])
	}
	return strings.Join(parts, ", then ")
}

func (w *writer) effect(e *Effect) string {
	switch e.Kind {
	case Damage:
		return fmt.Sprintf("deal %d damage to %s", e.Amount, w.units(&e.Target))
	case Heal:
		return fmt.Sprintf("heal %s by %d", w.units(&e.Target), e.Amount)
	case Buff:
		return fmt.Sprintf("give %s to %s", bonusText(e.Attack, e.Health), w.units(&e.Target)) + untilText(e)
	case Grant:
		return fmt.Sprintf("give %s to %s", strings.Join(e.Keywords.Titles(), " and "), w.units(&e.Target)) + untilText(e)
	case Equip:
		return w.equip(e)
	case Summon:
		return w.summon(e)
	case Draw:
		return does(w.owner(w.units(&e.Target)), "draw") + " " + counted(e.Amount, "card")
	case GainMana:
		return w.gainMana(e)
	case Teleport:
		return fmt.Sprintf("teleport %s to %s", w.units(&e.Target), w.tiles(e.To))
	case Transform:
		return w.transform(e)
	case AddCard:
		return fmt.Sprintf("add %s to %s", withArticle(w.set.Card(e.Card).Name), w.hand(w.units(&e.Target)))
	default:
		return e.Kind.String() + " " + w.units(&e.Target)
	}
}

func (w *writer) equip(e *Effect) string {
	bearers := &bearersVoice
	if w.isFriendly(&e.Target) {
		bearers = w.voice
	}
	gift := "an artifact with " + counted(e.Charges, "charge")
	if e.Attack > 0 {
		gift = fmt.Sprintf("a weapon with %+d attack and %s", e.Attack, counted(e.Charges, "charge"))
	}
	text := fmt.Sprintf("give %s to %s (it replaces any other", gift, w.units(&e.Target))
	if len(e.Abilities) == 0 {
		return text + ")"
	}
	abilities := make([]string, len(e.Abilities))
	for i := range e.Abilities {
		abilities[i] = newWriter(w.set, "the bearer", bearers, e.Abilities[i].Target).ability(&e.Abilities[i])
	}
	return text + `, and has "` + strings.Join(abilities, `" and "`) + `")`
}

func (w *writer) summon(e *Effect) string {
	text := fmt.Sprintf("summon %s on %s", w.newUnit(e.Card), w.tiles(&e.Target))
	if w.voice != &cardsVoice {
		text += ", for " + w.voice.you
	}
	if e.Target.Where == At {
		w.summonedOn[w.meaning(e.Target.Of)] = true
	}
	return text
}

func (w *writer) transform(e *Effect) string {
	creatures, condition, isUnsure := strings.Cut(w.creatures(e.Target), " if it is ")
	text := fmt.Sprintf("transform %s into %s", creatures, w.newUnit(e.Card))
	if isUnsure {
		text += " if it is " + condition
	}
	return text
}

// newUnit names a card that comes onto the board, with its numbers.
func (w *writer) newUnit(id string) string {
	c := w.set.Card(id)
	name := withArticle(fmt.Sprintf("%d/%d %s", c.Attack, c.Health, c.Name))
	if c.Keywords == 0 {
		return name
	}
	return name + " with " + strings.Join(c.Keywords.Titles(), " and ")
}

func (w *writer) gainMana(e *Effect) string {
	isOwn := w.isFriendly(&e.Target)
	owner := w.owner(w.units(&e.Target))
	text := fmt.Sprintf("%s %d mana", does(owner, "gain"), e.Amount)
	switch {
	case isOwn && w.onOwnTurn:
		return text
	case owner == w.voice.you:
		return text + " if it is " + w.voice.yourTurn
	case owner == w.voice.opponent:
		return text + " if it is " + w.voice.enemyTurn
	default:
		return text + " if it is their turn"
	}
}

func (w *writer) owner(units string) string {
	switch units {
	case w.voice.yourAvatar:
		return w.voice.you
	case w.voice.enemyAvatar:
		return w.voice.opponent
	case "it":
		return "its owner"
	default:
		return "the owner of " + units
	}
}

func (w *writer) hand(units string) string {
	switch units {
	case w.voice.yourAvatar:
		return w.voice.yourHand
	case w.voice.enemyAvatar:
		return w.voice.enemyHand
	default:
		return "the hand of " + w.owner(units)
	}
}

func untilText(e *Effect) string {
	if e.Until == "" {
		return ""
	}
	return " for this turn"
}

func bonusText(attack, health int) string {
	switch {
	case health == 0:
		return fmt.Sprintf("%+d attack", attack)
	case attack == 0:
		return fmt.Sprintf("%+d health", health)
	default:
		return fmt.Sprintf("%+d/%+d", attack, health)
	}
}
