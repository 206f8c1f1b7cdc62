package routes

import (
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestAnUploadedCardFileServesOnlyTheMatchesThatNameIt(t *testing.T) {
	t.Parallel()
	const file = `{"cards":[{"name":"Imp","cost":0,"attack":1,"health":1,"art":"serpenti","image":"/etc/hostname","colour":"red"}],
		"decks":[{"name":"Imps","copies":9,"cards":["imp"]}]}`
	s := newSite(t)
	kept := s.Call("POST /api/cards", file)
	expect.Equal(t, "the status", kept.Status, 201)
	expect.Equal(t, "warning of the colour", strings.Contains(kept.At("warnings"), `"colour"`), true)
	expect.Equal(t, "the id on another server", newSite(t).Call("POST /api/cards", file).At("id"), kept.At("id"))
	listed := s.Call("GET /api/cards?cards="+kept.At("id"), "").Body
	expect.Equal(t, "the uses of Serpenti's drawing", strings.Count(listed, "cards/serpenti.svg"), 2)
	expect.Equal(t, "the hand", s.Create(`{"game":"tactics","deck":"imps","cards":"`+kept.At("id")+`"}`).Read("").At("view.players.0.hand"), "[imp imp imp]")
	expect.Equal(t, "the deck in another match", s.Call("POST /api/matches", `{"game":"tactics","deck":"imps"}`).Outcome(), "400 bad-request")
	expect.Equal(t, "a bad file", s.Call("POST /api/cards", `{"cards":[{}]}`).Outcome(), "400 bad-file")
	expect.Equal(t, "a large one", s.Call("POST /api/cards", strings.Repeat(" ", 1<<20+1)).Outcome(), "413 too-large")
}

func TestEachFriendBringsADeckAndNeitherChangesTheOthers(t *testing.T) {
	s := newSite(t)
	keep := func(health string) string {
		return s.Call("POST /api/cards", `{"cards":[{"name":"Wraithling","kind":"token","attack":1,"health":`+health+`}],
			"decks":[{"name":"Mine","copies":9,"cards":["gloom-chaser"]}]}`).At("id")
	}
	made := s.Call("POST /api/matches", `{"game":"tactics","opponent":"human","guestChooses":true,"deck":"mine","deckCards":"`+keep("5")+`"}`)
	host := s.SeatIn(made)
	guest := host.With(host.Post("join", `{"invite":"`+made.At("invite")+`"}`).At("token"))
	choice := `{"deck":"mine","deckCards":"` + keep("7") + `"}`
	expect.Equal(t, "the host choosing", host.Post("deck", choice).Outcome(), "400 bad-request")
	moved := guest.Post("deck", choice)
	expect.Equal(t, "asking again", guest.Post("deck", choice).Body, moved.Body)
	expect.Equal(t, "telling the host", host.Read("/rematch").At("replaces"), "true")

	first, second := s.SeatIn(host.Post("rematch", "{}")), s.SeatIn(moved)
	expect.Equal(t, "the host's Wraithling", first.Act(0, "play 1 c2").At("view.units.3.health"), "5")
	first.Act(1, "end")
	expect.Equal(t, "the guest's", second.Act(2, "play 1 g2").At("view.units.5.health"), "7")
	expect.Equal(t, "choosing twice", second.Post("deck", choice).Outcome(), "400 bad-request")
}

func TestAListingNamesTheDecksThatAreNotBuiltIn(t *testing.T) {
	s := newSite(t)
	namesIn := func(seat halltest.Seat) string {
		return s.Call("GET /api/matches?ids="+seat.ID, "").At("matches.0.options.deckNames")
	}
	cards := s.Call("POST /api/cards", `{"decks":[{"name":"Bobs","copies":9,"cards":["gloom-chaser"]}]}`).At("id")
	choice := `"deck":"bobs","deckCards":"` + cards + `"`
	expect.Equal(t, "a host's deck", namesIn(s.Create(`{"game":"tactics",`+choice+`}`)), "[Bobs ]")
	_, guest := hostAndGuest(s)
	guest = s.SeatIn(guest.Post("deck", "{"+choice+"}"))
	expect.Equal(t, "a guest's deck", namesIn(guest), "[ Bobs]")
	guest.Act(0, "concede")
	expect.Equal(t, "the rematch, in which the guest goes first", namesIn(s.SeatIn(guest.Post("rematch", ""))), "[Bobs ]")
}
