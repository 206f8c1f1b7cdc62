package coach

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

type scene = boardtest.Scene

func actions(t *testing.T, list string) (parsed []tactics.Action) {
	for text := range strings.SplitSeq(list, ";") {
		action, err := tactics.ParseAction(text)
		expect.NoError(t, err)
		parsed = append(parsed, action)
	}
	return parsed
}

// replayOf plays some actions from a position. If the game is not over by then, player 2 concedes.
func replayOf(t *testing.T, start *tactics.State, seed uint64, line []tactics.Action) *play.Replay {
	t.Helper()
	options := play.Options{Position: start.Position()}
	game, err := play.Start(tactics.RulesVersion, start.Cards(), options, chance.Number(seed))
	expect.NoError(t, err)
	var moves []play.Move
	for _, action := range append(slices.Clone(line), tactics.Action{Verb: tactics.Concede}) {
		if !game.State.Over() {
			moves = append(moves, play.Move{Seat: game.State.Turn(), Action: action})
			expect.NoError(t, game.Run(play.List(moves[len(moves)-1]), nil))
		}
	}
	header := record.Header{Game: play.Name, Rules: tactics.RulesVersion, Seed: game.Seed}
	file := halltest.File(t, header, start.Cards(), options, game.Records(moves...))
	replay, err := play.NewReplay(t.Context(), file)
	expect.NoError(t, err)
	return replay
}

func firstRow(t *testing.T, replay *play.Replay) Row {
	rows, err := Review(t.Context(), replay)
	expect.NoError(t, err)
	return rows[0]
}

func TestEveryLessonIsLegalAndCanBeWonByFollowingIt(t *testing.T) {
	expect.Equal(t, "the number of lessons", len(Lessons()), 5)
	for _, lesson := range Lessons() {
		for seed := range uint64(5) {
			game, err := play.Start(tactics.RulesVersion, tactics.Builtin(), play.Options{Position: lesson.Position}, chance.Number(seed))
			expect.NoError(t, err)
			for !game.State.Over() {
				action, isScripted := lesson.Scripted(game.Seq)
				if !isScripted {
					action = game.Ask(newBot([]string{"normal", "easy"}[game.State.Turn().Index()], nil, 0)).Action
				}
				expect.Equal(t, fmt.Sprint(lesson.ID, " allowing ", action), game.Try(action), true)
			}
			expect.Equal(t, "the winner of "+lesson.ID, game.State.Winner(), tactics.Player1)
		}
	}
}

func TestAPuzzleIsWonByItsSolutionWhateverTheDiceButNotByEasy(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	sum := sha256.New()
	for number := range uint64(8) {
		puzzle, err := MinePuzzle(t.Context(), number)
		expect.NoError(t, err)
		again, _ := MinePuzzle(t.Context(), number)
		position := puzzle.State.Position()
		expect.Equal(t, "the puzzle mined again", string(again.State.Position()), string(position))
		seen[string(position)] = true
		sum.Write(position)
		for seed := range uint64(20) {
			game, err := play.Start(tactics.RulesVersion, tactics.Builtin(), play.Options{Position: position}, chance.Number(1000+seed))
			expect.NoError(t, err)
			byEasy := game
			finishTurn(&byEasy, newBot("easy", nil, 0))
			for _, action := range puzzle.Solution {
				game.Try(action)
			}
			expect.Equal(t, "the winners by the solution and by easy", fmt.Sprint(game.State.Winner(), byEasy.State.Winner()), "1 0")
		}
	}
	expect.Equal(t, "the number of different puzzles", len(seen), 8)
	// People have shared links to these. Never remake the sum.
	expect.Equal(t, "the sum of their positions", fmt.Sprintf("%x", sum.Sum(nil)), "bba97061473dc7e1d8f85f0e81b2ecb8b9f8a1b52ebac337d5cccdb0bdd1837d")
}

