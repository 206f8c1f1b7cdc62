package ai_test

import (
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

type scene = boardtest.Scene

func bot(t testing.TB, name string) ai.Bot {
	t.Helper()
	b, err := ai.New(name)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// playTurn returns the actions of one turn, joined by semicolons.
func playTurn(t *testing.T, name string, s *tactics.State) string {
	t.Helper()
	var actions []string
	for b, me := bot(t, name), s.Turn(); s.KnownTo(me).OnTurn(); {
		a := b.Choose(s.KnownTo(me), ai.Dice(chance.Number(1), me, len(actions)))
		if err := s.Apply(me, a); err != nil {
			t.Fatalf("%s chose %v: %v", name, a, err)
		}
		actions = append(actions, a.String())
	}
	return strings.Join(actions, "; ")
}

func TestNormalPlaysSensibly(t *testing.T) {
	for name, c := range map[string]struct {
		scene      scene
		does, wont string
	}{
		"summons":               {scene{Hand: "hailstone-golem"}, "play 1", "attack"},
		"walks up to trade":     {scene{Mine: "hailstone-golem@c3", Theirs: "serpenti@f3"}, "attack e3 f3", "concede"},
		"avoids a bad trade":    {scene{Mine: "pyromancer@c3", Theirs: "ironcliff-guardian@d3"}, "end", "attack c3"},
		"kills the best target": {scene{Hand: "entropic-decay", Mine: "serpenti@a5", Theirs: "wraithling@h1 serpenti@i1"}, "play 1 i1", "play 1 a5"},
		"saves removal":         {scene{Hand: "entropic-decay", Theirs: "wraithling@h1"}, "end", "play"},
		"heals its own":         {scene{Hand: "sundrop-elixir", Mine: "avatar@a1:2/5", Theirs: "avatar@i5:2/5"}, "play 1 ", "play 1 i5"},
		"saves a heal":          {scene{Hand: "sundrop-elixir"}, "end", "play"},
		"places every token":    {scene{Hand: "wraithling-swarm"}, "; place", "concede"},
		"spares its avatar":     {scene{Mine: "avatar@c3:2/4", Theirs: "hailstone-golem@d3"}, "move c3", "attack"},
	} {
		if turn := playTurn(t, "normal", c.scene.State(t)); !strings.Contains(turn, c.does) || strings.Contains(turn, c.wont) {
			t.Errorf("%s: it played %q", name, turn)
		}
	}
}

func TestNormalTakesAWinOverATrade(t *testing.T) {
	s := scene{Mine: "hailstone-golem@c3 fire-spitter@a5", Theirs: "avatar@e3:2/9 serpenti@c2:7/2", Hand: "truestrike"}.State(t)
	if turn := playTurn(t, "normal", s); s.Winner() != tactics.Player1 {
		t.Errorf("it played %q", turn)
	}
}

func TestHiddenCardsDoNotChangeAChoice(t *testing.T) {
	a := scene{Hand: "blaze-hound serpenti", Mine: "bloodmoon-priestess@c3", Theirs: "wraithling@d3",
		Deck: "truestrike beamshock", TheirHand: "truestrike", TheirDeck: "serpenti bad-omen", Seed: 1}
	b := a
	b.Deck, b.TheirHand, b.TheirDeck, b.Seed = "beamshock truestrike", "serpenti", "bad-omen truestrike", 2
	for _, name := range ai.Names() {
		for seq := range 5 {
			dice := ai.Dice(chance.Number(1), tactics.Player1, seq)
			first := bot(t, name).Choose(a.State(t).KnownTo(tactics.Player1), dice)
			if second := bot(t, name).Choose(b.State(t).KnownTo(tactics.Player1), dice); first != second {
				t.Errorf("%s chose %v, and %v with other secrets", name, first, second)
			}
		}
	}
}

func TestRandomPicksUniformly(t *testing.T) {
	s, b := scene{}.State(t), bot(t, "random")
	legal := s.Legal(nil)
	counts := make([]int, len(legal))
	for seq := range 1000 * len(legal) {
		counts[slices.Index(legal, b.Choose(s.KnownTo(s.Turn()), ai.Dice(chance.Number(1), s.Turn(), seq)))]++
	}
	if slices.Min(counts) < 900 || slices.Max(counts) > 1100 {
		t.Errorf("the counts are %v", counts)
	}
}
