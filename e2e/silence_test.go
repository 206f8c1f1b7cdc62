package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gamehall/internal/testkit/mazetest"
)

func TestPacManStopsWhenItsNetworkGoesSilentAndWaitsForAKey(t *testing.T) {
	t.Parallel()
	p, url := newPage(t, 600, 700), serveMaze(t, mazetest.Level{PacMan: 4}, "#p#", "#.#")
	network := newRelay(t, url, 0)
	p.allowFailedRequests()
	p.open(network.url + "/pacman")
	p.waitForText("#banner", "READY!")
	// A silence in the first few frames would step back to a game that has not begun, which a reload starts.
	p.waitFor(`document.querySelector("#banner").textContent === ""`)
	match := url + "/api/matches/" + strings.TrimPrefix(eval[string](p, "location.search"), "?match=")
	frame := func() int { return call(t.Context(), match, "", "").View.Frame }

	network.goSilent()
	lastHeard := frame()
	p.waitForText("#curtain", "RECONNECTING")
	network.recover()
	p.waitForText("#curtain", "PAUSED")
	const threeSeconds = 3000 / 34
	paused := frame()
	if paused > lastHeard+threeSeconds {
		t.Errorf("the game ran on from frame %d to %d", lastHeard, paused)
	}
	p.do(chromedp.Reload())
	p.waitForText("#curtain", "Press a key")
	p.waitForFrames(30)
	if now := frame(); now != paused {
		t.Errorf("with no key, the game went from frame %d to %d", paused, now)
	}
	p.press(kb.ArrowDown)
	p.waitForText("#banner", "YOU WIN!")
}

func TestTheTableTellsOfSilenceAndDropsNothingWithoutAWord(t *testing.T) {
	t.Parallel()
	c, network := cardTable{newPage(t, 1280, 720)}, newRelay(t, serve(t), 0)
	c.allowFailedRequests()
	c.open(network.url + "/game")
	c.settle()
	c.recordRefusals()

	network.goSilent()
	c.click("#end-turn")
	c.waitForText("#connection", "Connection lost")
	c.click("#tile-b3")
	c.waitForRefusal("was not sent")
	network.recover()
	c.waitForRefusal("last click was lost")
	c.waitForText("#round", "Round 1")

	network.goSilent()
	c.click("#concede")
	c.click("#confirm-concede")
	c.waitForText("#connection", "Connection lost")
	network.recover()
	c.waitForText("#result-dialog[open]", "You conceded")
}
