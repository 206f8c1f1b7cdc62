package routes

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// logAfter returns a page's log once it has shown a batch.
func logAfter(t *testing.T, log string, batch halltest.Reply) string {
	var sent struct {
		Commands []struct {
			Messagetype, Text string
			Lines             []struct{ Text string }
		}
	}
	expect.NoError(t, json.Unmarshal([]byte(batch.Body), &sent))
	for _, command := range sent.Commands {
		switch command.Messagetype {
		case "logLine":
			log += command.Text + "\n"
		case "setLog":
			log = ""
			for _, line := range command.Lines {
				log += line.Text + "\n"
			}
		}
	}
	return log
}

func TestTheLogIsWholeOnceAndNamesTheRightPeople(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ada := s.Create(`{"game":"tactics","opponent":"human","name":"Ada","turnSeconds":1}`)
	ada.Act(0, "move b3 c3")
	watching := ada.With("").Connect("/gamews")
	_, board := watching.Greet(likeOurPage)
	live := logAfter(t, "", board)
	guest := ada.With(ada.Post("join", fmt.Sprintf(`{"invite":%q}`, ada.Invite)).At("token"))
	ada.Read("?after=1") // the timer ends her turn
	ada.Act(0, "concede")
	for !strings.Contains(live, "conceded") {
		live = logAfter(t, live, watching.Next())
	}
	const want = `^Ada's Avatar moves from b3 to c3.\nTime ran out, so the turn ended.\nRound 1: Red's turn.\n(?s:.*)Ada conceded.\n$`
	expect.Equal(t, live+"being as wanted", regexp.MustCompile(want).MatchString(live), true)
	_, again := ada.With("").Connect("/gamews").Greet(likeOurPage)
	expect.Equal(t, "the log after connecting again", logAfter(t, live, again), live)
	_, guests := guest.Connect("/gamews").Greet(likeOurPage)
	expect.Equal(t, "the guest being you", strings.Contains(logAfter(t, "", guests), "Round 1: your turn."), true)

	uploaded := s.Call("POST /api/replays", ada.Read("/replay").Body).At("id")
	for _, query := range []string{ada.ID, ada.ID + "&seat=2", uploaded} {
		viewer := s.Dial("/gamews?replay=" + query)
		ready, _ := viewer.Greet(likeOurPage)
		viewer.Send(`{"messagetype":"seek","seq":%s}`, ready.At("length"))
		end := viewer.Next()
		expect.Equal(t, "a replay's log", logAfter(t, "", end), live)
		expect.Equal(t, "its result", strings.Contains(end.Body, `"title":"Red wins"`), true)
		viewer.Send(`{"messagetype":"seek","seq":1}`)
		expect.Equal(t, "its log after a step back", logAfter(t, live, viewer.Next()), "Ada's Avatar moves from b3 to c3.\n")
	}
}
