package play

import (
	"fmt"
	"os"
	"testing"

	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func goldenReplay(t *testing.T) *Replay {
	data, err := os.ReadFile("../../testdata/tactics-2024.json")
	expect.NoError(t, err)
	file, err := record.ParseFile("f", data)
	expect.NoError(t, err)
	replay, err := NewReplay(t.Context(), file)
	expect.NoError(t, err)
	return replay
}

func TestSeekingGivesTheSameAsPlayingThrough(t *testing.T) {
	replay := goldenReplay(t)
	game := replay.checkpoints[0]
	expect.NoError(t, game.Run(List(replay.past.Moves...), func(_ Move, events []tactics.Event) {
		if sought, last := replay.After(game.Seq); *sought != game.State || len(last) != len(events) {
			t.Fatalf("action %d differs", game.Seq)
		}
	}))
	expect.Equal(t, "the moves played", game.Seq, replay.Length())
}

func TestARefusedMoveStopsTheLoopAndChangesNothing(t *testing.T) {
	game := goldenReplay(t).checkpoints[0]
	end := Move{Seat: tactics.Player1, Action: tactics.Action{Verb: tactics.End}}
	want := game
	_, err := want.Take(end)
	expect.NoError(t, err)
	expect.Equal(t, "the error", fmt.Sprint(game.Run(List(end, end, end), nil)), "It is not your turn.")
	expect.Equal(t, "being as after one move", game == want, true)
}
