package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A cardTable is a page that shows the card game.
type cardTable struct{ *page }

// sitDown opens a new, unshuffled game of the default decks. The hand is Comodo
// Charger, Pureblade Enforcer and Fire Spitter.
func sitDown(p *page) cardTable {
	p.t.Helper()
	p.open(serve(p.t) + "/join") // any page of the site will do, and this one is quick to draw
	eval[bool](p, `import("/static/js/starting.js").then(({startMatch}) => {
		setTimeout(startMatch, 0, {game: "tactics", shuffle: false, opponent: "random", name: "<b>Ada</b>"});
		return true;
	})`)
	table := cardTable{p}
	table.settle()
	return table
}

// settle waits until every click is answered and shown, and the player can act or the game is over.
func (c cardTable) settle() {
	c.t.Helper()
	c.waitFor(`document.querySelector("#tiles[aria-busy=false]") && document.querySelector(".my-turn, #result-dialog[open]")`)
}

func (c cardTable) choose(selector string) {
	c.t.Helper()
	c.click(selector)
	c.settle()
}

func (c cardTable) has(selector string) bool {
	c.t.Helper()
	return eval[bool](c.page, fmt.Sprintf("document.querySelector(%q) !== null", selector))
}

func (c cardTable) waitForTile(tile, label string) {
	c.t.Helper()
	c.waitFor(fmt.Sprintf(`document.querySelector("#tile-%s").ariaLabel.includes(%q)`, tile, label))
}

// tiles returns the names of the tiles that match a selector, in reading order.
func (c cardTable) tiles(selector string) []string {
	c.t.Helper()
	return eval[[]string](c.page, fmt.Sprintf("[...document.querySelectorAll(%q)].map((tile) => tile.dataset.tile)", ".tile"+selector))
}

func (c cardTable) wantLit(want string) {
	c.t.Helper()
	c.settle()
	if got := strings.Join(c.tiles("[data-mode=open]"), " "); got != want {
		c.t.Errorf("the white tiles are %q, want %q", got, want)
	}
}

// recordRefusals keeps every refusal, as one may be gone before a slow machine has looked.
func (c cardTable) recordRefusals() {
	c.t.Helper()
	eval[bool](c.page, `{
		const refusal = document.querySelector("#refusal");
		window.refusals = "";
		new MutationObserver(() => { window.refusals += refusal.textContent }).observe(refusal, {childList: true});
		true;
	}`)
}

func (c cardTable) waitForRefusal(text string) {
	c.t.Helper()
	c.waitFor(fmt.Sprintf("window.refusals.includes(%q)", text))
}

func (c cardTable) tap(selector string) {
	c.t.Helper()
	c.do(chromedp.TapXY(c.middleOf(selector)))
}

// wantStillWhenPointingAt checks that moving the mouse from one empty tile to another rewrites nothing.
func (c cardTable) wantStillWhenPointingAt(first, second string) {
	c.t.Helper()
	c.pointAt(first)
	eval[bool](c.page, `{
		window.rewritten = [];
		const added = (changes) => changes.flatMap((change) => [...change.addedNodes]);
		const observer = new MutationObserver((changes) => rewritten.push(...added(changes).map((node) => node.textContent)));
		observer.observe(document.querySelector("#table"), {childList: true, subtree: true});
		true;
	}`)
	c.pointAt(second)
	if rewritten := eval[[]string](c.page, "rewritten"); len(rewritten) > 0 {
		c.t.Errorf("pointing at %s rewrote %q", second, rewritten)
	}
}

func (c cardTable) pointAt(selector string) {
	c.t.Helper()
	x, y := c.middleOf(selector)
	c.do(chromedp.MouseEvent("mouseMoved", x, y))
}

// charge plays one card, then throws the avatar at the enemy, so that a game is soon over.
func (c cardTable) charge() (attacked bool) {
	c.t.Helper()
	if c.has(".slot.playable:has([data-kind=creature])") {
		c.choose(".slot.playable:has([data-kind=creature])")
		c.choose(".tile[data-mode=open]")
	}
	const avatar = `.tile.ready[aria-label*="your Avatar"]`
	if !c.has(avatar) {
		return false
	}
	c.choose(avatar)
	if targets := c.tiles("[data-mode=target]"); len(targets) > 0 {
		c.pointAt("#tile-" + targets[0])
		c.waitForText("#forecast", "If you attack")
		c.choose("#tile-" + targets[0])
		return true
	}
	if open := c.tiles("[data-mode=open]"); len(open) > 0 {
		c.choose("#tile-" + slices.Max(open))
	}
	return false
}

