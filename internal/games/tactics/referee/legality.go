package referee

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gamehall/tactics"
)

// An attempt is what a player does with one unit, or with one card.
type attempt struct {
	// card is the id of the card that is played. It is in slot 1.
	card    string
	actions []tactics.Action
}

func move(from, to tactics.Tile) tactics.Action {
	return tactics.Action{Verb: tactics.Move, From: from, To: to}
}

func attack(from, to tactics.Tile) tactics.Action {
	return tactics.Action{Verb: tactics.Attack, From: from, To: to}
}

func play(card string, at tactics.Tile) attempt {
	return attempt{card, []tactics.Action{{Verb: tactics.Play, Slot: 1, To: at}}}
}

func (a attempt) last() tactics.Action { return a.actions[len(a.actions)-1] }

// aim returns what it means to choose a unit and then click a tile.
func aim(state *tactics.State, from, to tactics.Tile) attempt {
	if state.Owner(to) == tactics.Nobody {
		return attempt{actions: []tactics.Action{move(from, to)}}
	}
	if at, ok := state.Approach(from, to); ok && at != from {
		return attempt{actions: []tactics.Action{move(from, at), attack(at, to)}}
	}
	return attempt{actions: []tactics.Action{attack(from, to)}}
}

// A ruling is whether the rules allow an attempt, and which of them decides that.
type ruling struct {
	topic
	verb tactics.Verb
	// refusal is nil if the attempt is allowed.
	refusal *tactics.Refusal
}

func (r ruling) legal() bool { return r.refusal == nil }

// A rulebook answers whether attempts are allowed in one position, with one card in the hand.
type rulebook struct {
	state *tactics.State
	// In plain, the units on turn have no keywords. In free, nothing hinders them for this turn only.
	plain, free *tactics.State
}

// rulebook returns nil if the position is no game.
func (g *game) rulebook(card string) *rulebook {
	b := &rulebook{state: g.state(g.cards, card)}
	if b.state == nil {
		return nil
	}
	b.plain = g.with(func(u *unit) { u.Dispelled = u.Owner == g.Turn }).state(g.cards, card)
	b.free = g.unhindered().state(g.cards, card)
	return b
}

// rule returns the ruling on an attempt's first illegal action, or else on the whole.
func (b *rulebook) rule(a attempt) ruling {
	state := *b.state
	plain := *b.plain
	var r ruling
	var keyword topic
	for _, action := range a.actions {
		r = ruling{verb: action.Verb}
		r.refusal, _ = errors.AsType[*tactics.Refusal](state.Check(state.Turn(), action))
		if !r.legal() {
			r.topic = forbiddenBy(&state, action, r.refusal.Code)
			return r
		}
		r.topic = usualTopic(&state, action)
		keyword = cmp.Or(keyword, keywordBehind(&state, &plain, action))
		_ = state.Apply(state.Turn(), action) // it has been checked
		_ = plain.Apply(plain.Turn(), action) // if it is refused, the keyword has been found
	}
	if len(a.actions) > 1 && r.verb == tactics.Attack {
		r.topic = topic{rule: moveAndAttack}
	}
	r.topic = cmp.Or(keyword, r.topic)
	return r
}

func forbiddenBy(state *tactics.State, action tactics.Action, code tactics.Code) topic {
	switch code {
	case tactics.NoMana:
		return topic{rule: manaCost}
	case tactics.NotYourUnit:
		return topic{rule: ownUnits}
	case tactics.IsStunned:
		return topic{stunnedRule, stunCard}
	case tactics.JustSummoned:
		return topic{rule: summonRest}
	case tactics.AlreadyMoved:
		return topic{rule: moveOnce}
	case tactics.NoAttack:
		return topic{rule: noAttack}
	case tactics.Provoked:
		return topic{provokeRule, provokerOf(state, action.From)}
	case tactics.AlreadyAttacked:
		if action.Verb == tactics.Move {
			return topic{rule: moveAfterAttack}
		}
		return topic{rule: attackOnce}
	default:
		return usualTopic(state, action)
	}
}

