package play

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
)

func goldenReplay(t *testing.T) *Replay {
	data, err := os.ReadFile("../../testdata/pacman-tunnels.json")
	expect.NoError(t, err)
	file, err := record.ParseFile("f", data)
	expect.NoError(t, err)
	replay, err := NewReplay(t.Context(), file)
	expect.NoError(t, err)
	return replay
}

func TestSeekingGivesTheSameAsPlayingThrough(t *testing.T) {
	replay := goldenReplay(t)
	state, keys := replay.At(0), replay.keys
	for frame := 1; frame <= replay.Length(); frame++ {
		keys = Run(&state, keys, Until{Frame: frame}).Unused
		if state != replay.At(frame) {
			t.Fatalf("frame %d differs", frame)
		}
	}
}

func TestALogThatCannotHaveHappenedIsRefused(t *testing.T) {
	start := goldenReplay(t).At(0)
	key := func(frame int, name string) record.Record {
		return record.Record{Kind: record.Key, Frame: frame, Text: name}
	}
	progress := func(frame int) record.Record { return record.Record{Kind: record.Progress, Frame: frame} }
	for want, records := range map[string][]record.Record{
		"<nil>":                       {key(5, "up"), progress(5)},
		"out of order":                {progress(9), key(5, "up"), progress(20)},
		"record 0: its frame is out":  {key(7, "ghost 0 up"), progress(5)},
		"no ghost's number":           {key(5, "ghost 32 up"), progress(5)},
		"is not up, down":             {key(5, "jump"), progress(5)},
		"no record says that frame 5": {key(5, "up")},
		"but its inputs give":         {{Kind: record.Result, Frame: 3, Text: `{"score":9}`}},
		"unexpected kind":             {{Kind: record.Action}},
	} {
		if _, _, err := Follow(start, nil, records); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestOnlyAPersonsResultCompetes(t *testing.T) {
	replay := goldenReplay(t)
	end := replay.At(replay.Length())
	expect.Equal(t, "a person's score", *Options{}.Records(nil, &end)[0].Score, end.Score())
	expect.Equal(t, "a bot's score", Options{Bot: "autopilot"}.Records(nil, &end)[0].Score, nil)
}

// FuzzKey holds that whatever reads as a key is written so that it reads the same, and can be played.
func FuzzKey(f *testing.F) {
	for _, text := range []string{"up", "then left", "ghost 31 down", "ghost -1 up", "ghost"} {
		f.Add(text)
	}
	setup, _ := pacman.Sample(pacman.DefaultSample)
	f.Fuzz(func(t *testing.T, text string) {
		key, err := parseKey(pacman.ReadyFrames+1, text)
		if err != nil {
			return
		}
		again, err := parseKey(key.Frame, key.Text())
		expect.NoError(t, err)
		expect.Equal(t, "the key", again, key)
		state := pacman.Start(setup, chance.Number(1))
		expect.Equal(t, "the keys left", len(Run(&state, []Key{key}, Until{Frame: key.Frame}).Unused), 0)
	})
}
