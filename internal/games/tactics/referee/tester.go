package referee

import (
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/tactics"
)

const (
	lastRound = 22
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
	for blindTurns := 0; !b.game.lost && b.game.endedBy == "" && b.game.Round <= lastRound && blindTurns < 3; {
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

// isOpen reports whether there is still something to learn about a topic.
func (t *tester) isOpen(about topic) bool {
	if about.card != "" && about.rule != "" && about.rule != summonStats {
		// It takes a second card to tell a broken keyword from a broken card.
		return !t.skips(about) && !t.failed[about.card]
	}
	return !t.skips(about) && !t.failed[about.rule] && !t.failed[about.card]
}

// novelty is how much it is worth to test a topic once more.
func (t *tester) novelty(about topic) int {
	if !t.isOpen(about) || about.rule == summonStats {
		return 0
	}
	return 600 / (1 + 4*t.passes[about])
}

func (t *tester) bestTrial(g *game, spent []trial, mayCheat bool) (best trial) {
	var choices []choice
	for _, u := range g.Units {
		choices = append(choices, choice{serial: u.serial})
	}
	// A hand fills only if nothing is played, and that is quickest at the start of a game.
	hoards := t.passes[topic{rule: handLimit}] == 0 && t.isOpen(topic{rule: handLimit}) && !t.failed[drawRule] &&
		g.Round <= 4 && t.games%2 == 0
	for position := 1; position <= tactics.HandSize && !hoards; position++ {
		choices = append(choices, choice{position: position})
	}
	for _, c := range choices {
		o := g.optionOf(c)
		if o == nil {
			continue
		}
		for tile := range tactics.Tile(tactics.TileCount) {
			if g.isMoot(o, tile) {
				continue
			}
			next := t.appraise(g, o, tile)
			next.choice = c
			isSpent := slices.ContainsFunc(spent, func(old trial) bool { return old.same(c) && old.kind.topic == next.kind.topic })
			if next.worth > best.worth && !isSpent && (next.kind.legal || mayCheat && !g.foggy && !g.blind) {
				best = next
			}
		}
	}
	return best
}

func (t *tester) appraise(g *game, o *option, tile tactics.Tile) trial {
	a := o.at(tile)
	r := o.ruling(tile)
	next := trial{tile: tile, kind: trialKind{r.topic, r.verb, r.legal(), edgeOf(o, a)}}
	if !r.legal() && r.rule != "" && r.rule != moveRange && r.rule != attackRange && r.rule != summonPlace {
		next.kind.edge = 0 // where it is aimed is not what makes it illegal
	}
	tried := t.tried[next.kind]
	if !r.legal() {
		if tried < enough && t.isOpen(r.topic) && isNearMiss(o, a, r) && o.isFairTest(a, r) {
			next.worth = 900/(1+20*tried) + t.dice.Roll(10)
		}
		return next
	}
	// What has never worked has not been written yet.
	if t.fruitless[r.topic] >= enough && t.passes[r.topic] == 0 && !t.isOpen(r.topic) {
		return next
	}
	state := *o.state
	events, _ := playOut(&state, a)
	next.worth = t.progress(g, o, a, &state) + t.dice.Roll(10)
	if t.isOpen(r.topic) {
		next.worth += t.novelty(r.topic)/(1+tried) + 40/(1+8*tried)
	}
	most := 0
	for _, e := range g.effectsOf(events) {
		most = max(most, t.novelty(e.topic))
	}
	next.worth += most
	// The deck runs out only in a long game.
	if state.Winner() == computer || state.Winner() == human && t.playsLong() {
		next.worth = 0
	}
	return next
}

func (t *tester) playsLong() bool {
	ended := topic{rule: gameEnd}
	emptied := topic{rule: emptyDeck}
	return (t.passes[ended] > 0 || !t.isOpen(ended)) && t.passes[emptied] == 0 && t.isOpen(emptied)
}

// progress is how far an attempt moves the game on, which is how new rules come within reach.
func (t *tester) progress(g *game, o *option, a attempt, after *tactics.State) int {
	last := a.last()
	enemies := o.state.Side(computer)
	shelters := t.playsLong() && o.unit.Card == avatarCard
	switch {
	case last.Verb == tactics.Play:
		return 60 + 5*o.card.Cost - distance(last.To, enemies)
	case last.Verb == tactics.Attack:
		hurtsAvatar := last.To == o.state.Avatar(computer)
		if shelters || hurtsAvatar && t.playsLong() {
			return -20
		}
		return 50 + 20*(enemies.Count()-after.Side(computer).Count()) - 15*(o.state.Side(human).Count()-after.Side(human).Count())
	case shelters:
		return 10*(distance(last.To, enemies)-distance(last.From, enemies)) - 12
	default:
		return 10*(distance(last.From, enemies)-distance(last.To, enemies)) - 12 + min(g.Round, 2)
	}
}

func distance(from tactics.Tile, to tactics.Tiles) int {
	nearest := tactics.Columns + tactics.Rows
	for tile := range to.All() {
		nearest = min(nearest, from.Steps(tile))
	}
	return nearest
}

// edgeOf tells apart the cases of a rule that back ends get wrong one at a time.
func edgeOf(o *option, a attempt) int {
	last := a.last()
	if last.Verb == tactics.Play {
		edge := int(o.state.Owner(last.To))
		if edge != 0 && o.card.Kind == tactics.SpellCard && o.state.CardAt(last.To).Kind == tactics.AvatarCard {
			edge += 2
		}
		return edge
	}
	edge := 2 * min(last.From.Steps(last.To), 4)
	if last.From.Column() == last.To.Column() || last.From.Row() == last.To.Row() {
		edge++
	}
	return edge
}

// isNearMiss reports whether an illegal attempt is one that a back end might well allow.
func isNearMiss(o *option, a attempt, r ruling) bool {
	last := a.last()
	switch {
	case o.card == nil && o.state.Owner(last.To) == o.unit.Owner:
		return false
	case r.rule == moveRange || r.rule == attackRange:
		return last.From.Steps(last.To) <= 3 || r.verb == tactics.Attack && last.From.Steps(last.To) <= 5
	case r.rule == summonPlace:
		return o.state.Owner(last.To) != human && distance(last.To, o.state.Side(human)) <= 2
	case r.rule == "":
		return o.state.Owner(last.To) != tactics.Nobody || o.card.Times > 1
	default:
		return true
	}
}
