package ai_test

import (
	"testing"
	"time"

	"gamehall/chance"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func TestHardFindsAWinThatIsOnTheBoard(t *testing.T) {
	for name, puzzle := range map[string]scene{
		"a spell to finish": {
			Mine: "hailstone-golem@c3", Theirs: "avatar@f3:2/6 serpenti@c1:7/2", Hand: "truestrike"},
		"a spell before the blow": {
			Mine: "avatar@c3", Theirs: "avatar@f3:2/4 serpenti@b1:7/4", Hand: "hailstone-golem staff-of-ykir"},
		"a provoker destroyed by a spell": {
			Mine: "serpenti@c3", Theirs: "avatar@f3:2/14 ironcliff-guardian@b3 serpenti@h1", Hand: "entropic-decay"},
		"a provoker killed by the weaker unit": {
			Mine: "hailstone-golem@d3:7/6 planar-scout@c1", Theirs: "avatar@e3:2/7 rock-pulveriser@d2:1/2"},
		"a provoker worn down by a spell and an archer": {
			Mine: "serpenti@d3 pyromancer@a5", Theirs: "avatar@e3:2/14 rock-pulveriser@c3", Hand: "truestrike"},
		"the near unit making way for the far one": {
			Mine:   "hailstone-golem@g5 bloodshard-golem@f5",
			Theirs: "avatar@i5:2/8 ironcliff-guardian@a5 wraithling@i4"},
		"a death that feeds the attacker first": {
			Mine: "shadow-watcher@d3 pyromancer@a5:1/1", Theirs: "avatar@e3:2/5 wraithling@i1 wraithling@i2", Hand: "truestrike"},
	} {
		s := puzzle.State(t)
		if turn := playTurn(t, "hard", s); s.Winner() != tactics.Player1 {
			t.Errorf("%s: it played %q", name, turn)
		}
	}
}

func TestHardAnswersAThreatToWin(t *testing.T) {
	// The Serpenti is the better trade, but only the archer can reach the avatar.
	s := scene{Mine: "avatar@a1:2/2", Theirs: "pyromancer@i1 serpenti@h5:7/2", Hand: "truestrike"}.State(t)
	turn := playTurn(t, "hard", s)
	playTurn(t, "hard", s)
	if s.Over() {
		t.Errorf("it lost after %q", turn)
	}
}

// wins plays games between two bots, swapping seats and decks, and counts the first bot's wins.
func wins(t *testing.T, name, against string, games int, decks []*tactics.Deck) (won int) {
	t.Helper()
	for game := range games {
		seed, seat := chance.Number(uint64(game)), tactics.Seats[game%2]
		dealt := [2]*tactics.Deck{decks[game/2%len(decks)], decks[game/2%len(decks)^1]}
		s := tactics.Start(tactics.Setup{Cards: tactics.Builtin(), Decks: dealt}, seed)
		bots := map[tactics.Seat]ai.Bot{seat: bot(t, name), seat.Opponent(): bot(t, against)}
		for seq := 0; !s.Over(); seq++ {
			if err := s.Apply(s.Turn(), bots[s.Turn()].Choose(s.KnownTo(s.Turn()), ai.Dice(seed, s.Turn(), seq))); err != nil {
				t.Fatal(err)
			}
		}
		if s.Winner() == seat {
			won++
		}
	}
	return won
}

// These are small samples, to notice a bot that has lost its edge. The arena measures the rates.
func TestEachBotBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, against string
		games, least  int
	}{{"easy", "random", 40, 32}, {"normal", "random", 32, 31}, {"normal", "easy", 80, 56}, {"hard", "normal", 16, 13}} {
		if won := wins(t, c.name, c.against, c.games, tactics.Builtin().Decks()); won < c.least {
			t.Errorf("%s won %d of %d against %s", c.name, won, c.games, c.against)
		}
	}
}

// BenchmarkHardsTurn reports the mean and the longest time that hard takes over a turn.
func BenchmarkHardsTurn(b *testing.B) {
	decks, hard, dice := tactics.Builtin().Decks(), bot(b, "hard"), chance.Number(1).Dice()
	var s tactics.State
	var longest time.Duration
	for turns := 0; b.Loop(); turns++ {
		if turns == 0 || s.Over() {
			dealt := [2]*tactics.Deck{decks[dice.Roll(len(decks))], decks[dice.Roll(len(decks))]}
			s = tactics.Start(tactics.Setup{Cards: tactics.Builtin(), Decks: dealt}, dice.Seed())
		}
		began := time.Now()
		for me := s.Turn(); s.KnownTo(me).OnTurn(); {
			_ = s.Apply(me, hard.Choose(s.KnownTo(me), dice.Seed().Dice()))
		}
		longest = max(longest, time.Since(began))
	}
	b.ReportMetric(float64(longest.Milliseconds()), "ms/longest")
}
