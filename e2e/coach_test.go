package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp"
)

func newPhone(t *testing.T, width, height int64) cardTable {
	return cardTable{newPage(t, width, height, chromedp.EmulateMobile, chromedp.EmulateTouch)}
}

// followMarks does what a hint or a lesson has drawn on the table.
func (c cardTable) followMarks() {
	c.t.Helper()
	c.waitFor(`document.querySelector(".guide-target, .guided")`)
	marked := eval[[]string](c.page, `[
		...[...document.querySelectorAll(".guided")].map((button) => "#" + button.id),
		...[...document.querySelectorAll("#guide > *")].reverse().map((mark) => "#tile-" + mark.dataset.on),
	]`)
	for _, selector := range marked {
		c.choose(selector)
	}
}

// take clicks an action of the bot protocol.
func (c cardTable) take(action string) {
	c.t.Helper()
	words := strings.Fields(action)
	switch words[0] {
	case "play":
		c.choose("#card-" + words[1])
	case "move", "attack":
		c.choose("#tile-" + words[1])
	}
	c.choose("#tile-" + words[len(words)-1])
}

func (c cardTable) drag(from, to string) {
	c.t.Helper()
	fromX, fromY := c.middleOf(from)
	toX, toY := c.middleOf(to)
	left := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}
	c.do(chromedp.MouseEvent("mousePressed", fromX, fromY, left...), chromedp.MouseEvent("mouseMoved", toX, toY, left...), chromedp.MouseEvent("mouseReleased", toX, toY, left...))
	c.settle()
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program(), args...).Output()
	expect.NoError(t, err)
	return strings.TrimSpace(string(out))
}

func TestANewcomerFinishesTheLessons(t *testing.T) {
	t.Parallel()
	c := newPhone(t, 390, 844)
	c.open(serve(t))
	eval[bool](c.page, `localStorage.setItem("gamehall-speed", "4") ?? true`)
	c.click("#first-visit")
	c.click("#lessons .primary")
	for _, title := range []string{"Move and attack", "Summon", "Spells", "Keywords", "first duel"} {
		c.waitForText("#coach", title)
		if title == "Spells" {
			c.recordRefusals()
			c.choose("#end-turn")
			c.waitForRefusal("Not that yet")
			c.followMarks()
			c.do(chromedp.Reload())
			c.waitForText("#coach", "1 health left")
		}
		for c.settle(); !c.has("#result-dialog[open]"); c.settle() {
			if title == "first duel" {
				c.click("#hint")
			}
			c.followMarks()
		}
		c.waitForText("#result-title", "Victory")
		c.click("#next")
	}
	c.waitFor(`document.querySelector("#lessons")?.textContent.match(/✓/g).length == 5`)
}

func TestAPuzzleIsFailedThenSolvedFromItsLink(t *testing.T) {
	t.Parallel()
	c := cardTable{newPage(t, 1280, 720)}
	c.open(serve(t) + "/learn?puzzle=7")
	c.waitForText("#coach", "Puzzle 7")
	c.click("#end-turn")
	c.click("#confirm-end-turn")
	c.waitForText("#result-title", "Not solved")
	c.click("#rematch")
	c.waitFor(`document.querySelector("#coach:not([hidden])")`)
	c.settle()
	solution := output(t, "puzzle", "--seed", "7", "--solution")
	for action := range strings.SplitSeq(solution, ";") {
		c.take(action)
	}
	c.waitForText("#result-title", "Solved")
	c.click("#next")
	c.waitFor(`/^Puzzle (?!7:)/.test(document.querySelector("#coach-title").textContent)`)

	position := writeFile(t, t.TempDir(), "puzzle.json", output(t, "puzzle", "--seed", "7"))
	if view := output(t, "sim", "tactics", "--position", position, "--actions", solution); !strings.Contains(view, `"winner":1`) {
		t.Errorf("the printed puzzle ends as %s", view)
	}
}

