package games_test

import (
	"strings"
	"testing"

	"gamehall/internal/bots/gym"
	pacmanepisode "gamehall/internal/games/pacman/episode"
	tacticsepisode "gamehall/internal/games/tactics/episode"
)

func FuzzGymRequests(f *testing.F) {
	openers := map[string]gym.Opener{"pacman": pacmanepisode.Open, "tactics": tacticsepisode.Open}
	for _, request := range []string{
		"apply 1 left", "apply 2 move b3 d3", "step 2 2340", "step 1 -1", "redeal 2 5 2", "redeal 1 5 2", "start 1 7", "children 2", "complete 1 1 {}", "status 1\tchildren 1", "save-run 0 0", `check 0 tactics {"rules":{"version":9}}`, "clone 1 2",
		"drop 1", "rebuild 2 1 {}", "observe 2 2", "text 1 1", "view 2 3", "name 2 99", "ask 2 easy", "finish 1 random", "replay 2",
		"picture 2 1", "fixtures 1", "step-batch 0", `open 3 tactics {"decks":["a"]}`, `open 3 pacman {"maze":3}`, "",
	} {
		f.Add(request)
	}
	f.Fuzz(func(t *testing.T, request string) {
		lower := strings.ToLower(request)
		for _, word := range []string{"\n", "\\", "make-batch", "config", "cards", "position"} {
			if strings.Contains(lower, word) {
				t.Skip("it is not one line, or it may name a file")
			}
		}
		in := "6 open 1 pacman {}\topen 2 tactics {}\n7 " + request + "\n8 children 1\n9 children 2\n"
		var out strings.Builder
		err := gym.Serve(strings.NewReader(in), &out, openers)
		answer := strings.TrimPrefix(out.String(), "6 ok \n")
		isAnswer := strings.HasPrefix(answer, "7 ok ") || strings.HasPrefix(answer, `7 error "`)
		if err != nil || !isAnswer || strings.Count(answer, "\n") != 3 {
			t.Errorf("the answer is %.200q, %v", answer, err)
		}
	})
}
