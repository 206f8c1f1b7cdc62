package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// allowFailedRequests silences the browser's own complaints. Those of scripts still fail the test.
func (p *page) allowFailedRequests() {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, log.Disable, cdp.Empty{})
	expect.NoError(p.t, err)
}

// pick chooses from a select, whose list headless Chromium does not draw.
func (p *page) pick(selector, value string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	p.waitFor(fmt.Sprintf("document.querySelector(%q)", fmt.Sprintf("%s [value=%q]", selector, value)))
	eval[bool](p, fmt.Sprintf(`{
		const select = document.querySelector(%q);
		select.value = %q;
		select.dispatchEvent(new Event("change", {bubbles: true}));
	}`, selector, value))
}

// valueOf waits for a field to show, and returns what it holds.
func (p *page) valueOf(selector string) string {
	p.t.Helper()
	p.middleOf(selector)
	return eval[string](p, fmt.Sprintf("document.querySelector(%q).value", selector))
}

// invite starts a match against a friend from the lobby, and returns the link to send.
func (c cardTable) invite(url, name, turnSeconds string) string {
	c.t.Helper()
	c.open(url)
	c.pick("#opponent", "human")
	c.pick("#turn-seconds", turnSeconds)
	c.click("#player-name")
	c.press(name)
	c.click("#play-tactics")
	return c.valueOf("#invite-link")
}

// accept follows an invite and sends its form.
func (c cardTable) accept(link, name string) {
	c.t.Helper()
	c.open(link)
	c.sendJoinForm(name)
}

func (c cardTable) sendJoinForm(name string) {
	c.t.Helper()
	c.click("#player-name")
	eval[bool](c.page, `document.execCommand("selectAll")`)
	c.press(name + kb.Enter)
}

func (c cardTable) endTurn() {
	c.t.Helper()
	c.settle()
	c.click("#tile-a1") // any click between two End Turns shows that they are no double click
	const turns = `document.querySelectorAll("#log .turn-start").length`
	before := eval[int](c.page, turns)
	c.click("#end-turn")
	c.waitFor(fmt.Sprint(turns, " > ", before))
}

func TestFriendsPlayByAnInviteWhileAThirdWatches(t *testing.T) {
	t.Parallel()
	const hostile = `<img src=x onerror=alert(1)>`
	url := serve(t)
	host, guest, third := cardTable{newPage(t, 1280, 720)}, cardTable{newPage(t, 844, 390)}, cardTable{newPage(t, 1280, 720)}
	link := host.invite(url, hostile, "120")
	host.do(chromedp.Reload())
	if again := host.valueOf("#invite-link"); again != link || !strings.HasPrefix(link, url+"/join#match=") {
		t.Fatalf("the invite is %q, and %q after a reload", link, again)
	}
	eval[bool](host.page, `delete Navigator.prototype.clipboard`) // as on plain HTTP
	host.click("#copy-invite-link")
	host.waitFor(`getSelection().toString().includes("/join#")`)

	host.waitForText("#invite", "Only this machine can open this link")
	guest.open(link)
	guest.waitForText("#terms", "The guest plays Sandstorm, against Sunguard. A turn lasts 120 seconds.")
	guest.sendJoinForm("Bob")
	guest.waitForText("#player-1", hostile)
	host.waitForText("#player-2", "Bob")
	host.waitFor(`!document.querySelector("#invite") && /^1:\d\d$/.test(document.querySelector("#clock").textContent)`)

	third.open(link)
	third.waitForText("#join-error", "used already")
	third.waitForText("h1", hostile)
	third.click("#watch")
	third.waitForText("#round", "Watching")
	guest.click("#open-menu")
	guest.click("#share")
	shared := guest.valueOf("#watch-link")
	guest.press(kb.Escape)
	for _, c := range []cardTable{host, guest, third} {
		if address := eval[string](c.page, "location.href"); address != shared {
			t.Errorf("a page is at %q, and the link for watching is %q", address, shared)
		}
	}

	host.choose("#tile-b3")
	host.click("#tile-d3")
	host.waitForTile("d3", "your Avatar")
	host.endTurn()
	guest.settle()
	guest.waitForTile("d3", "enemy Avatar")
	guest.choose("#tile-h3")
	guest.choose("#tile-f3")
	guest.endTurn()
	third.waitForTile("f3", "Bob's Avatar")
	if third.has("#hand .small-card, #end-turn:not([hidden])") || !guest.has("#hand .small-card") {
		t.Error("a hand and its controls are for players alone")
	}

	host.settle()
	host.click("#concede")
	host.click("#confirm-concede")
	host.waitForText("#result-dialog[open]", "Defeat")
	guest.waitForText("#result-dialog[open]", "Victory")
	third.waitForText("#result-dialog[open]", "Bob wins")
	guest.click("#rematch")
	guest.waitForText("#invite", "Waiting for "+hostile)
	host.waitForText("#rematch-offer", "Bob offers a rematch")
	host.click("#rematch")
	host.waitForText("#player-2", hostile+" (you)")
	guest.click("#open-menu")
	guest.click("#leave")
	guest.waitForText("#resume", "Continue Tactics · Your turn")
	guest.click("#nav-matches")
	host.waitForText("#player-1", "Away")
	guest.waitForText("#unfinished", "Your turn")
	guest.waitForText("#finished", hostile+" v Bob")
	guest.waitForText("#finished", "Won by concession")
	guest.click("#finished .watch")
	guest.waitFor(`document.querySelector("#replay-seek")?.max > 0`)
	guest.press(kb.End)
	guest.waitForText("#prompt", "Bob wins")
	guest.waitFor(`!/\b(you|your|player 2)\b/i.test(["#players", "#log"].map((id) => document.querySelector(id).innerText).join())`)
	for _, c := range []cardTable{host, guest, third} {
		if c.has(`img[src=x]`) {
			t.Error("a name became markup")
		}
	}
}

