package referee

import (
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/tactics"
)

const (
	lastRound = 22
	// mostBlindTurns is how many in a row may pass with a board that cannot be judged.
	mostBlindTurns = 3
	// The most trials of each sort in a turn. Illegal ones take time, and move the game no further.
	mostLegal, mostIllegal = 16, 3
	// enough is how often a kind of illegal click is tried.
	enough = 2
)

// A tester chooses the referee's clicks: those that put a new rule to the test, and otherwise
// those that fill the board and bring the two sides together.
type tester struct {
	*findings
	dice  chance.Dice
	tried map[trialKind]int
	// fruitless counts the legal trials that did nothing.
	fruitless map[topic]int
	learnt    []string
}

// A trial is two clicks: a unit or a card, and then a tile.
type trial struct {
	choice
	tile tactics.Tile
	kind trialKind
	// worth is above 0 if it should be made.
	worth int
}

type trialKind struct {
	topic
	verb  tactics.Verb
	legal bool
	// edge tells apart the ways of being just inside a rule, or just outside it.
	edge int
}

// play plays one game.
func (t *tester) play(b *browser) error {
	for blindTurns := 0; b.goesOn(); {
		b.game.giveUpIf(b.game.Round > lastRound, "it had gone on for longer than a deck can last")
		b.game.giveUpIf(blindTurns >= mostBlindTurns, "a unit of no known card, or with no health showing, stayed on the board")
		if b.game.lost {
			b.noteGivenUp(b.number, b.game.Round, b.game.whyLost)
			return nil
		}
		if err := t.playTurn(b); err != nil || b.game.lost || b.game.endedBy != "" {
			return t.finish(b, err)
		}
		if err := b.click(map[string]any{"messagetype": turnClick}, fmt.Sprint("turn ", min(b.game.Round, 2))); err != nil {
			return err
		}
		if blindTurns++; !b.game.blind {
			blindTurns = 0
		}
	}
	return t.finish(b, nil)
}

// finish tries to move a unit once the game is over.
func (t *tester) finish(b *browser, err error) error {
	if err != nil || b.game.lost || b.game.endedBy == "" {
		return err
	}
	for _, u := range b.game.Units {
		for tile := range u.At.Neighbours().All() {
			if u.Owner == human && b.game.wouldMove(u.serial, tile) {
				if err := b.clickTile(u.At, ""); err != nil {
					return err
				}
				return b.clickTile(tile, "")
			}
		}
	}
	return nil
}

func (b *browser) clickTile(tile tactics.Tile, kind string) error {
	return b.click(map[string]any{"messagetype": tileClick, "tilex": tile.Column() + b.game.origin, "tiley": tile.Row() + b.game.origin}, kind)
}

func (b *browser) goesOn() bool { return !b.game.lost && b.game.endedBy == "" }

func (t *tester) playTurn(b *browser) error {
	// spent are the trials that came to nothing in this turn.
	var spent []trial
	for legal, illegal := 0, 0; legal < mostLegal && b.goesOn(); {
		best := t.bestTrial(&b.game, spent, illegal < mostIllegal)
		if best.worth <= 0 {
			break
		}
		before := b.game.screen
		if err := t.carryOut(b, &best); err != nil {
			return err
		}
		if again := b.game.refused; again.happened && again.tile == best.tile {
			if err := t.carryOut(b, &best); err != nil {
				return err
			}
		}
		t.tried[best.kind]++
		if !best.kind.legal {
			illegal++
			continue
		}
		legal++
		if before.sameGame(&b.game.screen) {
			spent = append(spent, best)
			t.fruitless[best.kind.topic]++
		}
	}
	if !b.goesOn() {
		return nil
	}
	return t.letGo(b)
}

// letGo cancels whatever is chosen, in each of the ways that back ends allow.
func (t *tester) letGo(b *browser) error {
	if b.game.idle {
		return nil
	}
	if err := b.click(map[string]any{"messagetype": otherClick}, ""); err != nil || b.game.idle {
		return err
	}
	for tile := range tactics.Tile(tactics.TileCount) {
		if _, isTaken := b.game.unitAt(tile); !isTaken && !b.game.screen.lit().Has(tile) {
			return b.clickTile(tile, "")
		}
	}
	return nil
}

func (t *tester) choose(b *browser, c choice) error {
	if err := t.letGo(b); err != nil || !b.goesOn() {
		return err
	}
	if c.position != 0 {
		return b.click(map[string]any{"messagetype": cardClick, "position": c.position}, "card")
	}
	u, _ := b.game.unit(c.serial)
	return b.clickTile(u.At, "unit")
}

// carryOut makes a trial. If the choice lights the wrong tiles, it tries one of those instead.
func (t *tester) carryOut(b *browser, next *trial) error {
	err := t.choose(b, next.choice)
	if err == nil && b.game.chosen.dark && !b.game.chosen.sure {
		err = t.choose(b, next.choice)
	}
	if err != nil || !b.goesOn() || !b.game.chosen.same(next.choice) {
		return err
	}
	if o := b.game.optionOf(next.choice); o != nil {
		for wrong := range b.game.chosen.miscoloured.All() {
			r := o.ruling(wrong)
			kind := trialKind{r.topic, r.verb, r.legal(), -1}
			if t.isOpen(r.topic) && t.tried[kind] < enough && !b.game.chosen.miscoloured.Has(next.tile) {
				next.tile = wrong
				next.kind = kind
			}
		}
	}
	if err := b.clickTile(next.tile, fmt.Sprint(next.kind.verb, next.kind.legal)); err != nil {
		return err
	}
	return t.placeTheRest(b)
}

func (t *tester) placeTheRest(b *browser) error {
	const mostClicks = 5
	for range mostClicks {
		if b.game.Placing == nil || !b.goesOn() {
			break
		}
		places := b.game.state(b.game.cards, "").Places()
		if lit := places & b.game.screen.lit(); lit != 0 {
			places = lit
		}
		tile := b.game.refused.tile
		if tiles := slices.Collect(places.All()); !b.game.refused.happened && len(tiles) > 0 {
			tile = tiles[t.dice.Roll(len(tiles))]
		}
		if err := b.clickTile(tile, ""); err != nil {
			return err
		}
	}
	return nil
}
