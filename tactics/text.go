package tactics

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// rulesText puts a card's data into English.
func (s *CardSet) rulesText(c *Card) string {
	var sentences []string
	if c.Keywords != 0 {
		sentences = append(sentences, strings.Join(c.Keywords.Titles(), ", ")+".")
	}
	if c.Kind == SpellCard {
		w := writer{set: s, choice: c.Target}
		text := w.effects(c.Effects)
		if w.choice != nil && !w.choice.isOneAvatar() { // no effect mentioned it
			text = "choose " + w.self() + ": " + text
		}
		if c.Times > 1 {
			text += fmt.Sprintf(", %d times", c.Times)
		}
		sentences = append(sentences, capitalise(text)+".")
		sentences = append(sentences, w.artifacts...)
	}
	return strings.Join(append(sentences, s.abilityTexts(c.Abilities, "this unit")...), " ")
}

// abilityTexts calls the unit that has the abilities by the given name.
func (s *CardSet) abilityTexts(abilities []Ability, unit string) (sentences []string) {
	for _, a := range abilities {
		w := writer{set: s, unit: unit, other: otherNames[a.Trigger], choice: a.Target}
		opening := strings.Replace(triggerTexts[a.Trigger], "%", unit, 1)
		sentences = append(sentences, opening+": "+w.effects(a.Effects)+".")
		sentences = append(sentences, w.artifacts...)
	}
	return sentences
}

var triggerTexts = [...]string{
	OpeningGambit:     "Opening Gambit",
	Deathwatch:        "Deathwatch",
	Dies:              "When % dies",
	Strikes:           "When % deals a blow",
	Damaged:           "When % survives damage",
	YourAvatarDamaged: "When your avatar takes damage",
	YourSpell:         "When you cast a spell",
	EnemySpell:        "When the opponent casts a spell",
	FriendSummoned:    "When another friendly unit arrives",
	EnemySummoned:     "When an enemy unit arrives",
	TurnStart:         "At the start of your turn",
	TurnEnd:           "At the end of your turn",
}

var otherNames = map[Trigger]string{
	Deathwatch: "the unit that died", Strikes: "the unit struck", YourAvatarDamaged: "your avatar",
	FriendSummoned: "that unit", EnemySummoned: "that unit",
}

// A writer words the effects of one spell or ability.
type writer struct {
	set         *CardSet
	unit, other string
	// choice is what the player chooses from, until the text has introduced it.
	choice *Target
	// artifacts are sentences that follow this one.
	artifacts []string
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
		w.artifacts = append(w.artifacts, w.set.abilityTexts(e.Abilities, "the bearer")...)
		if e.Attack > 0 {
			return fmt.Sprintf("give a weapon with %+d attack and %s to %s", e.Attack, counted(e.Charges, "charge"), w.units(&e.Target))
		}
		return fmt.Sprintf("give an artifact with %s to %s", counted(e.Charges, "charge"), w.units(&e.Target))
	case Summon:
		return fmt.Sprintf("summon %s on %s", withArticle(w.set.Card(e.Card).Name), w.tiles(&e.Target))
	case Draw:
		return w.owners(&e.Target, "draw") + " " + counted(e.Amount, "card")
	case GainMana:
		return fmt.Sprintf("%s %d mana", w.owners(&e.Target, "gain"), e.Amount)
	case Teleport:
		return fmt.Sprintf("teleport %s to %s", w.units(&e.Target), w.tiles(e.To))
	case Transform:
		return fmt.Sprintf("transform %s into %s", w.units(&e.Target), withArticle(w.set.Card(e.Card).Name))
	case AddCard:
		return fmt.Sprintf("add %s to %s", withArticle(w.set.Card(e.Card).Name), w.hands(&e.Target))
	default:
		return e.Kind.String() + " " + w.units(&e.Target)
	}
}

func untilText(e *Effect) string {
	if e.Until == "" {
		return ""
	}
	return " for this turn"
}

func (w *writer) hands(t *Target) string {
	switch units := w.units(t); units {
	case "your avatar":
		return "your hand"
	case "the enemy avatar":
		return "the opponent's hand"
	default:
		return "the hand of the owner of " + units
	}
}

// isChoice reports whether an anchor stands for the player's choice, and the text has yet to introduce that.
func (w *writer) isChoice(a Anchor) bool {
	return w.choice != nil && (a == Chosen || a == Self && w.unit == "")
}

