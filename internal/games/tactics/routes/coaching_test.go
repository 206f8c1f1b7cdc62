package routes

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
)

// In this position player 2 is on turn, and can win with Truestrike.
const redToWin = `{"turn":2,"players":[{"hand":["serpenti"],"deck":["pyromancer"]},{"hand":["truestrike"],"deck":["bad-omen"]}],
	"units":[{"at":"a1","owner":1,"card":"avatar","health":2},{"at":"i5","owner":2,"card":"avatar"}]}`

func TestAMatchFromAPositionIsStoredReviewedAndTriedAgain(t *testing.T) {
	s := newSite(t)
	made := s.Call("POST /api/matches", `{"game":"tactics","name":"Ada","winThisTurn":true,"position":`+redToWin+`}`)
	expect.Equal(t, "the seat", made.At("seat"), "2")
	id := made.At("id")
	listed := s.Call("GET /api/matches?ids="+id, "")
	expect.Equal(t, "the names and the turn", listed.At("matches.0.names")+listed.At("matches.0.turn"), "[ Ada]2")
	expect.Equal(t, "listing a hidden card", strings.Contains(listed.Body, "serpenti"), false)

	ada := s.SeatIn(made)
	expect.Equal(t, "a hint", ada.Read("/hint").At("action"), "play 1 a1")
	expect.Equal(t, "a spectator's hint", ada.With("").Read("/hint").Outcome(), "401 no-token")
	expect.Equal(t, "an early review", ada.Read("/review").Outcome(), "409 unfinished")
	ada.Act(0, "end")
	expect.Equal(t, "the winner once the turn has gone", ada.Read("?after=1").At("view.winner"), "1")
	expect.Equal(t, "a late hint", ada.Read("/hint").Outcome(), "422 game-over")
	review := ada.Read("/review")
	expect.Equal(t, "the review", fmt.Sprint(review.At("count"), review.At("turns.0.missedWin"), review.At("turns.0.better")), "1true[play 1 a1]")
	expect.Equal(t, "a turn past the end", ada.Read("/review?turn=2").Outcome(), "400 bad-request")
	expect.Equal(t, "the missed wins", ada.Read("/missed-wins").At("turns"), "[map[round:1 seat:2 seq:0]]")

	viewer := s.Dial("/gamews?replay=" + id)
	viewer.Send(`{"messagetype":"initalize"}`)
	viewer.Send(`{"messagetype":"try","action":"play 1 a1"}`)
	viewer.Until("view.winner", "2")
	viewer.Send(`{"messagetype":"seek","seq":1}`)
	expect.Equal(t, "the way back to the game", viewer.Next().At("commands.0.messagetype"), "resetBoard")

	again := s.Create(`{"game":"tactics","replay":"` + id + `","seq":0}`)
	expect.Equal(t, "the winner of the second try", again.Act(0, "play 1 a1").At("view.winner"), "2")
}

func TestWhatCannotStartFromAPositionIsRefused(t *testing.T) {
	s := newSite(t)
	for fields, want := range map[string]string{
		`"position":{"units":[]}`:                   "player 1 has no avatar",
		`"opponent":"human","position":` + redToWin: "against the computer",
		`"lesson":"flying"`:                         `there is no lesson "flying"; the choices are moving`,
		`"puzzle":-1`:                               "puzzle",
		`"replay":"none"`:                           "no such match",
	} {
		if got := s.Call("POST /api/matches", `{"game":"tactics",`+fields+`}`).At("error.message"); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", fields, got)
		}
	}
	friends := s.Create(`{"game":"tactics","opponent":"human"}`)
	expect.Equal(t, "a hint against a person", friends.Read("/hint").Outcome(), "400 bad-request")
}

func TestALessonHoldsBothSidesToItsScript(t *testing.T) {
	pupil := newSite(t).Create(`{"game":"tactics","lesson":"moving"}`)
	expect.Equal(t, "another move", pupil.Act(0, "move b3 a3").Outcome(), "422 lesson")
	expect.Equal(t, "an illegal one", pupil.Act(0, "move b3 i1").Outcome(), "422 out-of-reach")
	pupil.Act(0, "move b3 d3")
	pupil.Act(1, "end")
	for seq := "2"; seq != "5"; {
		seq = pupil.Read("?after=" + seq).At("seq")
	}
	expect.Equal(t, "the winner", pupil.Act(5, "attack d3 e3").At("view.winner"), "1")
}
