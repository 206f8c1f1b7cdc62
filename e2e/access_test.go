package e2e

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp"
)

// visitEveryPage calls check on each page of the site, and on the table's panels and dialogs.
func visitEveryPage(c cardTable, check func(page string)) {
	url := serve(c.t)
	visit := func(path, ready string) {
		c.open(url + path)
		c.middleOf(ready)
		check(path)
	}
	visit("/", ".deck-cards")
	c.click("#deck label:has([data-deck=nightfall])")
	c.click("#opponent-deck label:has([data-deck=dawnwatch])")
	check("the other decks")
	visit("/maze-editor", "#faults li")
	visit("/workshop", "#built-in-cards")
	c.click("#new-card")
	c.click(`[id="field.abilities.add"]`)
	c.waitForText("#preview", "Opening Gambit")
	check("a card's form")
	c.click("#new-deck")
	c.click("#add-bad-omen")
	c.middleOf(".fault")
	check("a deck's form")
	c.click("#remove")
	c.middleOf("#bring-back")
	check("the gallery")
	visit("/me", ".bring-back")
	visit("/maze?id=hall", "#scores p")
	visit("/pacman", "#thoughts:enabled")
	visit("/leagues", "#create-league:enabled")
	league := newLeague(c.t, url)
	joinLeague(c.t, league.ID, url)[0].await("Game 2 of")
	visit("/league?id="+league.ID+"#owner="+league.Token, "#history svg")
	c.click("tr:not(.built-in) .bot-name")
	c.middleOf("#bot-games a")
	check("a league's bot")
	visit("/learn", "#lessons li")
	c.click("#lessons li:nth-child(4) button")
	c.waitForText("#coach", "Provoke")
	c.choose("#tile-f3")
	check("a lesson")
	if eval[bool](c.page, `document.querySelector("#open-menu").checkVisibility()`) {
		c.click("#open-menu")
		check("the menu")
	}
	c.click("#help")
	check("the help")
	eval[bool](c.page, `document.querySelector("#confirm-concede").click() ?? true`)
	c.middleOf("#see-review")
	check("the result")
	c.click("#see-review")
	c.middleOf(".retry")
	check("a review")
	visit("/matches", "#finished li")
	eval[bool](c.page, `import("/static/js/starting.js").then(({startMatch}) => Boolean(setTimeout(startMatch, 0, {game: "tactics", opponent: "human"})))`)
	c.middleOf("#invite-link")
	check("an invite")
	invite := c.valueOf("#invite-link")
	c.open(invite)
	c.click("#join-anyway")
	c.middleOf("form button")
	check("joining")
}

func TestNothingIsTooSmallOnAPhone(t *testing.T) {
	t.Parallel()
	findFaults, err := os.ReadFile("testdata/phone-faults.js")
	expect.NoError(t, err)
	c := newPhone(t, 360, 740)
	visitEveryPage(c, func(page string) {
		for _, size := range [][2]int64{{667, 375}, {360, 740}} {
			c.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
			if faults := eval[[]string](c.page, string(findFaults)); len(faults) > 0 {
				t.Errorf("%s at %v: %q", page, size, faults)
			}
		}
	})
}

func TestATallUnitOnAPhonesTopRowIsShownWhole(t *testing.T) {
	t.Parallel()
	c, url := newPhone(t, 390, 844), serve(t)
	c.sitWith(url, call(t.Context(), url+"/api/matches", "", `{"game":"tactics","position":{"units":[
		{"at":"a1","owner":1,"card":"avatar"}, {"at":"i3","owner":2,"card":"avatar"}]}}`))
	for _, size := range [][2]int64{{390, 844}, {360, 640}, {768, 1024}, {667, 375}} {
		c.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		tops := eval[[]float64](c.page, `[...document.querySelectorAll(".unit .figure")].map((figure) => figure.getBoundingClientRect().top)`)
		if len(tops) != 2 || slices.Min(tops) < 0 {
			t.Errorf("at %v, the avatars begin %v px from the top of the screen", size, tops)
		}
	}
}

func TestAxeFindsNothingSerious(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("this is slow and needs npm ci, so it runs only when CI is set")
	}
	t.Parallel()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	expect.NoError(t, err)
	for _, size := range [][2]int64{{390, 844}, {1280, 720}} {
		c := cardTable{newPage(t, size[0], size[1])}
		visitEveryPage(c, func(page string) {
			faults := eval[[]string](c.page, fmt.Sprintf(`if (!window.axe) { %s
			} axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
				.filter(({impact}) => impact == "serious" || impact == "critical")
				.map(({id, nodes}) => id + ": " + nodes.map((node) => node.target).slice(0, 4)))`, axe))
			if len(faults) > 0 {
				t.Errorf("%s: %q", page, faults)
			}
		})
	}
}
