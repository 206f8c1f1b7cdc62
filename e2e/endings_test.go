package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func (c cardTable) waitForMatchOf(other cardTable) {
	c.t.Helper()
	c.waitFor(fmt.Sprintf("location.search == %q", eval[string](other.page, "location.search")))
	c.waitForText("#turn", "turn")
	if c.has("dialog[open]") {
		c.t.Errorf("the real match opens with %q", eval[string](c.page, `document.querySelector("dialog[open]").innerText`))
	}
}

func TestAnInviteIsMadeAgainAndAGuestsDeckTakesEveryoneToTheRealMatch(t *testing.T) {
	t.Parallel()
	url := serve(t)
	host, guest, spectator := cardTable{newPage(t, 1280, 720)}, cardTable{newPage(t, 1280, 720)}, cardTable{newPage(t, 1280, 720)}
	oldLink := host.invite(url, "Ann", "0")
	host.click("#new-invite")
	host.click("#confirm-new-invite")
	host.waitFor(fmt.Sprintf(`![undefined, %q].includes(document.querySelector("#invite-link")?.value)`, oldLink))
	link := host.valueOf("#invite-link")
	guest.open(oldLink)
	guest.waitForText("#join-error", "This match has ended")
	spectator.open(eval[string](host.page, "location.href"))
	spectator.waitForText("#round", "Watching")
	const noteResults = `new MutationObserver(() => {
		if (document.querySelector("#result-dialog[open]")) sessionStorage.sawResult = "yes";
	}).observe(document.body, {attributes: true, subtree: true}) ?? true`
	eval[bool](host.page, noteResults)

	// The first request for the deck never arrives.
	guest.open(url + "/learn")
	guest.open(link)
	guest.pick("#own-deck", "tidecall")
	eval[bool](guest.page, `{
		const real = fetch;
		window.fetch = (path, options) => (path.endsWith("/deck") ? Promise.reject(new TypeError("lost")) : real(path, options));
	}; true`)
	guest.sendJoinForm("Bob")
	guest.waitForText("#join-error", "cannot be reached")
	guest.do(chromedp.Reload())
	guest.pick("#own-deck", "tidecall")
	guest.waitForText("#their-cards", "Pearl Clam")
	guest.click("#join")
	guest.waitForText("#player-2", "Bob (you)")
	host.waitForMatchOf(guest)
	spectator.waitForMatchOf(guest)
	host.waitForText("#player-1", "Ann (you)")
	if eval[bool](host.page, `"sawResult" in sessionStorage`) {
		t.Error("the host was shown a result")
	}

	spectator.open(link)
	spectator.waitForText("#terms", "The guest plays Tidecall")
	guest.open(link)
	guest.click("#continue")
	guest.waitForMatchOf(host)
	host.open(url + "/matches")
	host.waitForText("main", "Called off")
}

func TestAFailedPuzzleShowsItsSolutionToYou(t *testing.T) {
	t.Parallel()
	c := cardTable{newPage(t, 1280, 720)}
	c.open(serve(t) + "/learn?puzzle=7")
	c.waitForText("#coach", "Puzzle 7")
	c.click("#end-turn")
	c.click("#confirm-end-turn")
	c.waitForText("#result-title", "Not solved")
	c.click("#see-review")
	c.waitForText("#review-summary", "Your chance to win")
	c.waitForText("#log", "Opponent's avatar has fallen")
}

func TestAWrongTileInALessonAndAHintLeaveAPhoneReady(t *testing.T) {
	t.Parallel()
	c := newPhone(t, 390, 844)
	c.open(serve(t) + "/learn")
	start := `import("/static/js/starting.js").then(({startMatch}) => Boolean(setTimeout(startMatch, 0, {game: "tactics", %s})))`
	eval[bool](c.page, fmt.Sprintf(start, `lesson: "summoning"`))
	c.waitForText("#coach", "Summon")
	c.settle()
	c.take("play 1 c2")
	c.take("play 1 c3")
	c.waitForTile("c3", "your Hailstone Golem")

	eval[bool](c.page, fmt.Sprintf(start, `seed: 1`))
	c.waitFor(`document.querySelector("#hint:not([hidden])") && document.querySelector("#coach[hidden]")`)
	for range 3 {
		c.endTurn()
		c.waitForText("#turn", "Your turn")
	}
	c.settle()
	c.click("#hint")
	c.waitForText("#coach", "Hint")
	c.waitFor(`((log) => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2)(document.querySelector("#log"))`)
}

func TestAHostWhoOpensTheirUsedInviteCallsTheMatchOffOnlyAfterAQuestion(t *testing.T) {
	t.Parallel()
	host := cardTable{newPage(t, 1280, 720)}
	guest := cardTable{newPage(t, 1280, 720)}
	link := host.invite(serve(t), "Ann", "0")
	oldMatch := eval[string](host.page, "location.href")
	guest.open(link)
	guest.sendJoinForm("Bob")
	guest.waitForText("#player-2", "Bob (you)")

	host.open(link)
	host.click("#new-invite")
	host.waitForText("#confirm-dialog[open]", "calls the match off")
	host.click("#confirm")
	host.waitFor(fmt.Sprintf(`![undefined, %q].includes(document.querySelector("#invite-link")?.value)`, link))
	guest.waitForText("#result-dialog[open]", "Called off")

	later := cardTable{host.newTab()}
	later.open(oldMatch)
	later.waitForText("#result-dialog[open]", "Called off")
	later.waitFor(`import(document.querySelector("script[type=module]").src.replace("main.js", "match.js")).then(({match}) => window.held = match().heldSeats.length), window.held == 1`)
	if later.has("#seat-offer") {
		t.Error("a seat is offered in a match that was called off")
	}
}
