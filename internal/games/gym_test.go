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
		"apply 1 left", "apply 2 move b3 d3", "step 2 2340", "step 1 -1", "redeal 2 5 2", "redeal 1 5 2", "restart 1 7", "clone 1 2",
		"drop 1", "rebuild 2 1 {}", "observe 2 2", "text 1 1", "view 2 3", "name 2 99", "ask 2 easy", "finish 1 random", "replay 2",
		"picture 2", "step-batch 0", `open 3 tactics 1 {"decks":["a"]}`, `open 3 pacman 1 {"maze":3}`, "",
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
		in := "- open 1 pacman 1 {}\n- open 2 tactics 1 {}\n7 " + request + "\n- status 1\n- status 2\n"
		var out strings.Builder
		err := gym.Serve(strings.NewReader(in), &out, openers)
		answer := out.String()
		isAnswer := strings.HasPrefix(answer, "7 ok ") || strings.HasPrefix(answer, `7 error "`)
		if err != nil || !isAnswer || strings.Count(answer, "\n") != 1 {
			t.Errorf("the answer is %.200q, %v", answer, err)
		}
	})
}