func TestTwoTabsOfOneBrowserPlayEachOther(t *testing.T) {
	t.Parallel()
	url := serve(t)
	host := cardTable{newPage(t, 1280, 720)}
	link := host.invite(url, "Ada", "0")
	host.endTurn()
	address := eval[string](host.page, "location.href")

	guest := cardTable{host.newTab()}
	guest.open(link)
	guest.waitForText("#join-error", "your own invite")
	guest.click("#join-anyway")
	guest.sendJoinForm("Bob")
	guest.waitForText("#player-2", "Bob (you)")
	guest.endTurn()
	host.do(chromedp.Reload())
	host.waitForText("#player-1", "Ada (you)")
	host.waitForText("#round", "Round 2")

	third := cardTable{host.newTab()}
	third.open(address)
	third.waitForText("#player-2", "Bob")
	third.waitForText("#round", "Watching")
	third.click("#seat-offer button")
	third.waitForText("#player-1", "Ada (you)")
	third.openMyMatches()
	third.click("#unfinished .continue + .continue")
	third.waitForText("#player-2", "Bob (you)")

	third.allowFailedRequests() // the guest has played, so the match cannot be called off
	third.open(link)
	third.click("#new-invite")
	third.click("#confirm")
	if fresh := third.valueOf("#invite-link"); fresh == link {
		t.Error("the new invite is the used one")
	}
	third.openMyMatches()
	third.waitForText("#unfinished li", "Waiting for a friend")
	third.click("#unfinished .remove")
	third.do(chromedp.Reload())
	third.waitFor(`document.querySelectorAll("#unfinished li").length == 1`)
	third.click("#nav-me")
	third.click(".bring-back")
	third.click("#nav-matches")
	third.waitFor(`document.querySelectorAll("#unfinished li").length == 2`)
}

func TestAGuestWhoseAnswerIsLostJoinsAgain(t *testing.T) {
	t.Parallel()
	url := serve(t)
	c, network := cardTable{newPage(t, 1280, 720)}, newRelay(t, url, 0)
	made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics","opponent":"human"}`)
	c.allowFailedRequests()
	network.loseAnswerTo.Store(new("/join HTTP/1.1"))
	c.accept(network.url+"/join#match="+made.ID+"&invite="+made.Invite, "Bob")
	c.waitFor(`document.querySelector("#join-error").textContent`)
	c.click("#join")
	c.waitForText("#player-2", "Bob (you)")
}

func TestTheTimerEndsAnAbsentPlayersTurn(t *testing.T) {
	t.Parallel()
	host := cardTable{newPage(t, 1280, 720)}
	host.open(serve(t) + "/join")
	// The lobby's shortest timer is too long to wait for.
	eval[bool](host.page, `import("/static/js/starting.js").then(({startMatch}) => {
		setTimeout(startMatch, 0, {game: "tactics", opponent: "human", turnSeconds: 2});
		return true;
	})`)
	link := host.valueOf("#invite-link")
	host.endTurn()
	eval[bool](host.page, fmt.Sprintf(`{
		const link = new URLSearchParams(new URL(%q).hash.slice(1));
		const body = JSON.stringify({invite: link.get("invite")});
		fetch("/api/matches/" + link.get("match") + "/join", {method: "POST", body}).then((reply) => reply.ok);
	}`, link))
	host.waitFor(`document.querySelector("#clock.hurry")?.checkVisibility()`)
	host.waitForText("#log", "Time ran out, so the turn ended.Round 2: your turn")
}

func TestPagesGoOnAfterTheServerIsKilled(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--config", writeMaze(t, mazetest.Level{PacMan: 4}, "#p#", "#.#")}
	url, server := startServer(t, append(flags, "--addr", freeAddress(t))...)
	cards, arcade := cardTable{newPage(t, 1280, 720)}, newPage(t, 1000, 700)
	cards.allowFailedRequests()
	arcade.allowFailedRequests()
	cards.open(url + "/game")
	cards.settle()
	cards.choose("#tile-b3")
	cards.choose("#tile-d3")
	arcade.open(url + "/pacman")
	arcade.waitForText("#standing", "Score 0")

	expect.NoError(t, server.Process.Kill())
	_ = server.Wait() // it reports the kill
	cards.waitForText("#connection", "Reconnecting")
	arcade.waitForText("#curtain", "RECONNECTING")
	startServer(t, append(flags, "--addr", strings.TrimPrefix(url, "http://"))...)

	arcade.waitForText("#curtain", "PAUSED")
	arcade.press(kb.ArrowDown)
	arcade.waitForText("#banner", "YOU WIN!")
	cards.waitFor(`!document.querySelector("#connection").textContent`)
	cards.waitForTile("d3", "your Avatar")
	cards.waitFor(`document.querySelector("#log").textContent == "Your Avatar moves from b3 to d3."`)
	cards.endTurn()
	cards.waitForText("#round", "Round 2")
}
