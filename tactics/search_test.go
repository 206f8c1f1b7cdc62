package tactics_test

import (
	"testing"

	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func afterActions(t *testing.T, actions ...string) *tactics.State {
	t.Helper()
	s := boardtest.Scene{Mine: "serpenti@c1 hailstone-golem@c5", Theirs: "wraithling@f1", Hand: "planar-scout pyromancer"}.State(t)
	for _, text := range actions {
		a, err := tactics.ParseAction(text)
		if err == nil {
			err = s.Apply(s.Turn(), a)
		}
		if err != nil {
			t.Fatal(text, err)
		}
	}
	return s
}

func TestAFingerprintIgnoresOrderButNotOutcome(t *testing.T) {
	one := afterActions(t, "move c1 d1", "play 1 a2", "play 1 b2").Fingerprint()
	expect.Equal(t, "another order", afterActions(t, "play 2 b2", "play 1 a2", "move c1 d1").Fingerprint(), one)
	expect.Equal(t, "another tile is the same", afterActions(t, "move c1 e1", "play 1 a2", "play 1 b2").Fingerprint() == one, false)
	expect.Equal(t, "swapped cards are the same", afterActions(t, "move c1 d1", "play 2 a2", "play 1 b2").Fingerprint() == one, false)
}

func TestThreatsAndAttacksAfterAMoveAgreeWithPlay(t *testing.T) {
	s := boardtest.Scene{
		Mine:   "serpenti@c1 pyromancer@a5 windshrike@c4 hailstone-golem@g5",
		Theirs: "wraithling@f1 rock-pulveriser@h4 bad-omen@e3",
	}.State(t)
	for from := range s.Side(s.Turn()).All() {
		all := s.Attacks(from)
		for to := range s.Moves(from).All() {
			moved := *s
			if err := moved.Apply(s.Turn(), tactics.Action{Verb: tactics.Move, From: from, To: to}); err != nil {
				t.Fatal(err)
			}
			expect.Equal(t, from.String()+" after a move to "+to.String(), s.AttacksAfter(from, to), moved.Attacks(to))
			all |= moved.Attacks(to)
		}
		expect.Equal(t, "attacks from "+from.String()+" that Threats lacks", all&^s.Threats(from), 0)
	}
}
