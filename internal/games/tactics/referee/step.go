package referee

import (
	"fmt"
	"slices"

	"gamehall/tactics"
)

// A step is one click and the commands that follow it, on their way to being judged.
type step struct {
	game
	click message
	scene
	seen *watcher
	// settled is set if the back end had gone quiet, so that what has not come will not.
	settled bool
	checks  []check
	// puzzled is set if anything was not as the rules say, whether or not that is an accusation.
	puzzled bool
	// awaitsTurn is set if the computer does not seem to have finished.
	awaitsTurn bool
	// acts is set if the click did more than choose something.
	acts bool
	// unknown are the pieces of no known card.
	unknown []piece
}

func (s *step) sure() bool { return !s.blind && !s.foggy && !s.shaky }

func (s *step) newCheck(about topic) check {
	return check{topic: about, actor: s.Turn, ms: s.click.ms, before: s.before, after: s.seen.screen, units: s.Units}
}

func (s *step) pass(about topic) { s.add(s.newCheck(about)) }

func (s *step) failure(about topic, format string, args ...any) check {
	c := s.newCheck(about)
	c.says = fmt.Sprintf(format, args...)
	return c
}

// expect passes or fails a rule that does not depend on what the units are.
func (s *step) expect(holds bool, rule, format string, args ...any) {
	if holds {
		s.checks = append(s.checks, s.newCheck(topic{rule: rule}))
		return
	}
	s.puzzled = true
	s.checks = append(s.checks, s.failure(topic{rule: rule}, format, args...))
}

// add keeps a check, unless the referee is unsure of the board.
func (s *step) add(c check) {
	s.puzzled = s.puzzled || c.failed()
	if s.sure() {
		s.checks = append(s.checks, c)
	}
}

func (s *step) judge() {
	s.animates = s.animates || slices.ContainsFunc(s.changes, func(c change) bool { return c.kind == struck })
	wasShaky := s.shaky
	switch {
	case s.lost:
	case s.seen.clashingID != nil:
		s.expect(false, unitIDs, "A new unit should have an id of its own, but was drawn with %d, which a unit on the board has.", s.seen.clashingID.Unit.is.ID.value)
		s.giveUp("two units had one id")
	case !s.started:
		s.judgeSetup()
	case s.endedBy != "":
		s.judgeAfterEnd()
	case s.click.Type == turnClick:
		s.judgeTurn()
		s.judgePanels()
	default:
		s.judgeClick()
		s.judgePanels()
	}
	if len(s.arrivals()) > 0 && s.seen.clashingID == nil && !s.lost {
		s.expect(true, unitIDs, "")
	}
	s.shaky = s.puzzled && !s.settled || s.shaky && !wasShaky && !s.settled
	s.screen = s.seen.screen
	s.Players[0].Mana = s.screen.mana[0]
	if s.seen.woke {
		s.deadTurns = 0
	}
	s.remember()
}

// passOnce counts a topic once for a step, however many of its effects there are.
func (s *step) passOnce(about topic) {
	if !slices.ContainsFunc(s.checks, func(c check) bool { return c.topic == about && !c.failed() }) {
		s.pass(about)
	}
}

func nameOfSeat(seat tactics.Seat) string {
	if seat == computer {
		return "computer"
	}
	return "player"
}
