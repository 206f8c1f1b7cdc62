package referee_test

import (
	"fmt"
	"testing"
	"testing/synctest"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

// drops is a fault that leaves out some commands.
func drops(unwanted func(*rig, protocol.Command) bool) fault {
	return fault{command: func(r *rig, c protocol.Command) protocol.Command {
		if unwanted(r, c) {
			return nil
		}
		return c
	}}
}

func TestOneFaultInShowingTheHandBreaksOneRule(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fault
		broken string
	}{
		"the last card is never wiped": {drops(func(_ *rig, c protocol.Command) bool {
			_, wipes := c.(protocol.DeleteCard)
			return wipes
		}), "hand"},
		"the cards are not drawn again when they shift": {drops(func(r *rig, c protocol.Command) bool {
			_, draws := c.(protocol.DrawCard)
			return draws && r.state.Turn() == tactics.Player1 && r.state.Mana(tactics.Player1) < min(r.state.Round()+1, tactics.MaxMana)
		}), "hand"},
		"a new card shows only when the hand is next drawn": {drops(func(r *rig, c protocol.Command) bool {
			_, draws := c.(protocol.DrawCard)
			return draws && r.state.Turn() == tactics.Player2
		}), "draw"},
	} {
		for _, deck := range []string{"sunguard", "nightfall", "skyrock-golem+hailstone-golem"} {
			t.Run(name+"/"+deck, func(t *testing.T) {
				t.Parallel()
				synctest.Test(t, func(t *testing.T) {
					report := refereeFault(t, withDecks(deck, "dawnwatch", test.fault), test.broken, referee.Options{})
					expectBroken(t, report, test.broken)
					expect.Equal(t, "the verdict on damage", findingOf(report, "damage").Verdict, referee.Holds)
				})
			})
		}
	}
}

// summon clicks a card, and shows a creature arriving beside the player's avatar.
func (s *script) summon(position, row int, card string) {
	s.click(fmt.Sprintf(`"cardclicked","position":%d`, position))
	s.send(`"drawTile","tile":{"tilex":0,"tiley":%d},"mode":1`, row)
	s.click(fmt.Sprintf(`"tileclicked","tilex":0,"tiley":%d`, row))
	s.send(`"drawTile","tile":{"tilex":0,"tiley":%d},"mode":0`, row)
	s.send(`"drawUnit","unit":{"id":%d,"name":%q,"animations":{"allFrames":["%[2]s.svg"]}},"tile":{"tilex":0,"tiley":%d}`, 10+row, card, row)
	s.send(`"setUnitAttack","unit":{"id":%d},"attack":%d`, 10+row, tactics.Builtin().Card(card).Attack)
	s.send(`"setUnitHealth","unit":{"id":%d},"health":%d`, 10+row, tactics.Builtin().Card(card).Health)
}

func (s *script) deal(cards ...string) {
	for i, card := range cards {
		s.send(`"drawCard","position":%d,"card":{"cardname":%q,"manacost":0}`, i+1, card)
	}
}

func TestAHandWithTheRightNamesInTheWrongPlacesAccusesNoCard(t *testing.T) {
	s := newScript()
	s.deal("Skyrock Golem", "Comodo Charger", "Skyrock Golem")
	s.summon(1, 1, "skyrock-golem")
	s.send(`"deleteCard","position":3`)
	s.summon(1, 2, "comodo-charger")
	s.send(`"deleteCard","position":2`)
	report := s.judge(t)
	expectBroken(t, report)
	expect.Contains(t, "the notes", fmt.Sprint(report.Notes), "cards and draws were not judged")
}

func TestASentenceHasTheHandInTheOrderOfTheScreen(t *testing.T) {
	s := newScript()
	s.deal("Skyrock Golem", "Hailstone Golem", "Comodo Charger")
	s.summon(2, 1, "hailstone-golem")
	report := s.judge(t)
	expectBroken(t, report, "hand")
	expect.Contains(t, "the case", findingOf(report, "hand").Cases[0].Says,
		"should be [Skyrock Golem, Comodo Charger], but is [Skyrock Golem, Hailstone Golem, Comodo Charger]")
}
