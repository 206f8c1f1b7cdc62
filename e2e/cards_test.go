package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestManyOwnDecksAndANameWithMarkup(t *testing.T) {
	t.Parallel()
	const name = "<b>Imp</b> & <img src=x>"
	var decks []string
	for n := 1; n <= 30; n++ {
		decks = append(decks, fmt.Sprintf(`{"id": "mine-%d", "name": "<b>Deck</b> %d, with a rather long name", "cards": ["imp"], "copies": 20}`, n, n))
	}
	file := writeFile(t, t.TempDir(), "cards.json", fmt.Sprintf(
		`{"cards": [{"id": "imp", "name": %q, "cost": 1, "attack": 1, "health": 1}], "decks": [%s]}`, name, strings.Join(decks, ",")))
	c := cardTable{newPage(t, 1280, 720)}
	wantNoMarkup := func() {
		t.Helper()
		if eval[bool](c.page, `[...document.querySelectorAll("b, img")].some((e) => /^(Imp|Deck)$/.test(e.textContent) || e.getAttribute("src") === "x")`) {
			t.Error("a name was taken for HTML")
		}
	}

	c.open(serve(t, "--cards", file) + "/")
	c.click("#deck label:has([data-deck=mine-30])")
	c.waitForText("#deck .deck-cards", name)
	c.waitForText("#deck label:has(:checked)", "<b>Deck</b> 30")
	if n := eval[int](c.page, `document.querySelectorAll("#deck [type=radio]").length`); n != 36 {
		t.Errorf("the lobby lists %d decks, want 36", n)
	}
	for _, width := range []int64{375, 1280} {
		c.do(chromedp.EmulateViewport(width, 720))
		overflowing := eval[[]string](c.page, `[...document.querySelectorAll("html, #tactics-form, .deck-picker, .deck-options")]
			.filter((e) => e.scrollWidth > e.clientWidth || e.matches(".deck-options") && e.offsetHeight > innerHeight / 2)
			.map((e) => e.id || e.className || e.tagName)`)
		if len(overflowing) > 0 {
			t.Errorf("at a width of %d these overflow: %v", width, overflowing)
		}
	}
	c.click("#deck .deck-cards button")
	c.waitForText("#card-preview", name)
	wantNoMarkup()

	c.click("#play-tactics")
	c.settle()
	c.waitForText("#card-1", name)
	c.choose("#card-1")
	c.choose("#tile-c3")
	c.waitForTile("c3", "your "+name)
	c.waitForText("#log", "You play "+name)
	wantNoMarkup()
}
