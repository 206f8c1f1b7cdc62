package routes

import (
	"testing"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestAWholeCardGameOverHTTP(t *testing.T) {
	me := newSite(t).Create(unshuffled)
	now := me.Read("")
	expect.Equal(t, "my hand", now.At("view.players.0.hand"), "[comodo-charger pureblade-enforcer fire-spitter]")
	expect.Equal(t, "their hand", now.At("view.players.1.hand"), "<nil>")
	watched := me.With("").Read("")
	expect.Equal(t, "a spectator's hand and actions", watched.At("view.players.0.hand")+watched.At("view.legal"), "<nil>[]")
	for now.At("view.status") == "playing" {
		if now.At("view.turn") == "1" {
			now = me.Act(now.At("seq"), "end")
		} else {
			now = me.Read("?after=" + now.At("seq"))
		}
	}
	expect.Equal(t, "the result of doing nothing", now.At("view.winner")+" "+now.At("view.ending"), "2 avatar-died")
	expect.Equal(t, "acting afterwards", me.Act(now.At("seq"), "end").Outcome(), "422 game-over")
	expect.Equal(t, "waiting afterwards", me.Read("?after=9999").Outcome(), "200")
}

func TestTheSeedDecidesTheDeal(t *testing.T) {
	s := newSite(t)
	deal := func(body string) string { return s.Create(body).Read("").At("view") }
	expect.Equal(t, "the same seed's deal", deal(`{"game":"tactics","seed":0}`), deal(`{"game":"tactics","seed":0}`))
	expect.Equal(t, "another seed's being the same", deal(`{"game":"tactics","seed":0}`) == deal(`{"game":"tactics","seed":1}`), false)
}

func TestAnInviteSeatsOnePerson(t *testing.T) {
	host := newSite(t).Create(`{"game":"tactics","opponent":"human"}`)
	expect.Equal(t, "acting alone", host.Act(0, "end").Outcome(), "200")
	join := `{"invite":"` + host.Invite + `","name":"<b>Bo"}`
	guest := host.With(host.With("").Post("join", join).At("token"))
	expect.Equal(t, "a second guest", host.With("").Post("join", join).Outcome(), "403 wrong-invite")
	expect.Equal(t, "the host out of turn", host.Act(1, "end").Outcome(), "422 not-your-turn")
	expect.Equal(t, "the host's hand, to the guest", guest.Act(1, "end").At("view.players.0.hand"), "<nil>")
	expect.Equal(t, "the guest's name", host.Connect("/gamews").Next().At("names.1"), "<b>Bo")
}

func TestOneServerPlaysManySetsOfCards(t *testing.T) {
	s := newSite(t)
	set := boardtest.Cards(t, `{"cards":[{"name":"Avatar","attack":2,"health":7}],"decks":[{"name":"Lions","cards":["azurite-lion"],"copies":20}]}`)
	content, err := record.NewContent(set)
	expect.NoError(t, err)
	plan := match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Content: content, Options: play.Options{Opponent: "easy"}}
	earlier, err := s.Server.Hall.Create(t.Context(), plan)
	expect.NoError(t, err)

	hash := s.Call("GET /api/matches?ids="+earlier.ID, "").At("matches.0.cards")
	other, usual := s.Create(`{"game":"tactics","deck":"lions","cards":"`+hash+`"}`), s.Create(unshuffled)
	expect.Equal(t, "the avatars' health", other.Read("").At("view.players.0.health")+" "+usual.Read("").At("view.players.0.health"), "7 20")
	expect.Equal(t, "each set's seventh deck", s.Call("GET /api/cards?cards="+hash, "").At("decks.6.id")+s.Call("GET /api/cards", "").At("decks.6"), "lions<nil>")
	expect.Equal(t, "the odds in the other set", s.Call("GET /api/odds?deck=lions&cards="+hash, "").At("games"), "200")
	expect.Equal(t, "an unknown set", s.Call("POST /api/matches", `{"game":"tactics","cards":"none"}`).At("error.message"), `this server has no cards with the hash "none"`)
}
