package host

import (
	"strings"
	"testing"

	"gamehall/internal/hall/halltest"
)

func TestAnUploadedCardFileServesOnlyTheMatchesThatNameIt(t *testing.T) {
	const file = `{"cards":[{"name":"Imp","cost":0,"attack":1,"health":1,"art":"serpenti","image":"/etc/hostname","colour":"red"}],
		"decks":[{"name":"Imps","copies":9,"cards":["imp"]}]}`
	s := newSite(t)
	kept := s.Call("POST /api/cards", file)
	halltest.Equal(t, "the status", kept.Status, 201)
	halltest.Equal(t, "warning of the colour", strings.Contains(kept.At("warnings"), `"colour"`), true)
	halltest.Equal(t, "the id on another server", newSite(t).Call("POST /api/cards", file).At("id"), kept.At("id"))
	listed := s.Call("GET /api/cards?cards="+kept.At("id"), "").Body
	halltest.Equal(t, "the uses of Serpenti's drawing", strings.Count(listed, "cards/serpenti.svg"), 2)
	halltest.Equal(t, "the hand", s.Create(`{"game":"tactics","deck":"imps","cards":"`+kept.At("id")+`"}`).Read("").At("view.players.0.hand"), "[imp imp imp]")
	halltest.Equal(t, "the deck in another match", s.Call("POST /api/matches", `{"game":"tactics","deck":"imps"}`).Outcome(), "400 bad-request")
	halltest.Equal(t, "a bad file", s.Call("POST /api/cards", `{"cards":[{}]}`).Outcome(), "400 bad-file")
	halltest.Equal(t, "a large one", s.Call("POST /api/cards", strings.Repeat(" ", 1<<20+1)).Outcome(), "413 too-large")
}
