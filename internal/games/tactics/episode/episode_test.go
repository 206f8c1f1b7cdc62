package episode

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/gym"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func open(t testing.TB, cards *tactics.CardSet, seed uint64, decks ...string) (*bots.Table, *Episode) {
	setup, err := Choice{Cards: cards, Decks: decks}.Setup()
	if err != nil {
		t.Fatal(err)
	}
	table := bots.NewTable(setup)
	table.Start(chance.Number(seed), 0)
	return table, table.Episode.(*Episode)
}

func observed(g *Episode, seat int) []byte {
	memory := bytes.Repeat([]byte{0xff}, 2*len(g.Spaces().Highest))
	g.Observe(seat, memory)
	return memory
}

// playInventedGames plays at random with invented cards, and calls a function at every state.
func playInventedGames(t *testing.T, visit func(g *Episode, dice *chance.Dice)) {
	for seed := range uint64(25) {
		_, g := open(t, boardtest.RandomCards(t, chance.Number(seed)), seed, "random", "random")
		dice := chance.Number(seed).Dice()
		visit(g, &dice)
		for g.Turn() != 0 {
			legal := g.AppendLegal(nil)
			if g.Take(g.Turn(), legal[dice.Roll(len(legal))]) != nil {
				t.Fatalf("seed %d: a listed action was illegal", seed)
			}
			visit(g, &dice)
		}
	}
}

func TestAnObservationIsInItsLimitsAndHoldsNoSecret(t *testing.T) {
	handsChanged := 0
	playInventedGames(t, func(g *Episode, dice *chance.Dice) {
		for seat := 1; seat <= 2; seat++ {
			highest := g.Spaces().Highest
			for i, number := range gym.Numbers[int16](observed(g, seat)) {
				if number < 0 || int(number) > highest[i] {
					t.Fatalf("number %d is %d", i, number)
				}
			}
			redealt := g.Clone().(*Episode)
			redealt.Redeal(seat, dice.Seed())
			if !bytes.Equal(observed(g, seat), observed(redealt, seat)) {
				t.Fatalf("seat %d can tell that the cards were redealt in\n%s", seat, g.Text(seat))
			}
			if !bytes.Equal(observed(g, 3-seat), observed(redealt, 3-seat)) {
				handsChanged++
			}
		}
	})
	if handsChanged == 0 {
		t.Error("no redeal changed the other hand")
	}
}

func TestNumbersStandForTheLegalActions(t *testing.T) {
	playInventedGames(t, func(g *Episode, _ *chance.Dice) {
		var actions []tactics.Action
		for _, number := range g.AppendLegal(nil) {
			actions = append(actions, g.actionOf(number))
		}
		if want := g.game.State.Legal(nil); !slices.Equal(actions, want) {
			t.Fatalf("got %v, want %v", actions, want)
		}
	})
}

func TestAGameThatWasRedealtHasATrueReplay(t *testing.T) {
	playInventedGames(t, func(g *Episode, dice *chance.Dice) {
		if g.Turn() == 0 || dice.Roll(20) > 0 {
			return
		}
		redealt := g.Clone().(*Episode)
		redealt.Redeal(g.Turn(), dice.Seed())
		table := &bots.Table{Setup: &bots.Setup{Game: Game, Content: g.Content}, Bots: [2]bots.Bot{bots.BuiltIn("random"), bots.BuiltIn("random")}}
		table.Begin(redealt)
		_ = table.Play(t.Context())
		file, err := table.File([2]string{})
		if err != nil {
			t.Fatal(err)
		}
		replay, err := play.NewReplay(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		end, _ := replay.After(replay.Length())
		if !bytes.Equal(end.Position(), redealt.game.State.Position()) {
			t.Fatalf("it ends at\n%s, want\n%s", end.Position(), redealt.game.State.Position())
		}
	})
}

func TestAnEndlessGameIsLostByThePlayerOnTurn(t *testing.T) {
	table, g := open(t, tactics.Builtin(), 1, DefaultDecks()...)
	g.game.Seq = maxActions - 1
	expect.NoError(t, errors.Join(table.Take(1, endNumber), table.Play(t.Context())))
	expect.Equal(t, "the outcome", table.Outcome().Sentence([]string{"A", "B"}),
		"A beat B. B forfeited: it was on turn when the game passed the limit of 10000 actions.")
}

func BenchmarkStepAgainstRandom(b *testing.B) {
	table, g := open(b, tactics.Builtin(), 1, DefaultDecks()...)
	table.Bots[1] = bots.BuiltIn("random")
	memory := observed(g, 1)
	dice := chance.Number(1).Dice()
	var legal []bots.Action
	for b.Loop() {
		if g.Turn() == 0 {
			table.Start(dice.Seed(), 0)
		}
		g.Observe(1, memory)
		legal = g.AppendLegal(legal[:0])
		_ = table.Take(1, legal[dice.Roll(len(legal))])
		_ = table.Play(b.Context())
	}
}
