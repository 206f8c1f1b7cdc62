package environment

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/gym"
	"gamehall/internal/testkit/boardtest"
	"gamehall/tactics"
)

func open(t testing.TB, options string) *game {
	opened, _, err := Open([]byte(options))
	if err != nil {
		t.Fatal(err)
	}
	opened.Restart(chance.Number(1))
	return opened.(*game)
}

func observed(g *game, seat int) []byte {
	memory := bytes.Repeat([]byte{0xff}, 2*len(g.spaces.Highest))
	g.Observe(seat, memory)
	return memory
}

// playInventedGames plays at random with invented cards, and calls a function at every state.
func playInventedGames(t *testing.T, visit func(g *game, dice *chance.Dice)) {
	for seed := range uint64(25) {
		g := open(t, `{}`)
		g.setup, _ = tactics.NewSetup(boardtest.RandomCards(t, chance.Number(seed)), "random", "random")
		g.spaces = spacesOf(g.plan)
		g.Restart(chance.Number(seed))
		dice := chance.Number(seed).Dice()
		visit(g, &dice)
		for g.Turn() != 0 {
			legal := g.AppendLegal(nil)
			if g.Step(legal[dice.Roll(len(legal))]) {
				t.Fatalf("seed %d: a listed action was illegal", seed)
			}
			visit(g, &dice)
		}
	}
}

func TestAnObservationIsInItsLimitsAndHoldsNoSecret(t *testing.T) {
	handsChanged := 0
	playInventedGames(t, func(g *game, dice *chance.Dice) {
		for seat := 1; seat <= 2; seat++ {
			for i, number := range gym.Numbers[int16](observed(g, seat)) {
				if number < 0 || int(number) > g.spaces.Highest[i] {
					t.Fatalf("number %d is %d", i, number)
				}
			}
			redealt := g.clone()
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
	playInventedGames(t, func(g *game, _ *chance.Dice) {
		var actions []tactics.Action
		for _, number := range g.AppendLegal(nil) {
			actions = append(actions, g.actionOf(number))
		}
		if want := g.play.State.Legal(nil); !slices.Equal(actions, want) {
			t.Fatalf("got %v, want %v", actions, want)
		}
	})
}

func TestAGameThatWasRedealtHasATrueReplay(t *testing.T) {
	playInventedGames(t, func(g *game, dice *chance.Dice) {
		if g.Turn() == 0 || dice.Roll(20) > 0 {
			return
		}
		redealt := g.clone()
		redealt.Redeal(g.Turn(), dice.Seed())
		_ = redealt.Finish("random")
		file, err := redealt.Replay()
		if err != nil {
			t.Fatal(err)
		}
		replay, err := play.NewReplay(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		end, _ := replay.After(replay.Length())
		if !bytes.Equal(end.Position(), redealt.play.State.Position()) {
			t.Fatalf("it ends at\n%s, want\n%s", end.Position(), redealt.play.State.Position())
		}
	})
}

func TestAnEndlessGameIsLostByThePlayerOnTurn(t *testing.T) {
	g := open(t, `{}`)
	g.play.Seq = maxActions - 1
	g.Step(endNumber)
	if view, _ := json.Marshal(g.View(1)); g.Score(1) != 1 {
		t.Errorf("the game is %s", view)
	}
}

func BenchmarkStepAgainstRandom(b *testing.B) {
	g := open(b, `{"opponent":"random"}`)
	memory := observed(g, 1)
	dice := chance.Number(1).Dice()
	var legal []int
	for b.Loop() {
		if g.Turn() == 0 {
			g.Restart(dice.Seed())
		}
		g.Observe(1, memory)
		legal = g.AppendLegal(legal[:0])
		g.Step(legal[dice.Roll(len(legal))])
	}
}
