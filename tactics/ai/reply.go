package ai

import "gamehall/tactics"

// replyWin is what a lost game costs. It is far short of a victory, so that one
// unlucky deal does not outweigh all the others.
const replyWin = 6000

// reply plays a quick, greedy turn for the seat on turn, and returns how well
// that seat then stands.
func reply(s *tactics.State, them tactics.Seat, b *budget) int {
	value := appraise(s, them).value
	if !s.Over() {
		if _, wins := allOutAttack(*s, b); wins {
			return replyWin + value
		}
	}
	steps := make([]step, 0, usualActions)
	for !s.Over() && s.ActionsThisTurn() < longestTurn {
		var best step
		steps = appendForcingSteps(steps[:0], s)
		for _, st := range steps {
			if b.usedUp() {
				return value
			}
			next := *s
			st.take(&next, b)
			if got := appraise(&next, them).value; got == victory {
				return replyWin + value
			} else if got > value {
				best = st
				value = got
			}
		}
		if best == (step{}) {
			break
		}
		best.take(s, b)
	}
	return value
}

// appendForcingSteps appends the steps that matter most: each attack from one
// tile, each spell, and each creature on one tile unless its place is important.
func appendForcingSteps(steps []step, s *tactics.State) []step {
	me := s.Turn()
	if spell, _ := s.Placing(); spell != nil {
		return appendSteps(steps, s)
	}
	for from := range s.Side(me).All() {
		covered := s.Attacks(from)
		for enemy := range covered.All() {
			steps = append(steps, attackStep(from, from, enemy))
		}
		if s.Threats(from) == covered {
			continue
		}
		for stand := range s.Moves(from).All() {
			for enemy := range (s.AttacksAfter(from, stand) &^ covered).All() {
				steps = append(steps, attackStep(from, stand, enemy))
			}
			covered |= s.AttacksAfter(from, stand)
		}
	}
	for slot := 1; slot <= s.HandCount(me); slot++ {
		if c := s.CardInHand(me, slot); c.Cost <= s.Mana(me) {
			for at := range likelyTargets(s, c).All() {
				steps = append(steps, step{action: tactics.Action{Verb: tactics.Play, Slot: uint8(slot), To: at}})
			}
		}
	}
	return steps
}

func likelyTargets(s *tactics.State, c *tactics.Card) tactics.Tiles {
	targets := s.Targets(c)
	them := s.Turn().Opponent()
	if c.Kind == tactics.SpellCard && c.Target.What != tactics.EmptyTile {
		return targets
	}
	var likely tactics.Tiles
	nearest := tactics.TileCount
	for at := range targets.All() {
		if steps := at.Steps(s.Avatar(them)); steps < nearest {
			likely = 1 << at
			nearest = steps
		}
	}
	if len(c.Abilities) > 0 && c.Abilities[0].Trigger == tactics.OpeningGambit {
		likely |= targets & s.Side(them).Neighbours()
	}
	return likely
}
