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

func TestTheBotsValueWhatLastsATurnWhatIsDispelledAndTheirLastCards(t *testing.T) {
	cards := boardtest.Cards(t, `{"cards": [
		{"name": "Read", "cost": 0, "target": {"what": "creature"}, "effects": [{"effect": "buff", "attack": 1, "health": 1}, {"effect": "draw"}]},
		{"name": "Calm", "cost": 1, "target": {"what": "unit"}, "effects": [{"effect": "dispel"}]},
		{"name": "Hive", "cost": 2, "attack": 0, "health": 6, "abilities": [{"trigger": "turn-start", "effects": [
			{"effect": "summon", "card": "wraithling", "target": {"where": "beside", "pick": "random"}}]}]}]}`)
	for name, c := range map[string]struct {
		scene      scene
		does, wont string
	}{
		"keeps a bonus with nobody in reach": {scene{Hand: "war-drum", Mine: "serpenti@b2 comodo-charger@b1"}, "end", "play"},
		"uses a bonus before the attack":     {scene{Hand: "war-drum", Mine: "comodo-charger@c3", Theirs: "serpenti@f3:7/3"}, "attack", "concede"},
		"dispels an ability":                 {scene{Hand: "calm", Theirs: "hive@e1"}, "play 1 e1", "concede"},
		"keeps its last card":                {scene{Hand: "read", Mine: "serpenti@c3", Deck: "serpenti"}, "end", "play"},
		"draws while it has plenty":          {scene{Hand: "read", Mine: "serpenti@c3", Deck: strings.Repeat("bad-omen ", 9)}, "play 1", "concede"},
	} {
		c.scene.Cards = cards
		for _, level := range []string{"normal", "hard"} {
			if turn := playTurn(t, level, c.scene.State(t)); !strings.Contains(turn, c.does) || strings.Contains(turn, c.wont) {
				t.Errorf("%s %s: it played %q", level, name, turn)
			}
		}
	}
}