func TestAMissedWinIsCaughtAndItsBetterTurnWins(t *testing.T) {
	t.Parallel()
	for number := range uint64(6) {
		puzzle, err := MinePuzzle(t.Context(), number)
		expect.NoError(t, err)
		missed := replayOf(t, &puzzle.State, 1, actions(t, "end"))
		row := firstRow(t, missed)
		if !row.MissedWin || row.Verdict == "" || row.Before != 1 {
			t.Errorf("puzzle %d, passed over, gets %+v", number, row)
		}
		taken := firstRow(t, replayOf(t, &puzzle.State, 2, row.Better))
		expect.Equal(t, "the better turn's chance and verdict", fmt.Sprint(taken.After, taken.Verdict), "1")
	}
}

func TestAPuzzlesTurnThatDoesNotWinLeavesNoChance(t *testing.T) {
	for want, theirs := range map[string]string{"1 0 blunder": "avatar@d3:2/1", "0 0 ": "avatar@i5:2/1"} {
		replay := replayOf(t, scene{Mine: "serpenti@c3 serpenti@c2", Theirs: theirs}.State(t), 1, actions(t, "end"))
		replay.Options.WinThisTurn = true
		row := firstRow(t, replay)
		expect.Equal(t, "the chances and the verdict", fmt.Sprint(row.Before, row.After, " ", row.Verdict), want)
	}
}

// Player 1 must shoot the archer, or be shot.
var underFire = scene{
	Mine: "avatar@a1:2/2 serpenti@e3", Theirs: "avatar@i5:2/16 pyromancer@i1", Hand: "blaze-hound truestrike",
	Deck: "hailstone-golem bad-omen serpenti comodo-charger fire-spitter", TheirHand: "comodo-charger", TheirDeck: "bad-omen planar-scout bad-omen azure-herald bad-omen",
}

func TestABlunderComesWithATurnThatIsNotMarkedDown(t *testing.T) {
	start := underFire.State(t)
	row := firstRow(t, replayOf(t, start, 1, actions(t, "end")))
	if row.Verdict != Blunder || row.MissedWin || row.After > 0.05 {
		t.Fatalf("standing still gets %+v", row)
	}
	better := firstRow(t, replayOf(t, start, 1, row.Better))
	expect.Equal(t, "the verdict on the better turn", better.Verdict, "")
	expect.Equal(t, "the chance before it", better.Before > 0.5, true)
}

func TestAReviewKnowsOnlyWhatThePlayerKnew(t *testing.T) {
	other := underFire
	other.Deck = "bad-omen fire-spitter comodo-charger serpenti hailstone-golem"
	other.TheirHand = "bad-omen"
	other.TheirDeck = "azure-herald comodo-charger bad-omen bad-omen planar-scout"
	for _, turn := range []string{"end", "play 2 i1; move e3 g3; end"} {
		first := firstRow(t, replayOf(t, underFire.State(t), 1, actions(t, turn)))
		second := firstRow(t, replayOf(t, other.State(t), 2, actions(t, turn)))
		first.Better, second.Better = nil, nil // past a draw, it uses the card that really came
		if !reflect.DeepEqual(first, second) {
			t.Errorf("%s gets %+v, but with other hidden cards %+v", turn, first, second)
		}
	}
	// Blaze Hound draws the best card of the deck in one game, and the worst in the other.
	for _, s := range []scene{underFire, other} {
		row := firstRow(t, replayOf(t, s.State(t), 1, actions(t, "play 2 i1; play 1 f3; move e3 g3; end")))
		expect.Equal(t, "the verdict after a draw", row.Verdict, "")
	}
}

func TestCostlyCardsKeepToTheReviewsBudget(t *testing.T) {
	start := scene{Cards: boardtest.Cards(t, boardtest.CostlyCards), Mine: "weed@c3", Theirs: "weed@d3", Hand: "weed weed", TheirHand: "weed"}.State(t)
	replay := replayOf(t, start, 1, actions(t, "end"))
	r := newReview(replay, replay.Turns(), 0)
	var row Row
	r.judge(&row)
	if !row.Unjudged || r.spent > r.limit+ai.EffortPerSecond/10 {
		t.Errorf("it spent %d of %d on %+v", r.spent, r.limit, row)
	}
}
