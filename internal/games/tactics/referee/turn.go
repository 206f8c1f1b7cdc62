package referee

import (
	"slices"

	"gamehall/tactics"
)

var endTurn = attempt{actions: []tactics.Action{{Verb: tactics.End}}}

// judgeTurn judges all that follows End Turn: the draw, the computer's turn, and the start of the player's next.
func (s *step) judgeTurn() {
	s.acts = true
	s.finishAction()
	s.awaitsTurn = !s.seen.gaveMana
	if !s.seen.woke && !s.seen.gaveMana && s.drawn < deckLeft {
		s.judgeIgnoredTurn()
		return
	}
	s.ignoredTurns = 0
	s.zapped = s.seen.effects
	s.shaky = s.shaky || s.Placing != nil
	s.foggy = false
	s.Placing = nil
	s.passTurn()
	if s.drawn++; s.drawn > deckLeft {
		s.endedBy = emptyDeck
		s.awaitsTurn = false
		s.takeUpUnexplained(s.scene)
		s.puzzled = false
		return
	}
	turn := s.judgeComputer()
	s.drawn += len(turn.draws)
	s.giveUpIf(s.drawn > deckLeft, deckMayBeOut)
	if s.endedBy != "" || s.lost {
		s.awaitsTurn = false
		return
	}
	// A click that came in the middle of the computer's turn may count for this turn or the next.
	if s.awaitsTurn && !s.settled {
		s.puzzled = true
		s.giveUp("the computer's turn had not finished")
		return
	}
	s.passTurn()
	first := len(s.checks)
	s.dueMana = s.Players[0].Mana
	shown := s.seen.mana[0]
	s.expect(shown == s.dueMana, manaRule, "In round %d the player should have %d mana, but has %d.", s.Round, s.dueMana, shown)
	s.judgeDraw(turn)
	// A back end that has crashed, or has ended the game for a reason of its own, gives no mana either.
	for i := first; i < len(s.checks); i++ {
		s.checks[i].needsLife = s.awaitsTurn
	}
}

func (s *step) judgeIgnoredTurn() {
	s.puzzled = true
	s.foggy = true
	s.deadTurns++
	if s.ignoredTurns++; s.ignoredTurns > 1 && s.settled {
		s.expect(false, manaRule, "End Turn should lead to round %d and its mana, but two clicks on it did nothing.", s.Round+1)
		s.checks[len(s.checks)-1].needsLife = true
	}
}

// passTurn has the rules end the turn, which gives the other player's units their moves and that player their mana.
func (s *step) passTurn() {
	was := s.position
	o := was.predict(s.cards, endTurn, scene{})
	if o == nil {
		s.giveUp(noSuchBoard)
		return
	}
	s.position = o.after.with(func(u *unit) {
		old, _ := was.unit(u.serial)
		u.offBy = old.offBy
	})
}

// judgeAfterEnd judges a click once the game is over. Nothing may be played.
func (s *step) judgeAfterEnd() {
	s.acts = true
	plays := slices.ContainsFunc(s.changes, func(c change) bool { return c.kind == walked || c.kind == arrived })
	why := map[string]string{gameEnd: "an avatar died", emptyDeck: "the player had to draw from an empty deck"}[s.endedBy]
	switch {
	case plays && s.click.Type == tileClick:
		s.expect(false, s.endedBy, "The game should have ended when %s, but a unit has been moved or summoned since.", why)
		if s.endedBy == emptyDeck { // the count of cards depends on these
			s.checks[len(s.checks)-1].unless = []string{drawRule, handRule, handLimit, setupRule, "blaze-hound", "windshrike"}
		}
		s.giveUp("play went on after the game should have ended")
	case plays:
		s.giveUp("units were still moving after the game had ended") // the last turn may only have been slow to show
	case s.click.Type == tileClick && s.chosen.made() && s.settled:
		if tile, _ := s.seen.tileAt(s.click.sentTile); s.wouldMove(s.chosen.serial, tile) {
			s.expect(true, s.endedBy, "")
		}
		s.chosen = choice{}
	case s.click.Type == tileClick:
		tile, _ := s.seen.tileAt(s.click.sentTile)
		u, _ := s.unitAt(tile)
		s.chosen = choice{serial: u.serial}
	}
}

// wouldMove reports whether a unit of the player's could go to a tile, if the game went on to a turn of theirs.
func (g *game) wouldMove(serial int, to tactics.Tile) bool {
	u, found := g.unit(serial)
	next := g.position
	if next.Turn != human {
		next = next.with(func(u *unit) { *u = unit{At: u.At, Owner: u.Owner, Card: u.Card, Health: 1, MaxHealth: 1} })
		next.Turn = human
	}
	state := next.state(g.cards, "")
	return found && g.screen.has(serial) && state != nil && state.Moves(u.At).Has(to)
}

// judgePanels checks that a player's health is their avatar's, whenever either has changed.
func (s *step) judgePanels() {
	for _, seat := range tactics.Seats {
		i := seat.Index()
		was, _ := s.before.piece(s.before.avatars[i])
		avatar, isThere := s.seen.piece(s.before.avatars[i])
		panel := s.seen.health[i]
		agree := max(avatar.health, 0) == max(panel, 0)
		changed := avatar.health != was.health || panel != s.before.health[i]
		if isThere && changed && (agree || s.settled && s.endedBy == "") {
			s.expect(agree, labelsRule, "The %s's health and their avatar's should be the same, but show %d and %d.", nameOfSeat(seat), panel, avatar.health)
		}
		s.puzzled = s.puzzled || isThere && changed && !agree
	}
}
