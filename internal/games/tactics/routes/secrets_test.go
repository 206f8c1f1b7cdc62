package routes

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

// withoutDeckLists removes what names every card of both decks alike, and so tells nothing.
func withoutDeckLists(t *testing.T, message string) string {
	var value any
	expect.NoError(t, json.Unmarshal([]byte(message), &value))
	var prune func(any)
	prune = func(v any) {
		switch v := v.(type) {
		case map[string]any:
			if v["messagetype"] == "resetBoard" {
				delete(v, "cards")
			}
			delete(v, "deckList")
			for _, child := range v {
				prune(child)
			}
		case []any:
			for _, child := range v {
				prune(child)
			}
		}
	}
	prune(value)
	pruned, _ := json.Marshal(value)
	return string(pruned)
}

func TestNothingSentToASeatHoldsAnothersSecrets(t *testing.T) {
	t.Parallel()
	// Every card is unique, so any mention of one can be judged.
	var cards []string
	var decks [2][]string
	for i := range 32 {
		name := fmt.Sprintf("secret%02d", i)
		decks[i%2] = append(decks[i%2], `"`+name+`"`)
		cards = append(cards, fmt.Sprintf(`{"name":%q,"cost":%d,"attack":1,"health":2,"abilities":[
			{"trigger":"opening-gambit","effects":[{"effect":"draw","target":"enemy-avatar"}]}]}`, name, i%10))
	}
	set := boardtest.Cards(t, fmt.Sprintf(`{"cards":[%s],"decks":[{"name":"a","cards":[%s]},{"name":"b","cards":[%s]}]}`,
		strings.Join(cards, ","), strings.Join(decks[0], ","), strings.Join(decks[1], ",")))
	s := halltest.NewSite(t, mountWith(Options{Cards: set}))
	host := s.Create(`{"game":"tactics","opponent":"human","deck":"a","opponentDeck":"b"}`)
	seats := []halltest.Seat{host.With(""), host, host.With(host.Post("join", `{"invite":"`+host.Invite+`"}`).At("token"))}
	stored, err := s.Server.Hall.Store.Load(t.Context(), host.ID)
	expect.NoError(t, err)

	secret, dice := regexp.MustCompile(`secret\d\d`), chance.Number(1).Dice()
	wires, mentions := make([]*halltest.Client, len(seats)), 0
	for seq := 0; ; seq++ {
		var now struct{ View tactics.View }
		views := make([]tactics.View, len(seats))
		for i, viewer := range seats {
			now.View = tactics.View{}
			expect.NoError(t, json.Unmarshal([]byte(viewer.Read("").Body), &now))
			views[i] = now.View
		}
		if now.View.Status == "over" {
			break
		}
		for i, viewer := range seats {
			sent := []halltest.Reply{viewer.Read(""), viewer.Act(seq, "attack a1 a1"), s.Call("GET /api/matches?ids="+host.ID, ""), s.Call("GET /api/matches/"+host.ID+"/replay", "")}
			if wires[i] != nil {
				sent = append(sent, wires[i].Next())
			}
			if seq%10 == 0 { // as after a reload
				wires[i] = viewer.Connect("/gamews")
				ready, board := wires[i].Greet(queued)
				sent = append(sent, ready, board)
			}
			known := fmt.Sprint(now.View.Players[0].Played, now.View.Players[1].Played)
			for _, r := range sent {
				for _, name := range secret.FindAllString(withoutDeckLists(t, r.Body), -1) {
					// A player also sees the card that their own full hand burns.
					mine := i > 0 && (strings.Contains(fmt.Sprint(views[i].Players[i-1].Hand), name) || strings.Contains(r.Body, "Your hand is full: "+name))
					mentions++
					if !mine && !strings.Contains(known, name) {
						t.Fatalf("at seq %d, seat %d was sent %s in %s", seq, i, name, r.Body)
					}
				}
				if strings.Contains(r.Body, stored.Seed.String()) || strings.Contains(r.Body, seats[1].Token) || strings.Contains(r.Body, seats[2].Token) {
					t.Fatalf("seat %d was sent the seed or a token in %s", i, r.Body)
				}
			}
		}
		legal := views[now.View.Turn].Legal
		expect.Equal(t, "the action", seats[now.View.Turn].Act(seq, legal[dice.Roll(len(legal))].String()).Outcome(), "200")
	}
	expect.Equal(t, "cards having been mentioned at all", mentions > 100, true)
	expect.Equal(t, "the seed in the replay", s.Call("GET /api/matches/"+host.ID+"/replay", "").At("seed"), stored.Seed.String())
}