func TestALostGameIsReviewedAndTriedAgain(t *testing.T) {
	t.Parallel()
	c := cardTable{newPage(t, 1280, 720)}
	url := serve(t)
	c.open(url + "/learn")
	eval[bool](c.page, `import("/static/js/starting.js").then(({startMatch}) => Boolean(setTimeout(startMatch, 0, {game: "tactics", position: {
		players: [{hand: ["truestrike"], deck: ["serpenti", "serpenti"]}, {deck: ["serpenti"]}],
		units: [{at: "a1", owner: 1, card: "avatar", health: 2}, {at: "i5", owner: 2, card: "avatar", health: 2}, {at: "i1", owner: 2, card: "pyromancer"}],
	}})))`)
	c.settle()
	id := eval[string](c.page, `new URLSearchParams(location.search).get("match")`)
	c.click("#end-turn")
	c.waitForText("#result-dialog[open]", "Defeat")
	c.click("#see-review")
	c.waitForText("#review-turns", "missed win")
	c.click("#review-graph")
	c.waitForText("#replay-position", "1 / 2")
	c.click(".watch-better")
	c.waitForText("#prompt", "The better turn. Victory")
	c.click(".retry")
	c.waitForText("#coach", "Win in this turn")
	c.settle()
	c.drag("#card-1", "#tile-i5")
	c.waitForText("#result-title", "Solved")
	c.open(url + "/learn")
	c.waitForText("#missed-wins", "Round 1")

	fetch := func(route string) string {
		return eval[string](c.page, fmt.Sprintf(`fetch("api/matches/%s/%s").then((reply) => reply.text())`, id, route))
	}
	var printed, served struct{ Turns json.RawMessage }
	expect.NoError(t, json.Unmarshal([]byte(output(t, "review", writeFile(t, t.TempDir(), "game.json", fetch("replay")), "--json")), &printed))
	expect.NoError(t, json.Unmarshal([]byte(fetch("review")), &served))
	if string(printed.Turns) != string(served.Turns) {
		t.Errorf("the command gives %s, and the server %s", printed.Turns, served.Turns)
	}
}

func TestTheTableIsHeardDraggedAndReadByTouch(t *testing.T) {
	t.Parallel()
	phone := newPhone(t, 390, 844)
	c := sitDown(phone.page)
	eval[bool](c.page, listen)
	c.recordRefusals()
	c.tap("#tile-h3")
	c.waitForText("#inspector", "Enemy")
	c.tap("#tile-b3")
	c.waitForTile("c3", "available")
	c.tap("#tile-h3")
	c.drag("#card-1", "#tile-a3")
	c.waitForTile("a3", "your Comodo Charger")
	c.drag("#tile-b3", "#tile-d3")
	c.waitForTile("d3", "your Avatar")
	c.waitFor(`heard.includes("triangle 220") && heard.includes("triangle 150") && refusals == ""`)
	c.waitFor(`getComputedStyle(document.querySelector("#end-turn"), "::after").content.includes("Nothing left")`)
	c.click("#open-menu")
	c.click("#mute")
	c.open(eval[string](c.page, `new URL("pacman", location.href).href`))
	c.waitForText("#mute", "Sound off")
}

func TestAFriendsMoveChimesAndMarksTheTitle(t *testing.T) {
	t.Parallel()
	c := cardTable{newPage(t, 1280, 720)}
	c.open(serve(t) + "/learn")
	eval[bool](c.page, `import("/static/js/starting.js").then(({startMatch}) => Boolean(setTimeout(startMatch, 0, {game: "tactics", opponent: "human"})))`)
	c.settle()
	c.click("#end-turn")
	c.waitFor(`!document.querySelector(".my-turn") && !document.title.includes("●")`)
	eval[bool](c.page, listen)
	eval[bool](c.page, `(async () => {
		const {request} = await import("/static/js/api.js");
		const link = new URLSearchParams(document.querySelector("#invite-link").value.split("#")[1]);
		const {token} = await request("api/matches/" + link.get("match") + "/join", {invite: link.get("invite")});
		return Boolean(await request("api/matches/" + link.get("match") + "/actions", {seq: 1, action: "end"}, token));
	})()`)
	c.waitFor(`document.title.startsWith("● Your turn") && heard.includes("sine 880")`)
}
