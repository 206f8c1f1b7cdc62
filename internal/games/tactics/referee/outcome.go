package referee

import (
	"slices"

	"gamehall/chance"
	"gamehall/tactics"
)

// An outcome is what the rules say comes of an attempt.
type outcome struct {
	attempt
	before, after position
	effects       []effect
	// loser is whose avatar has died, if either's has.
	loser tactics.Seat
	// rolls is how many units arrived, if chance had a part in that.
	rolls int
	// drawsForAnyone is set if a card left either deck.
	drawsForAnyone bool
}

// A trait is a thing about a unit that the screen shows, or else the hand.
type trait int

const (
	healthTrait trait = iota
	attackTrait
	placeTrait
	presenceTrait
	removalTrait
	handTrait
)

// An effect is one visible result of an action, and the rule that causes it.
type effect struct {
	topic
	serial int
	trait  trait
	value  int
}

// mostSearched is the most new units whose random tiles are searched for. Each has up to 8.
const mostSearched = 3

// predict returns the outcome of an attempt, or nil if it is illegal. If chance has a part, the
// outcome is the legal one that puts the most new units where the scene has them.
func (p position) predict(cards *catalogue, a attempt, shown scene) *outcome {
	start := p.state(cards, a.card)
	if start == nil {
		return nil
	}
	state := *start
	events, legal := playOut(&state, a)
	if !legal {
		return nil
	}
	o := &outcome{attempt: a, before: p}
	if state.NeededLuckSince(start) && slices.ContainsFunc(events, makesToken) {
		o.rolls = countArrivals(events)
		state = likeliest(start, a, shown.arrivals(), o.rolls)
		events, _ = playOut(&state, a)
	}
	o.after = p.following(&state)
	o.effects = p.effectsOf(events)
	o.drawsForAnyone = state.DeckCount(human)+state.DeckCount(computer) < 2*len(hiddenDeck)
	if state.Ending() == tactics.AvatarDied {
		o.loser = state.Winner().Opponent()
	}
	return o
}

func playOut(state *tactics.State, a attempt) (events []tactics.Event, legal bool) {
	for _, action := range a.actions {
		more, err := state.Record(state.Turn(), action)
		if err != nil {
			return nil, false
		}
		events = append(events, more...)
	}
	return events, true
}

func makesToken(event tactics.Event) bool {
	summoned, ok := event.(tactics.Summoned)
	return ok && summoned.Unit.Card == tokenCard
}

func countArrivals(events []tactics.Event) (n int) {
	for _, event := range events {
		if _, ok := event.(tactics.Summoned); ok {
			n++
		}
	}
	return n
}

// likeliest returns the start with the dice under which the attempt best matches the units that were shown arriving.
func likeliest(start *tactics.State, a attempt, shown []piece, expected int) tactics.State {
	// The choices of one unit can leave another with more tiles, or none, so one more may arrive than expected.
	shown = shown[:min(len(shown), expected+1)]
	tries := 16 << (3 * min(expected, mostSearched))
	best := *start
	bestScore := -1
	dice := chance.Number(0).Dice()
	for range tries {
		sample := start.KnownTo(start.Turn()).Sample(&dice)
		state := sample
		for _, action := range a.actions {
			_ = state.Apply(state.Turn(), action) // a sample in which it is illegal scores badly
		}
		score, isPerfect := likeness(start, &state, shown)
		if score > bestScore {
			best = sample
			bestScore = score
		}
		if isPerfect {
			break
		}
	}
	return best
}

// likeness scores how well the new units of a state match those that were shown. An earlier arrival counts for
// more, as a later one may belong to the next action. Of two states that match, the one with no unit to spare is better.
func likeness(start, state *tactics.State, shown []piece) (score int, isPerfect bool) {
	old := (start.Side(human) | start.Side(computer)).Count()
	var spare tactics.Tiles
	for tile := range (state.Side(human) | state.Side(computer)).All() {
		if int(state.UnitAt(tile).ID) > old {
			spare |= only(tile)
		}
	}
	for _, p := range shown {
		score *= 2
		if spare.Has(p.at) {
			score++
		}
		spare &^= only(p.at)
	}
	return (score+1)*tactics.TileCount - spare.Count(), score == 1<<len(shown)-1 && spare == 0
}