func TestCardGameFromLobbyToResultAndBack(t *testing.T) {
	t.Parallel()
	c := cardTable{newPage(t, 1280, 720)}
	c.open(serve(t) + "/")
	c.wantArt(".door .scene img", "#maze-picture", "#deck .deck-options img", "#deck .art")
	c.click("#deck label:has([data-deck=dawnwatch])")
	c.click(`#deck .deck-cards button:has([src*=saberspine-tiger])`)
	c.waitForText("#card-preview", "on the turn it is summoned")
	c.waitForText("#odds", "Your deck won")
	c.wantArt("#card-preview .art")
	c.click("#player-name")
	c.press("Ada")
	c.doubleClick("#play-tactics")
	c.settle()
	c.waitFor(savedThings("seat") + ".then((seats) => seats.length == 1)")
	c.waitForText("#player-1", "Ada")
	c.click("#speed")
	c.click("#speed")
	c.waitForText("#speed", "4×")

	c.wantArt(".unit .figure", "#hand .art", ".portrait img", ".life .badge")
	c.wantStillWhenPointingAt("#tile-e1", "#tile-e5")
	c.recordRefusals()
	c.choose("#tile-b3")
	c.wantLit("b1 a2 b2 c2 a3 c3 d3 a4 b4 c4 b5")
	c.waitForText("#inspector", "can move")
	c.choose("#tile-i1")
	c.waitForRefusal("cannot reach that tile")
	c.wantLit("")

	attacked := false
	for round := 1; !c.has("#result-dialog[open]"); round++ {
		c.waitForText("#round", fmt.Sprint("Round ", round))
		attacked = c.charge() || attacked
		if !c.has("#result-dialog[open]") {
			c.click("#tile-a1") // any click between two End Turns shows that they are no double click
			c.press("e")
			if c.has("#player-1 .in-deck .low") && eval[string](c.page, `document.querySelector("#player-1 .low").textContent`) == "0" {
				c.click("#confirm-end-turn")
			}
			c.settle()
		}
	}
	if !attacked {
		t.Error("the avatar never had a target")
	}
	if title := eval[string](c.page, `document.querySelector("#result-title").textContent`); title != "Victory" && title != "Defeat" {
		t.Errorf("the result is %q", title)
	}
	c.waitForText("#log", "attacks")
	c.waitFor(`[document.querySelector("#log")].every((log) => log.scrollTop > 0 && log.scrollTop + log.clientHeight > log.scrollHeight - 2)`)
	c.click("#to-lobby")
	c.waitFor(`document.querySelector("#deck :checked")?.dataset.deck === "dawnwatch"`)
}

func TestCardGameByKeyboardAlone(t *testing.T) {
	t.Parallel()
	c := sitDown(newPage(t, 1280, 720))
	c.preferMotion("no-preference") // so that keys come in the middle of animations
	c.recordRefusals()
	c.press("3")
	c.waitForRefusal("Fire Spitter costs 4 mana")
	c.waitForText("#inspector", "any enemy on the board")
	c.press("1")
	c.wantLit("a2 b2 c2 a3 c3 a4 b4 c4")
	c.press(kb.Escape)
	c.wantLit("")

	// Nothing waits for an answer or an animation here, and no key may be lost.
	c.press("1" + kb.ArrowUp + kb.Enter + kb.ArrowDown + kb.Enter + kb.ArrowRight + kb.ArrowRight + kb.Enter)
	c.waitForTile("b2", "your Comodo Charger")
	c.waitForTile("d3", "your Avatar")

	c.press("?")
	c.waitForText("#help-dialog[open]", "Provoke")
	c.press(kb.Escape)
	c.waitFor(`!document.querySelector("dialog[open]")`)
	c.press("e")
	c.waitForText("#log", "Round 2: your turn")
}

func TestCardGameByTouchOnAPhone(t *testing.T) {
	t.Parallel()
	c := sitDown(newPage(t, 667, 375, chromedp.EmulateMobile, chromedp.EmulateTouch))
	outside := eval[[]string](c.page, `[...document.querySelectorAll("#table :is(button, a, .player-panel)")].filter((control) => {
		const box = control.getBoundingClientRect();
		return box.left < 0 || box.top < 0 || box.right > 667 || box.bottom > 375;
	}).map((control) => control.id)`)
	if len(outside) > 0 {
		t.Errorf("off the screen: %v", outside)
	}
	c.tap("#card-1")
	c.waitForText("#inspector", "Comodo Charger")
	c.waitForTile("c3", "available")
	c.tap("#tile-c3")
	c.waitForTile("c3", "your Comodo Charger")
	c.tap("#end-turn")
	c.waitForText("#round", "Round 2")
}

func TestCardGameConcedeAndRematch(t *testing.T) {
	t.Parallel()
	c := sitDown(newPage(t, 1280, 720))
	c.doubleClick("#end-turn")
	c.settle()
	c.click("#concede")
	c.click("#keep-playing")
	c.do(chromedp.Reload())
	c.settle()
	c.waitForText("#round", "Round 2")

	c.click("#concede")
	c.press(kb.Tab + kb.Enter)
	c.waitForText("#result-dialog[open]", "You conceded")
	c.press(kb.Enter)
	c.waitForFrames(10)
	c.waitForText("#result-dialog[open]", "You conceded")
	first := eval[string](c.page, "location.search")
	c.click("#rematch")
	c.waitFor(fmt.Sprintf("location.search !== %q", first))
	c.settle()
	c.waitForText("#round", "Round 1")
	c.waitForText("#player-1", "<b>Ada</b>")
	c.waitForText("#player-2", "random")
}