// provokerOf returns the card that provokes a unit, or "" if there are several kinds.
func provokerOf(state *tactics.State, at tactics.Tile) (card string) {
	for enemy := range (at.Neighbours() & state.Side(state.Turn().Opponent())).All() {
		switch u := state.UnitAt(enemy); {
		case !u.Keywords.Has(tactics.Provoke):
		case card != "" && card != u.Card:
			return ""
		default:
			card = u.Card
		}
	}
	return card
}

// usualTopic is the rule that says where an action may be aimed.
func usualTopic(state *tactics.State, action tactics.Action) topic {
	switch action.Verb {
	case tactics.Move:
		return topic{rule: moveRange}
	case tactics.Attack:
		return topic{rule: attackRange}
	default:
		card, _ := state.Placing()
		if card == nil {
			card = state.CardInHand(state.Turn(), 1)
		}
		if card != nil && card.Kind == tactics.SpellCard {
			return topic{card: card.ID}
		}
		return topic{rule: summonPlace}
	}
}

// keywordBehind returns the keyword without which a legal action would not be, if there is one.
func keywordBehind(state, plain *tactics.State, action tactics.Action) topic {
	switch action.Verb {
	case tactics.Play:
		card := state.CardInHand(state.Turn(), 1)
		if card.Kind != tactics.SpellCard && !state.Targets(state.Cards().Card(tokenCard)).Has(action.To) {
			return topic{airdropRule, card.ID}
		}
	case tactics.Move, tactics.Attack:
		u := state.UnitAt(action.From)
		// No card of the courses has two of these.
		enabling := u.Keywords & (tactics.Ranged | tactics.Flying | tactics.TwoAttacks | tactics.Rush)
		if enabling != 0 && plain.Check(state.Turn(), action) != nil {
			return topic{enabling.Names()[0], u.Card}
		}
	default:
	}
	return topic{}
}

// unhindered returns the position without whatever stops a unit or a card for this turn only.
func (p position) unhindered() position {
	p.Players[p.Turn.Index()].Mana = tactics.MaxMana
	return p.with(func(u *unit) {
		*u = unit{At: u.At, Owner: u.Owner, Card: u.Card, Attack: max(u.Attack, 1), Health: u.Health, MaxHealth: u.MaxHealth}
		u.Dispelled = u.Owner != p.Turn
	})
}

// isFairTest reports whether an illegal attempt has just one thing wrong with it, so that a
// refusal shows that rule at work.
func (b *rulebook) isFairTest(a attempt, r ruling) bool {
	switch r.refusal.Code {
	case tactics.OutOfReach, tactics.BadTarget, tactics.NoTarget, tactics.Occupied:
		return true
	case tactics.NotYourUnit:
		return r.verb == tactics.Move && a.last().From.Steps(a.last().To) == 1
	default:
		free := *b.free
		return !slices.ContainsFunc(a.actions, func(action tactics.Action) bool { return free.Apply(free.Turn(), action) != nil })
	}
}

// tell says what an attempt is, to follow "to": "move the player's Avatar on b3 to d3".
func (p position) tell(a attempt) string {
	first := a.actions[0]
	to := a.last().To
	actor, _ := p.unitAt(first.From)
	target, isTaken := p.unitAt(to)
	place := to.String()
	if isTaken {
		place = describe(target)
	}
	switch {
	case a.card != "":
		return fmt.Sprintf("play %s on %s", cardName(a.card), place)
	case first.Verb == tactics.Place:
		return fmt.Sprintf("place %s on %s", cardName(p.Placing.Card), place)
	case a.last().Verb == tactics.Move:
		return fmt.Sprintf("move %s to %v", describe(actor), to)
	case first.Verb == tactics.Move:
		return fmt.Sprintf("move %s to %v and attack %s", describe(actor), first.To, place)
	default:
		return fmt.Sprintf("attack %s with %s", place, describe(actor))
	}
}