// effectsOf lays each thing that happened on the rule that was at work just then.
func (p position) effectsOf(events []tactics.Event) (effects []effect) {
	var cause topic
	cards := map[tactics.UnitID]string{}
	for i, u := range p.Units {
		cards[tactics.UnitID(i+1)] = u.Card
	}
	add := func(about topic, u tactics.Unit, what trait, value int) {
		effects = append(effects, effect{about, p.serialOf(u), what, value})
	}
	for _, event := range events {
		switch e := event.(type) {
		case tactics.Moved:
			add(topic{rule: moveRange}, e.Unit, placeTrait, int(e.To))
		case tactics.Struck:
			cause = topicOfBlow(e)
		case tactics.Played:
			cause = topic{rule: summonPlace}
		case tactics.Cast:
			cause = topic{card: e.Spell.ID}
		case tactics.Triggered:
			cause = topicOfTrigger(e.Trigger, cards[e.Unit])
		case tactics.Summoned:
			cards[e.Unit.ID] = e.Unit.Card
			add(cause, e.Unit, presenceTrait, 0)
			add(topic{summonStats, e.Unit.Card}, e.Unit, attackTrait, e.Unit.Attack)
			add(topic{summonStats, e.Unit.Card}, e.Unit, healthTrait, e.Unit.Health)
		case tactics.Hurt:
			add(cause, e.Unit, healthTrait, e.Unit.Health)
		case tactics.Healed:
			if e.Amount > 0 {
				add(cause, e.Unit, healthTrait, e.Unit.Health)
			}
		case tactics.Buffed:
			if e.Attack != 0 {
				add(cause, e.Unit, attackTrait, e.Unit.Attack)
			}
			if e.Health != 0 {
				add(cause, e.Unit, healthTrait, e.Unit.Health)
			}
		case tactics.Died:
			if e.Destroyed {
				add(cause, e.Unit, healthTrait, 0)
			}
			if e.Unit.Card != avatarCard {
				add(topic{rule: deathRule}, e.Unit, removalTrait, 0)
			}
		case tactics.Drew:
			if e.Seat == human {
				effects = append(effects, effect{topic: cause, trait: handTrait})
			}
		}
	}
	return effects
}

func topicOfBlow(blow tactics.Struck) topic {
	switch {
	case !blow.Counter:
		return topic{rule: damageRule}
	case !blow.Attacker.At.Neighbours().Has(blow.Defender.At):
		return topic{rangedRule, blow.Attacker.Card}
	default:
		return topic{rule: counterRule}
	}
}

func topicOfTrigger(trigger tactics.Trigger, card string) topic {
	switch trigger {
	case tactics.Deathwatch, tactics.OpeningGambit:
		return topic{trigger.String(), card}
	case tactics.YourAvatarDamaged:
		return topic{zealRule, card}
	case tactics.Strikes:
		return topic{card: hornCard}
	default:
		return topic{card: card}
	}
}

// draws returns the topic of each card that the outcome gives the player.
func (o *outcome) draws() (topics []topic) {
	for _, e := range o.effects {
		if e.trait == handTrait {
			topics = append(topics, e.topic)
		}
	}
	return topics
}

// involvesDoubt reports whether any unit that acts or is affected has had a wrong label.
func (o *outcome) involvesDoubt() bool {
	return slices.ContainsFunc(o.before.Units, func(u unit) bool {
		acts := o.card == "" && o.actions[0].From == u.At
		affected := slices.ContainsFunc(o.effects, func(e effect) bool { return e.serial == u.serial })
		// Whether a unit is damaged can make it a card's victim.
		return u.doubted() && (acts || affected || o.card != "" && o.last().To.Neighbours().Has(u.At))
	})
}
