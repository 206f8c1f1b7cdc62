package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gamehall/internal/hall/store"
	"gamehall/internal/match"
	"gamehall/pacman"
	"gamehall/tactics"
)

// The files in testdata stand for what users have stored. Never remake one: if
// a test of them fails, the change needs a new rules or format version.
var goldens = []string{"tactics-2021", "tactics-2024", "pacman-hall", "pacman-tunnels"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func golden(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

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

func play(ctx context.Context, text string) (Tape, error) {
	f, err := Parse("f", []byte(text))
	if err != nil {
		return nil, err
	}
	return f.Play(ctx)
}

func TestOldReplaysStillEndTheSameHoweverTheyWereSaved(t *testing.T) {
	for _, name := range goldens {
		var value any
		_ = json.Unmarshal([]byte(golden(name+".json")), &value)
		reformatted := "\ufeff" + strings.ReplaceAll(string(must(json.MarshalIndent(value, "", "\t"))), "\n", "\r\n")
		for _, text := range []string{golden(name + ".json"), reformatted} {
			tape, err := play(t.Context(), text)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if !keeps(tape.Final(), golden(name+".final")) {
				t.Errorf("%s ends with %+v", name, tape.Final())
			}
		}
	}
}

func TestAnOldDatabaseOpensWhole(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, store.FileName), []byte(golden("format-1.db")), 0o600); err != nil {
		t.Fatal(err)
	}
	st := must(store.OpenSQLite(t.Context(), folder))
	defer st.Close()
	hall := match.NewHall(match.Options{Store: st, Log: slog.New(slog.DiscardHandler), MaxLive: 10, MaxRunning: 10})
	defer hall.Close()
	for line := range strings.Lines(golden("format-1.views")) {
		var want struct{ ID string }
		_ = json.Unmarshal([]byte(line), &want)
		m, _, err := hall.Open(t.Context(), want.ID)
		if err != nil {
			t.Fatal(err)
		}
		if !keeps(m.Snapshot(0), line) {
			t.Errorf("got %+v, want %s", m.Snapshot(0), line)
		}
	}
}

func TestSeekingGivesTheSameAsPlayingThrough(t *testing.T) {
	maze := must(play(t.Context(), golden("pacman-tunnels.json"))).(*PacMan)
	for s := maze.At(0); s.FrameNumber() < maze.Length(); {
		if maze.playTo(&s, s.FrameNumber()+1); s != maze.At(s.FrameNumber()) {
			t.Fatalf("frame %d differs", s.FrameNumber())
		}
	}
	cards := must(play(t.Context(), golden("tactics-2024.json"))).(*Tactics)
	s, _ := cards.After(0)
	for i, m := range cards.moves {
		events := must(s.Record(m.seat, m.action))
		if sought, last := cards.After(i + 1); *sought != *s || len(last) != len(events) {
			t.Fatalf("action %d differs", i+1)
		}
	}
}

func TestAFaultyReplaySaysWhy(t *testing.T) {
	for _, c := range []struct{ name, from, to, want string }{
		{"tactics-2021", `{`, `[`, "f:1:10: not a replay, as it is not valid JSON"},
		{"tactics-2021", `gamehall-replay`, `other`, `f:1:1: not a replay, as it lacks "format"`},
		{"tactics-2021", `"version":1`, `"version":2`, "a newer gamehall wrote it"},
		{"tactics-2021", `"rules":1`, `"rules":2`, "under rules version 2"},
		{"tactics-2021", `"rules":1`, `"rules":"one"`, "rules cannot be this string"},
		{"tactics-2021", `"seed"`, `"lost"`, "a replay needs a version, a seed"},
		{"tactics-2021", `"round":`, `"round":9`, "but its inputs give"},
		{"tactics-2021", `"inputs":[`, `"inputs":["2:end",`, `input 1 ("2:end"): It is not your turn.`},
		{"tactics-2021", `"inputs":[`, `"inputs":[],"lost":[`, "its inputs stop before the game has ended"},
		{"pacman-hall", `"score":`, `"score":9`, "but its inputs give"},
		{"pacman-hall", `"inputs":[`, `"inputs":["9999:up",`, "its frame is out of order"},
		{"pacman-hall", `"numLives":3`, `"numLives":0`, "numLives must be"},
	} {
		if _, err := play(t.Context(), strings.Replace(golden(c.name+".json"), c.from, c.to, 1)); !strings.Contains(fmt.Sprint(err), c.want) {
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
		tape, err := play(ctx, text)
		if err != nil {
			return
		}
		view, _ := tape.Final().(tactics.View)
		frame, _ := tape.Final().(pacman.Frame)
		if view.Status != "over" && !frame.Phase.Ended() {
			t.Errorf("accepted a game that ends with %+v", tape.Final())
		}
	})
}
