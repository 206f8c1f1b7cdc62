package server

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/tactics/boardtest"
	"gamehall/tactics"
)

// withoutDeckLists removes what names every card of both decks alike, and so tells nothing.
func withoutDeckLists(t *testing.T, message string) string {
	var value any
	must(t, json.Unmarshal([]byte(message), &value))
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
	s := newSite(t, func(o *Options) { o.Cards = set })
	host := s.create(`{"game":"tactics","opponent":"human","deck":"a","opponentDeck":"b"}`)
	seats := []seat{host.with(""), host, host.with(host.post("join", `{"invite":"`+host.invite+`"}`).at("token"))}
	stored, err := s.server.store.Load(t.Context(), host.id)
	must(t, err)

	secret, dice := regexp.MustCompile(`secret\d\d`), chance.Number(1).Dice()
	wires, mentions := make([]*line, len(seats)), 0
	for seq := 0; ; seq++ {
		var now struct{ View tactics.View }
		views := make([]tactics.View, len(seats))
		for i, viewer := range seats {
			now.View = tactics.View{}
			must(t, json.Unmarshal([]byte(viewer.read("").body), &now))
			views[i] = now.View
		}
		if now.View.Status == "over" {
			break
		}
		for i, viewer := range seats {
			sent := []reply{viewer.read(""), viewer.act(seq, "attack a1 a1"), s.call("GET /api/matches?ids="+host.id, ""), s.call("GET /api/matches/"+host.id+"/replay", "")}
			if wires[i] != nil {
				sent = append(sent, wires[i].next())
			}
			if seq%10 == 0 { // as after a reload
				wires[i] = viewer.connect("/gamews")
				ready, board := wires[i].queued()
				sent = append(sent, ready, board)
			}
			known := fmt.Sprint(now.View.Players[0].Played, now.View.Players[1].Played)
			for _, r := range sent {
				for _, name := range secret.FindAllString(withoutDeckLists(t, r.body), -1) {
					// A player also sees the card that their own full hand burns.
					mine := i > 0 && (strings.Contains(fmt.Sprint(views[i].Players[i-1].Hand), name) || strings.Contains(r.body, "Your hand is full: "+name))
					if mentions++; !mine && !strings.Contains(known, name) {
						t.Fatalf("at seq %d, seat %d was sent %s in %s", seq, i, name, r.body)
					}
				}
				if strings.Contains(r.body, stored.Seed.String()) || strings.Contains(r.body, seats[1].token) || strings.Contains(r.body, seats[2].token) {
					t.Fatalf("seat %d was sent the seed or a token in %s", i, r.body)
				}
			}
		}
		legal := views[now.View.Turn].Legal
		equal(t, "the action", seats[now.View.Turn].act(seq, legal[dice.Roll(len(legal))].String()).outcome(), "200")
	}
	equal(t, "cards having been mentioned at all", mentions > 100, true)
	equal(t, "the seed in the replay", s.call("GET /api/matches/"+host.id+"/replay", "").at("seed"), stored.Seed.String())
}
