package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"gamehall/internal/testkit/mazetest"
)

// openFile gives the lobby a replay file.
func (p *page) openFile(content string) {
	p.t.Helper()
	p.chooseFiles("#replay-file", writeFile(p.t, p.t.TempDir(), "saved.json", content))
}

// download returns the file behind the lobby's first Download link.
func (p *page) download() string {
	p.t.Helper()
	p.middleOf("#finished .download")
	return eval[string](p, `fetch(document.querySelector("#finished .download").href).then((reply) => reply.text())`)
}

// waitForPosition waits for the slider to stand at a JavaScript expression, in which max is its end.
func (p *page) waitForPosition(position string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf(`(({value, max}) => max > 0 && value == %s)(document.querySelector("#replay-seek"))`, position))
}

// pauseReplay pauses a replay that has begun, and checks that it stays put.
func (p *page) pauseReplay() {
	p.t.Helper()
	p.waitFor(`document.querySelector("#replay-seek")?.max > 0`)
	// In one step, as a slow machine may find that it has already paused at its end.
	eval[bool](p, `{
		const button = document.querySelector("#replay-play");
		if (button.textContent == "Pause") button.click();
		true;
	}`)
	p.press(kb.Home)
	p.waitForPosition("0")
	p.waitForFrames(36) // longer than the rest between two actions
	if at := p.valueOf("#replay-seek"); at != "0" {
		p.t.Errorf("the paused replay went on to %s", at)
	}
}

// playToTheEnd plays a paused replay at top speed, until it pauses by itself.
func (p *page) playToTheEnd() {
	p.t.Helper()
	p.press("++++")
	if speed := p.valueOf("#replay-speed"); speed != "8" {
		p.t.Errorf("the speed is %s, want 8", speed)
	}
	p.press("k")
	p.waitForPosition("max")
	p.waitForText("#replay-play", "Play")
}

func TestCardGameReplayFromTheLobbyAndFromItsFile(t *testing.T) {
	t.Parallel()
	c := sitDown(newPage(t, 1280, 720))
	c.choose("#tile-b3")
	c.choose("#tile-d3")
	c.endTurn()
	c.settle()
	c.click("#concede")
	c.click("#confirm-concede")
	c.click("#watch-replay")
	c.waitForText("#round", "Replay")
	c.openMyMatches()
	c.waitForText("#finished", "Lost by concession in round 2")
	file := c.download()
	c.click("#finished .watch")

	c.pauseReplay()
	c.waitForTile("b3", "<b>Ada</b>'s Avatar")
	c.press(kb.ArrowRight)
	c.waitForTile("d3", "<b>Ada</b>'s Avatar")
	if c.has("#end-turn:not([hidden]), #concede:not([hidden]), .playable, .tile.ready") {
		t.Error("a replay has playing controls")
	}
	c.waitForText("#hand", "Comodo Charger")
	c.click("#replay-seat")
	c.waitFor(`location.search.endsWith("seat=2") && !document.querySelector("#hand").textContent.includes("Comodo Charger")`)
	c.waitForPosition("1")
	c.press(" ") // on the button that was just clicked
	c.waitFor(`document.querySelector("#replay-seek").value > 1 && location.search.endsWith("seat=2")`)
	c.press(" ")
	c.playToTheEnd()
	c.waitForText("#prompt", "conceded")
	c.click("#replay-seek") // its middle
	c.waitFor(`document.querySelector("#turn").textContent != "Game over" && !document.querySelector("#prompt").textContent`)

	c.openMyMatches()
	c.waitForText("#finished", "Lost")
	c.allowFailedRequests()
	c.openFile(file[:len(file)/2])
	c.waitForText("#replay-error", "saved.json cannot be opened")
	c.openFile(file)
	c.waitForText("#player-1", "<b>Ada</b>")
	c.press(kb.End)
	c.waitForText("#prompt", "<b>Ada</b> conceded")
}

func TestPacManReplayFromTheHighScoresAndFromItsFile(t *testing.T) {
	t.Parallel()
	const lastPellet = colourAt + `(56, 56) == "248,176,144"`
	p := newPage(t, 1000, 700)
	p.open(serveMaze(t, mazetest.Level{PacMan: 4}, "#p..#"))
	p.waitForText("#scores", "No scores yet")
	p.click("#pacman-name")
	p.press("<i>Ada")
	p.click("#play-pacman")
	p.waitForText("#standing", "Score 0")
	p.press(kb.ArrowRight)
	p.click("#watch-replay")
	p.waitForText("#hint", "A replay of <i>Ada's game")
	p.middleOf("#replay-download")
	p.click("#share")
	p.waitFor(`document.querySelector("#watch-link").value == location.href`)
	p.press(kb.Escape)
	p.openMyMatches()
	p.waitForText("#finished", "Won: 200")
	file := p.download()
	p.click("#nav-play")
	p.waitForText("#scores li", "<i>Ada")
	p.click("#scores li a")

	p.pauseReplay()
	p.waitFor(lastPellet)
	if eval[bool](p, `["#curtain", "#pause", "#ending"].some((id) => document.querySelector(id).checkVisibility())`) {
		t.Error("a paused replay is curtained, or has playing controls")
	}
	p.playToTheEnd()
	p.waitForText("#banner", "YOU WIN!")
	p.press(kb.Home)
	p.waitForText("#standing", "Score 0")
	p.waitFor(lastPellet)

	p.openMyMatches()
	p.waitForText("#finished", "Won")
	p.openFile(file)
	p.waitFor(`location.search.startsWith("?replay=")`)
	p.waitForText("#banner", "YOU WIN!")
}
