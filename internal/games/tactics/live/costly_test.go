package live

import (
	"strings"
	"testing"
	"testing/synctest"

	"gamehall/chance"
	"gamehall/internal/games/tactics/balance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func weeds(t *testing.T) tactics.Setup {
	cards, problems := tactics.Builtin().Extend("weeds.json", []byte(boardtest.CostlyCards))
	expect.NoError(t, problems.Err())
	setup, err := tactics.NewSetup(cards, "weeds", "weeds")
	expect.NoError(t, err)
	return setup
}

// costliest returns an attack if there is one, or else whatever leads to one.
func costliest(s *tactics.State) tactics.Action {
	legal := s.Legal(nil)
	for _, verb := range []tactics.Verb{tactics.Attack, tactics.Play} {
		for _, a := range legal {
			if a.Verb == verb && (verb == tactics.Play || s.CardAt(a.From).ID == "weed") {
				return a
			}
		}
	}
	return legal[len(legal)-1]
}

func TestEveryBotsTurnIsWithinItsBudgetWhateverTheCards(t *testing.T) {
	start := play.Game{State: tactics.Start(weeds(t), chance.Number(1))}
	for !start.Costly() {
		expect.NoError(t, start.Run(play.List(play.Move{Seat: start.State.Turn(), Action: costliest(&start.State)}), nil))
	}
	for _, name := range []string{"easy", "normal", "hard"} {
		var spent ai.Effort
		bot, _ := ai.NewMetered(name, &spent)
		for game := start; game.State.KnownTo(start.State.Turn()).OnTurn(); {
			expect.NoError(t, game.Run(play.List(game.Ask(bot)), nil))
		}
		if spent < ai.EffortPerSecond/100 || spent > ai.EffortPerSecond {
			t.Errorf("%s's turn took an effort of %d", name, spent)
		}
	}
}

func TestOnlyCostlyCardsGetFewerGamesForTheirOdds(t *testing.T) {
	t.Parallel()
	costly, err := balance.FirstPlayersOdds(t.Context(), weeds(t))
	expect.NoError(t, err)
	expect.Equal(t, "costly cards having under ten games", costly.Games < 10, true)
	setup, _ := tactics.NewSetup(tactics.Builtin(), "nightfall", "nightfall")
	ordinary, err := balance.FirstPlayersOdds(t.Context(), setup)
	expect.NoError(t, err)
	expect.Equal(t, "the games of the costliest built-in deck", ordinary.Games, 200)
}

func TestAMatchThatPassesItsLimitOfWorkEndsAndSaysWhy(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		options := play.Options{Decks: [2]string{"weeds", "weeds"}, Opponent: play.Human}
		s := n.open(n.Create(match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Options: options}, weeds(t).Cards, 1))
		for !stateOf(s).Over() {
			expect.NoError(t, act(t, s, int(stateOf(s).Turn()), costliest(stateOf(s)).String()))
			expect.Equal(t, "the events kept being few", len(s.latest.Load().events) <= 1002, true)
		}
		end := s.latest.Load()
		expect.Equal(t, "the remark", strings.Contains(end.past.RemarkOn(end.seq()), "30 million effects"), true)
	})
}

func TestABotStopsWaitingToThinkWhenItsOpponentConcedes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		n.fillBotSlots("hard")
		s := n.start(1, play.Options{Opponent: "hard"})
		expect.NoError(t, act(t, s, 1, "end"))
		expect.NoError(t, act(t, s, 1, "concede"))
		synctest.Wait()
		expect.NoError(t, s.match.Do(func() error {
			expect.Equal(t, "still waiting", s.stopThinking != nil, false)
			return nil
		}))
	})
}
