package routes

import (
	"fmt"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

const (
	friendly    = `{"game":"tactics","opponent":"human","name":"Ada","deck":"nightfall","turnSeconds":600}`
	likeOurPage = `{"messagetype":"initalize","queued":true,"lean":true,"log":true,"presence":true}`
)

// twoFriends starts a match between Ada and Bob.
func twoFriends(s *halltest.Site) (ada, bob halltest.Seat) {
	ada = s.Create(friendly)
	return ada, ada.With(ada.With("").Post("join", fmt.Sprintf(`{"invite":%q,"name":"Bob"}`, ada.Invite)).At("token"))
}

func TestAnInviteSaysWhatItIsGoodForAndAJoinCanBeRepeated(t *testing.T) {
	s := newSite(t)
	host := s.Create(friendly)
	withKey := func(key string) string { return fmt.Sprintf(`{"invite":%q,"key":%q}`, host.Invite, key) }
	mine, anothers, visitor := withKey("0123456789abcdef"), withKey("fedcba9876543210"), host.With("")
	expect.Equal(t, "a new invite", visitor.Post("invite", mine).At("invite"), "open")
	expect.Equal(t, "a made-up one", visitor.Post("invite", `{"invite":"x"}`).At("invite"), "unknown")
	expect.Equal(t, "a key that could be guessed", visitor.Post("join", withKey("1234")).Outcome(), "400 bad-request")
	token := visitor.Post("join", mine).At("token")
	expect.Equal(t, "joining again", visitor.Post("join", mine).At("token"), token)
	expect.Equal(t, "the seat", host.With(token).Connect("/gamews").Next().At("seat"), "2")
	expect.Equal(t, "the states", visitor.Post("invite", mine).At("invite")+" "+visitor.Post("invite", anothers).At("invite"), "yours used")
	expect.Equal(t, "another guest", visitor.Post("join", anothers).Outcome(), "403 wrong-invite")

	host = s.Create(friendly)
	host.Act(0, "concede")
	expect.Equal(t, "an invite to a finished match", host.Post("invite", withKey("")).At("invite"), "finished")
	expect.Equal(t, "joining that", host.Post("join", withKey("")).Outcome(), "409 finished")
}

func TestBothFriendsAgreeARematchAndKeepTheirDecks(t *testing.T) {
	s := newSite(t)
	ada, bob := twoFriends(s)
	expect.Equal(t, "asking early", bob.Post("rematch", "").Outcome(), "400 bad-request")
	ada.Act(0, "concede")
	expect.Equal(t, "a spectator asking", ada.With("").Post("rematch", "").Outcome(), "401 no-token")
	expect.Equal(t, "an offer before anyone asks", ada.Read("/rematch").At("offered"), "false")
	offer := bob.Post("rematch", "")
	expect.Equal(t, "an offer afterwards", ada.Read("/rematch").At("offered"), "true")
	accepted := ada.Post("rematch", "")
	expect.Equal(t, "asking again", bob.Post("rematch", "").Body+ada.Post("rematch", "").Body, offer.Body+accepted.Body)
	for i, seated := range []halltest.Reply{offer, accepted} {
		ready, board := s.SeatIn(seated).Connect("/gamews").Greet(queued)
		got := fmt.Sprintln(ready.At("seat"), ready.At("names"), board.At("view.players.1.deckId"), board.At("commands.0.turnSeconds"))
		expect.Equal(t, "the rematch", got, fmt.Sprintln(i+1, "[Bob Ada] nightfall 600"))
	}
}

func TestAListingSaysWhoseTurnItIs(t *testing.T) {
	s := newSite(t)
	ada, bob := twoFriends(s)
	turn := func() string { return s.Call("GET /api/matches?ids="+ada.ID, "").At("matches.0.turn") }
	got := turn()
	for seq, step := range []struct {
		by     halltest.Seat
		action string
	}{{ada, "move b3 c3"}, {ada, "end"}, {bob, "move h3 g3"}, {bob, "end"}, {bob, "concede"}} {
		step.by.Act(seq, step.action)
		got += turn()
	}
	expect.Equal(t, "the turns", got, "11221<nil>")
}

func TestOnlyAClientThatAsksIsToldWhoIsHere(t *testing.T) {
	ada, bob := twoFriends(newSite(t))
	page, program := ada.Connect("/gamews"), ada.With("").Connect("/gamews")
	page.Greet(likeOurPage)
	program.Greet(queued)
	page.Until("here", "[true false]")
	friend := bob.Connect("/gamews")
	page.Until("here", "[true true]")
	expect.NoError(t, friend.Conn.CloseNow())
	page.Until("here", "[true false]")
	ada.Act(0, "end")
	expect.Equal(t, "the program's next message", program.Next().At("seq"), "1")
}
