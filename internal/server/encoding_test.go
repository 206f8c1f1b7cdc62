package server

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/pacman/mazetest"
	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/games/tactics/protocol"
	presenter "gamehall/internal/games/tactics/view"
	"gamehall/internal/match"
	"gamehall/internal/scribe"
	"gamehall/internal/wire"
	"gamehall/pacman"
	"gamehall/tactics"
)

// batchesOf plays a game at random, and returns all that seat 1 would be sent.
func batchesOf(t testing.TB, seed uint64) (batches []*protocol.Batch) {
	decks := tactics.Builtin().Decks()
	setup, err := tactics.NewSetup(tactics.Builtin(), decks[seed%4].ID, decks[seed/4%4].ID)
	if err != nil {
		t.Fatal(err)
	}
	s, dice := tactics.Start(setup, chance.Number(seed)), chance.Number(seed).Dice()
	table := presenter.New(presenter.OwnArt{}, s.KnownTo(1))
	for commands := table.Draw(); ; {
		batches = append(batches, &protocol.Batch{Head: protocol.Head{Type: "batch"}, Commands: commands, View: new(s.KnownTo(1).View())})
		if s.Over() {
			return batches
		}
		legal := s.KnownTo(s.Turn()).Legal(nil)
		events, err := s.Record(s.Turn(), legal[dice.Roll(len(legal))])
		if err != nil {
			t.Fatal(err)
		}
		commands = table.Show(tactics.SeenBy(1, events), s.KnownTo(1))
	}
}

func agree(t *testing.T, message wire.Message) string {
	t.Helper()
	var got scribe.Scribe
	message.Write(&got)
	if want, _ := json.Marshal(message); got.Err != nil || string(got.Bytes) != string(want) {
		t.Fatalf("got %s, %v\nwant %s", got.Bytes, got.Err, want)
	}
	return string(got.Bytes)
}

func TestABatchIsWrittenAsTheStandardLibraryWould(t *testing.T) {
	for seed := range uint64(16) {
		for _, batch := range batchesOf(t, seed) {
			batch.Commands = append(batch.Commands, protocol.SetMatch{Names: [2]string{`"<é>`, "Bo"}, Waiting: true, TurnSeconds: 30, MillisLeft: 7})
			agree(t, batch)
		}
	}
}

func TestAFrameIsWrittenAsTheStandardLibraryWould(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(2, mazetest.Level{PacMan: 2.5}, mazetest.Level{PacMan: 3}), mazetest.Map("#..p#"))
	var hud screen.HUD
	game := pacman.NewGame(setup, chance.Number(1))
	game.Attach(&hud)
	var display display
	display.start(newSceneries(), &match.PacManMoment{State: game.State(), HUD: hud})
	var all string
	for ended := false; !ended; {
		game.Step()
		frame := display.change(&match.PacManMoment{State: game.State(), HUD: hud, Status: match.Status{Paused: len(all) == 0}})
		all += agree(t, frame)
		ended = frame.Over
	}
	for field := range reflect.TypeFor[frameMessage]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		equal(t, "having tried "+name, strings.Contains(all, `"`+name+`":`), true)
	}
}

func BenchmarkEncodingABatch(b *testing.B) {
	batches := batchesOf(b, 4)
	b.Run("scribe", func(b *testing.B) {
		var to scribe.Scribe
		for i := 0; b.Loop(); i++ {
			to = scribe.Scribe{Bytes: to.Bytes[:0]}
			batches[i%len(batches)].Write(&to)
		}
	})
	b.Run("standard", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = json.Marshal(batches[i%len(batches)])
		}
	})
}
