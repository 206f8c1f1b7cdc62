package tactics

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// meaning returns the plainest anchor that stands for the same as another.
func (w *writer) meaning(a Anchor) Anchor {
	if a == Other && w.other == "" {
		a = Self
	}
	if a == Self && w.unit == "" {
		a = Chosen
	}
	return a
}

// isNewChoice reports whether an anchor stands for the player's choice, and the text has yet to introduce that.
func (w *writer) isNewChoice(a Anchor) bool { return w.meaning(a) == Chosen && !w.introduced }

// isFriendly reports whether a target can hold only units of the effect's owner.
func (w *writer) isFriendly(t *Target) bool {
	if t.Side != EitherSide || t.Where != At || w.summonedOn[w.meaning(t.Of)] {
		return t.Side == Friendly
	}
	switch w.meaning(t.Of) {
	case Self, YourAvatar:
		return true
	case Chosen:
		return w.choice.Side == Friendly || w.choice.Where == At && w.choice.Of == YourAvatar
	default:
		return false
	}
}

func (w *writer) units(t *Target) string {
	if t.What != AnyTile || t.Where != At {
		return w.describe(t, "unit", false)
	}
	if w.isNewChoice(t.Of) && w.choice.What == AnyTile && !w.choice.isOneAvatar() {
		return "any unit on " + w.chosen()
	}
	return w.unitOn(t.Of)
}

// creatures is units for an effect that leaves avatars alone.
func (w *writer) creatures(t Target) string {
	anchor := w.meaning(t.Of)
	isSure := anchor == Chosen && w.choice.What == Creature || anchor == Self && w.unit == thisUnit && !w.isAvatar
	if t.What == AnyUnit || t.What == AnyTile && (t.Where != At || !isSure) {
		t.What = Creature
	}
	return w.units(&t)
}

func (w *writer) unitOn(a Anchor) string {
	if w.summonedOn[w.meaning(a)] && a != YourAvatar && a != EnemyAvatar {
		return "any unit on that tile"
	}
	return w.anchor(a)
}

func (w *writer) tiles(t *Target) string {
	if t.Where != At {
		return w.describe(t, "empty tile", false)
	}
	chosenTile := w.isNewChoice(t.Of) && (w.choice.What == EmptyTile || w.choice.What == AnyTile) && !w.choice.isOneAvatar()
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
	noun = fmt.Sprintf([...]string{EitherSide: "%s", Friendly: w.voice.friendly, Enemy: w.voice.enemy}[t.Side], noun)
	if t.Damaged {
		noun = "damaged " + noun
	}
	noun += filterText(t)
	switch {
	case t.Where == At:
		return w.unitOn(t.Of) + " if it is " + withArticle(noun)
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
		return noun + " beside " + withArticle(fmt.Sprintf(w.voice.friendly, "unit"))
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
	switch w.meaning(a) {
	case YourAvatar:
		return w.voice.yourAvatar
	case EnemyAvatar:
		return w.voice.enemyAvatar
	case Chosen:
		return w.chosen()
	case Other:
		return w.other
	default:
		return w.unit
	}
}

// chosen introduces the player's choice the first time, and then says "it".
func (w *writer) chosen() string {
	switch {
	case w.introduced:
		return "it"
	case w.choice.isOneAvatar():
		return w.anchor(w.choice.Of)
	default:
		w.introduced = true
		return w.describe(w.choice, "tile", true)
	}
}

func (t *Target) isOneAvatar() bool { return *t == Target{Where: At, Of: t.Of} }

func counted(n int, noun string) string {
	if n == 1 {
		return withArticle(noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func withArticle(noun string) string {
	lower := strings.ToLower(noun)
	attack, _, _ := strings.Cut(lower, "/")
	if strings.IndexAny(lower, "aeiou") == 0 && !strings.HasPrefix(lower, "uni") || attack == "8" || attack == "11" || attack == "18" {
		return "an " + noun
	}
	return "a " + noun
}

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
