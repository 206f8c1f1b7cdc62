package referee

import (
	"fmt"
	"slices"

	"gamehall/tactics"
)

// A difference is one way in which the screen is not what the rules say.
type difference struct {
	// serial is the unit's in the outcome, and shownAs is its piece's.
	serial, shownAs int
	trait           trait
	want            int
	says            string
	// missing is set if nothing wrong was shown, but only nothing: it could still be on its way.
	missing bool
}

// differences compares an outcome with the end of a scene.
func (o *outcome) differences(s scene) (found []difference) {
	for _, was := range o.before.Units {
		// Once an avatar has died, nothing else matters.
		if o.loser == tactics.Nobody || was.Card == avatarCard && was.Owner == o.loser {
			found = append(found, o.differencesOf(was, s)...)
		}
	}
	if o.loser != tactics.Nobody {
		return found
	}
	newcomers := slices.DeleteFunc(slices.Clone(s.after().pieces), func(p piece) bool {
		_, known := o.before.unit(p.serial)
		return known || s.before.has(p.serial)
	})
	for _, want := range o.after.Units {
		if want.serial > 0 {
			continue
		}
		i := slices.IndexFunc(newcomers, func(p piece) bool { return p.at == want.At })
		if i < 0 {
			says := fmt.Sprintf("%s should have appeared, but did not", describe(want))
			found = append(found, difference{serial: want.serial, trait: presenceTrait, says: says, missing: len(newcomers) == 0})
			continue
		}
		found = append(found, labelDifferences(want, piece{}, newcomers[i])...)
		newcomers = slices.Delete(newcomers, i, i+1)
	}
	for _, p := range newcomers {
		says := fmt.Sprintf("no unit should have appeared on %v, but a %s did", p.at, cardName(p.card))
		found = append(found, difference{shownAs: p.serial, trait: presenceTrait, says: says})
	}
	return found
}

func (o *outcome) differencesOf(was unit, s scene) []difference {
	want, lives := o.after.unit(was.serial)
	lives = lives && want.Health > 0
	old, _ := s.before.piece(was.serial)
	p, isThere := s.after().piece(was.serial)
	d := difference{serial: was.serial, shownAs: was.serial, trait: healthTrait, want: want.Health}
	switch {
	case !lives && (!isThere || was.Card == avatarCard && p.dead()):
		return nil
	case !lives && p.dead():
		d.trait = removalTrait
		d.says = fmt.Sprintf("%s should have left the board, but stays with %d health", describe(was), p.life)
		d.missing = true
	case !lives:
		d.says = fmt.Sprintf("%s should have died, but shows %d health", describe(was), p.life)
		d.missing = p.life == old.life
	case !isThere:
		d.says = fmt.Sprintf("%s should have %d health, but has left the board", describe(want), want.Health)
	case p.at != want.At:
		d.trait = placeTrait
		d.want = int(want.At)
		d.says = fmt.Sprintf("%s should be on %v, but is on %v", describe(was), want.At, p.at)
		d.missing = p.at == old.at
	default:
		return labelDifferences(want, old, p)
	}
	return []difference{d}
}

func labelDifferences(want unit, old, p piece) (found []difference) {
	if asStat(p.life) != want.Health {
		says := fmt.Sprintf("%s should have %d health, but shows %d", describe(want), want.Health, p.life)
		found = append(found, difference{want.serial, p.serial, healthTrait, want.Health, says, p.life == old.life})
	}
	if asStat(p.attack) != want.Attack {
		says := fmt.Sprintf("%s should have %d attack, but shows %d", describe(want), want.Attack, p.attack)
		found = append(found, difference{want.serial, p.serial, attackTrait, want.Attack, says, p.attack == old.attack})
	}
	return found
}