func (w *writer) owners(t *Target, verb string) string {
	switch units := w.units(t); units {
	case "your avatar":
		return "you " + verb
	case "the enemy avatar":
		return "the opponent " + verb + "s"
	default:
		return "the owner of " + units + " " + verb + "s"
	}
}

func (w *writer) units(t *Target) string {
	if t.What == AnyTile && t.Where == At {
		if w.isChoice(t.Of) && w.choice.What == AnyTile && !w.choice.isOneAvatar() {
			return "any unit on " + w.chosen()
		}
		return w.anchor(t.Of)
	}
	return w.describe(t, "unit", false)
}

func (w *writer) tiles(t *Target) string {
	if t.Where != At {
		return w.describe(t, "empty tile", false)
	}
	chosenTile := w.isChoice(t.Of) && (w.choice.What == EmptyTile || w.choice.What == AnyTile)
	switch anchor := w.anchor(t.Of); {
	case chosenTile:
		return anchor
	case anchor == "it":
		return "its tile"
	default:
		return "the tile of " + anchor
	}
}

// describe words a target in full. A tile of any kind is called anyTile, and a
// chosen target is one of its tiles.
func (w *writer) describe(t *Target, anyTile string, chosen bool) string {
	noun := [...]string{anyTile, "unit", "creature", "avatar", "empty tile"}[t.What]
	if t.Side != EitherSide {
		noun = sideNames[t.Side] + " " + noun
	}
	if t.Damaged {
		noun = "damaged " + noun
	}
	noun += filterText(t)
	switch {
	case t.Where == At:
		return w.anchor(t.Of) + " if it is " + withArticle(noun)
	case chosen:
		noun = withArticle(noun)
	case t.Where == Behind || t.Where == Ahead:
		noun = "the " + noun
	default:
		noun = [...]string{PickAll: "each ", PickFirst: "the first ", PickRandom: "a random "}[t.Pick] + noun
	}
	switch t.Where {
	case Anywhere:
		return noun
	case BesideFriends:
		return noun + " beside a friendly unit"
	default:
		return noun + " " + areaTexts[t.Where] + " " + w.anchor(t.Of)
	}
}

func filterText(t *Target) string {
	needs := t.keyword.Titles()
	switch most := t.AttackAtMost; {
	case most != nil && *most == t.AttackAtLeast:
		needs = append(needs, fmt.Sprintf("%d attack", *most))
	case most != nil && t.AttackAtLeast > 0:
		needs = append(needs, fmt.Sprintf("%d to %d attack", t.AttackAtLeast, *most))
	case most != nil:
		needs = append(needs, fmt.Sprintf("%d or less attack", *most))
	case t.AttackAtLeast > 0:
		needs = append(needs, fmt.Sprintf("%d or more attack", t.AttackAtLeast))
	}
	if len(needs) == 0 {
		return ""
	}
	return " with " + strings.Join(needs, " and ")
}

var areaTexts = [...]string{
	Beside: "beside", Behind: "directly behind", Ahead: "directly ahead of",
	LeftAndRight: "directly left or right of", InRow: "in the same row as", InColumn: "in the same column as",
}

func (w *writer) anchor(a Anchor) string {
	switch {
	case a == YourAvatar:
		return "your avatar"
	case a == EnemyAvatar:
		return "the enemy avatar"
	case a == Chosen:
		return w.chosen()
	case a == Other && w.other != "":
		return w.other
	default:
		return w.self()
	}
}

func (w *writer) self() string {
	if w.unit != "" {
		return w.unit
	}
	return w.chosen()
}

// chosen introduces the player's choice the first time, and then says "it".
func (w *writer) chosen() string {
	choice := w.choice
	switch {
	case choice == nil:
		return "it"
	case choice.isOneAvatar():
		return w.anchor(choice.Of)
	default:
		w.choice = nil
		return w.describe(choice, "tile", true)
	}
}

func (t *Target) isOneAvatar() bool { return *t == Target{Where: At, Of: t.Of} }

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

func counted(n int, noun string) string {
	if n == 1 {
		return withArticle(noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func withArticle(noun string) string {
	lower := strings.ToLower(noun)
	if strings.IndexAny(lower, "aeiou") == 0 && !strings.HasPrefix(lower, "uni") {
		return "an " + noun
	}
	return "a " + noun
}

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
