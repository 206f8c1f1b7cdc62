package games

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	pacmanplay "gamehall/internal/games/pacman/play"
	tacticsplay "gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
	"gamehall/tactics"
)

// The files in testdata stand for what users have stored. Never remake one: if
// a test of them fails, the change needs a new rules or format version.
var goldens = []string{"tactics-2021", "tactics-2024", "pacman-hall", "pacman-tunnels"}

// keeps reports whether a value still has all of an old one's JSON. New fields may come.
func keeps(value any, old string) bool {
	var was, now any
	if json.Unmarshal([]byte(old), &was) != nil || json.Unmarshal(must(json.Marshal(value)), &now) != nil {
		return false
	}
	return within(was, now)
}

func within(was, now any) bool {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for key, value := range was {
			if !within(value, fields[key]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := now.([]any)
		return slices.EqualFunc(was, items, within)
	default:
		return was == now
	}
}

func replay(ctx context.Context, text string) (record.Replay, error) {
	file, err := record.ParseFile("f", []byte(text))
	if err != nil {
		return nil, err
	}
	if file.Game == pacmanplay.Name {
		return pacmanplay.NewReplay(ctx, file)
	}
	return tacticsplay.NewReplay(ctx, file)
}

func TestOldReplaysStillEndTheSameHoweverTheyWereSaved(t *testing.T) {
	for _, name := range goldens {
		var value any
		_ = json.Unmarshal([]byte(golden(name+".json")), &value)
		reformatted := "\ufeff" + strings.ReplaceAll(string(must(json.MarshalIndent(value, "", "\t"))), "\n", "\r\n")
		for _, text := range []string{golden(name + ".json"), reformatted} {
			played, err := replay(t.Context(), text)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if !keeps(played.Final(), golden(name+".final")) {
				t.Errorf("%s ends with %+v", name, played.Final())
			}
		}
	}
}

func TestAnOldDatabaseOpensWhole(t *testing.T) {
	folder := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, store.FileName), []byte(golden("format-1.db")), 0o600))
	old := must(store.OpenSQLite(t.Context(), folder))
	t.Cleanup(func() { expect.NoError(t, old.Close()) })
	s := newSite(t, func(o *server.Options) { o.Store = old })
	for line := range strings.Lines(golden("format-1.views")) {
		got := s.Call("GET /api/matches/"+halltest.Reply{Body: line}.At("id"), "").Body
		if !keeps(json.RawMessage(got), line) {
			t.Errorf("got %s, want %s", got, line)
		}
	}
}

func TestAFaultyReplaySaysWhy(t *testing.T) {
	for _, c := range []struct{ name, from, to, want string }{
		{"tactics-2021", `{`, `[`, "f:1:10: not a replay, as it is not valid JSON"},
		{"tactics-2021", `gamehall-replay`, `other`, `f:1:1: not a replay, as it lacks "format"`},
		{"tactics-2021", `"version":1`, `"version":2`, "a newer gamehall wrote it"},
		{"tactics-2021", `"rules":1`, `"rules":99`, "under rules version 99"},
		{"tactics-2021", `"rules":1`, `"rules":"one"`, "rules cannot be this string"},
		{"tactics-2021", `"seed"`, `"lost"`, "a replay needs a version, a seed"},
		{"tactics-2021", `"round":`, `"round":9`, "but its inputs give"},
		{"tactics-2021", `"inputs":[`, `"inputs":["2:end",`, `input 1 ("2:end"): It is not your turn.`},
		{"tactics-2021", `"inputs":[`, `"inputs":[],"lost":[`, "its inputs stop before the game has ended"},
		{"pacman-hall", `"score":`, `"score":9`, "but its inputs give"},
		{"pacman-hall", `"inputs":[`, `"inputs":["9999:up",`, "its frame is out of order"},
		{"pacman-hall", `"numLives":3`, `"numLives":0`, "numLives must be"},
	} {
		if _, err := replay(t.Context(), strings.Replace(golden(c.name+".json"), c.from, c.to, 1)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("with %s the error is %v", c.to, err)
		}
	}
}

// FuzzReplay holds that whatever is accepted has really ended.
func FuzzReplay(f *testing.F) {
	for _, name := range goldens {
		f.Add(golden(name + ".json"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		played, err := replay(ctx, text)
		if err != nil {
			return
		}
		view, _ := played.Final().(tactics.View)
		frame, _ := played.Final().(pacman.Frame)
		if view.Status != "over" && !frame.Phase.Ended() {
			t.Errorf("accepted a game that ends with %+v", played.Final())
		}
	})
}
