package play

import (
	"fmt"
	"os"
	"testing"

	"gamehall/internal/hall/halltest"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

func goldenReplay(t *testing.T) *Replay {
	data, err := os.ReadFile("../../testdata/tactics-2024.json")
	halltest.Must(t, err)
	file, err := record.ParseFile("f", data)
	halltest.Must(t, err)
	replay, err := NewReplay(t.Context(), file)
	halltest.Must(t, err)
	return replay
}

func TestSeekingGivesTheSameAsPlayingThrough(t *testing.T) {
	replay := goldenReplay(t)
	game := replay.checkpoints[0]
	halltest.Must(t, game.Run(List(replay.past.Moves...), func(_ Move, events []tactics.Event) {
		if sought, last := replay.After(game.Seq); *sought != game.State || len(last) != len(events) {
			t.Fatalf("action %d differs", game.Seq)
		}
	}))
	halltest.Equal(t, "the moves played", game.Seq, replay.Length())
}

func TestARefusedMoveStopsTheLoopAndChangesNothing(t *testing.T) {
	game := goldenReplay(t).checkpoints[0]
	end := Move{tactics.Player1, tactics.Action{Verb: tactics.End}}
	want := game
	_, err := want.Take(end)
	halltest.Must(t, err)
	halltest.Equal(t, "the error", fmt.Sprint(game.Run(List(end, end, end), nil)), "It is not your turn.")
	halltest.Equal(t, "being as after one move", game == want, true)
}
