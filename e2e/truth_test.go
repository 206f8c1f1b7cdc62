package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp"
)

func TestTheTableShowsTheViewAfterEveryActionOfWholeGames(t *testing.T) {
	t.Parallel()
	script, err := os.ReadFile("testdata/truth.js")
	expect.NoError(t, err)
	c, url := cardTable{newPage(t, 640, 360)}, serve(t)
	pairs := [][2]string{{"sunguard", "sandstorm"}, {"nightfall", "dawnwatch"}}
	met := map[string]bool{}
	// A match between people takes no seed, so it may take another game to meet everything.
	for game := 0; game < len(pairs) || !met["a stun"] || !met["an artifact"]; game++ {
		if game == 10 {
			t.Fatalf("ten games had only %v", met)
		}
		decks := pairs[min(game, 1)]
		host := call(t.Context(), url+"/api/matches", "", fmt.Sprintf(`{"game":"tactics","opponent":"human","deck":%q,"opponentDeck":%q}`, decks[0], decks[1]))
		guest := call(t.Context(), url+"/api/matches/"+host.ID+"/join", "", fmt.Sprintf(`{"invite":%q}`, host.Invite))
		c.sitWith(url, host)
		play := strings.TrimSuffix(strings.TrimSpace(string(script)), ";")
		found := eval[[]string](c.page, fmt.Sprintf("(%s)(%q, [%q, %q], %d)", play, host.ID, host.Token, guest.Token, game+1))
		if found[0] != "" {
			t.Fatal(found[0])
		}
		for _, thing := range found[1:] {
			met[thing] = true
		}
	}
	const log = `document.querySelector("#log").textContent`
	before := eval[string](c.page, log)
	c.do(chromedp.Reload())
	c.waitFor(fmt.Sprintf("%s == %q", log, before))
}

// sitWith opens a match that was made over HTTP, in its first seat.
func (c cardTable) sitWith(url string, made answer) {
	c.t.Helper()
	c.open(url + "/join")
	eval[bool](c.page, fmt.Sprintf(`sessionStorage.setItem("gamehall-seat-%s", %q); true`, made.ID, made.Token))
	c.open(url + "/game?match=" + made.ID)
	c.settle()
}

func TestArtifactsAndTokensCanBeReadAndACostlyEndOfTurnAsksFirst(t *testing.T) {
	t.Parallel()
	cards := writeFile(t, t.TempDir(), "cards.json", `{"decks":[
		{"name":"A fifth deck with a long name","cards":["horn-of-the-forsaken","wraithling","wraithling"]}]}`)
	c, url := cardTable{newPage(t, 1280, 720)}, serve(t, "--cards", cards)
	c.open(url)
	c.middleOf("#deck label:last-child")
	c.waitFor(`[".deck-options", "label:last-child span"].map((part) => document.querySelector("#deck " + part))
		.every((box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth)`)
	c.waitFor(`!document.querySelector(".old-browser").checkVisibility()`)

	c.sitWith(url, call(t.Context(), url+"/api/matches", "", `{"game":"tactics","deck":"a-fifth-deck-with-a-long-name","shuffle":false}`))
	c.choose("#card-1")
	c.waitForText("#inspector .named-cards", "Wraithling 1 attack, 1 health")
	c.waitFor(`document.querySelectorAll("#outcomes .target-mark").length == 1`)
	c.choose("#tile-b3")
	c.waitForText("#inspector .named-cards", "Horn of the Forsaken")
	c.click("#end-turn")
	c.waitForText("#end-turn-dialog[open]", "Your deck is empty")
	c.click("#keep-turn")
	c.click("#end-turn")
	c.click("#confirm-end-turn")
	c.waitForText("#result-dialog[open]", "Your deck has run out")
}
