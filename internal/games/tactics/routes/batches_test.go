package routes

import (
	"encoding/json"
	"strings"
	"testing"

	"gamehall/backend/protocol"
	"gamehall/chance"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

// batchesOf plays a game at random, and returns all that seat 1 would be sent.
func batchesOf(t testing.TB, seed uint64) (batches []*protocol.Batch) {
	decks := tactics.Builtin().Decks()
	setup, err := tactics.NewSetup(tactics.Builtin(), decks[seed%4].ID, decks[seed/4%4].ID)
	expect.NoError(t, err)
	s, dice := tactics.Start(setup, chance.Number(seed)), chance.Number(seed).Dice()
	table := view.New(view.NewOwnArt(""), s.KnownTo(1))
	names := protocol.SetMatch{Names: [2]string{`"<é>` + "\u2028", "Bo"}, Waiting: true, TurnSeconds: 30, MillisLeft: 7}
	for commands := append(table.Draw(), names); ; {
		batches = append(batches, &protocol.Batch{Head: protocol.Head{Type: "batch"}, Commands: commands, View: new(s.KnownTo(1).View())})
		if s.Over() {
			return batches
		}
		legal := s.Legal(nil)
		events, err := s.Record(s.Turn(), legal[dice.Roll(len(legal))])
		expect.NoError(t, err)
		commands = table.Show(tactics.SeenBy(1, events), s.KnownTo(1))
	}
}

func TestABatchIsWrittenAsTheStandardLibraryWould(t *testing.T) {
	t.Parallel()
	for seed := range uint64(16) {
		for _, batch := range batchesOf(t, seed) {
			halltest.EncodeBothWays(t, batch)
			halltest.EncodeBothWays(t, batch.Lean())
		}
	}
}

func TestALeanBatchIsPartOfTheFullOneAndFarSmaller(t *testing.T) {
	var fullSize, leanSize int
	for seed := range uint64(4) {
		for _, batch := range batchesOf(t, 5*seed) {
			var full, lean struct {
				Commands []any
				View     any
			}
			fullText, leanText := halltest.EncodeBothWays(t, batch), halltest.EncodeBothWays(t, batch.Lean())
			expect.NoError(t, json.Unmarshal([]byte(fullText), &full))
			expect.NoError(t, json.Unmarshal([]byte(leanText), &lean))
			expect.Equal(t, "the number of commands", len(lean.Commands), len(full.Commands))
			expect.Equal(t, "its view being part of the full one", abridges(lean.View, full.View), true)
			for i := range lean.Commands {
				if !abridges(lean.Commands[i], full.Commands[i]) {
					t.Fatalf("%v is not part of %v", lean.Commands[i], full.Commands[i])
				}
			}
			fullSize += len(fullText)
			leanSize += len(leanText)
		}
	}
	if leanSize*4 > fullSize {
		t.Errorf("lean batches take %d bytes, and full ones %d", leanSize, fullSize)
	}
}

func TestOnlyAClientThatAsksGetsLeanBatches(t *testing.T) {
	s := newSite(t)
	me := s.Create(unshuffled)
	me.Act(0, "concede")
	for _, path := range []string{"/gamews?match=" + me.ID, "/gamews?replay=" + me.ID} {
		for start, full := range map[string]bool{queued: true, `{"messagetype":"initalize","queued":true,"lean":true}`: false} {
			_, board := s.Dial(path).Greet(start)
			expect.Equal(t, start+" getting tables", strings.Contains(board.Body, "frameStartEndIndices"), full)
			expect.Equal(t, start+" getting the view's units", board.At("view.units") != "<nil>", full)
		}
	}
}

func BenchmarkEncodingABatch(b *testing.B) {
	batches := batchesOf(b, 4)
	for name, encode := range halltest.Encoders {
		b.Run(name+"/full", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				encode(batches[i%len(batches)])
			}
		})
		b.Run(name+"/lean", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				encode(batches[i%len(batches)].Lean())
			}
		})
	}
}
