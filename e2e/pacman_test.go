package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// serveMaze serves one level of a drawing with one life.
func serveMaze(t *testing.T, level mazetest.Level, drawing ...string) string {
	t.Helper()
	return serve(t, "--config", writeMaze(t, level, drawing...))
}

func writeMaze(t *testing.T, level mazetest.Level, drawing ...string) (config string) {
	t.Helper()
	folder := t.TempDir()
	writeFile(t, folder, "map.txt", mazetest.Map(drawing...))
	return writeFile(t, folder, "config.json", mazetest.Config(1, level))
}

// colourAt is a JavaScript function that reads the canvas at a point of the game's screen.
const colourAt = `((x, y) => {
	const canvas = document.querySelector("#screen"), zoom = canvas.width / 448;
	return canvas.getContext("2d").getImageData(x * zoom, y * zoom, 1, 1).data.slice(0, 3).join();
})`

// frameNow is JavaScript for the frame that the server has reached.
const frameNow = `fetch("/api/matches/" + new URLSearchParams(location.search).get("match")).then(r => r.json()).then(m => m.view.frame)`

func TestPacManFromTheLobbyToTheEndScreenAndBack(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1000, 700)
	p.open(serveMaze(t, mazetest.Level{PacMan: 4, Ghosts: 1}, "#p..###g #", "###.######", "###.######"))
	p.click("#play-pacman")
	p.waitForText("#banner", "READY!")
	p.waitFor(colourAt + `(30, 56) == "255,255,0" && ` + colourAt + `(56, 88) == "248,176,144"`)

	p.wantArt("#screen")

	// Headless Chromium never hides a tab, so the page is told that it has.
	setHidden := func(hidden string) {
		eval[bool](p, `Object.defineProperty(document, "hidden", {value: `+hidden+`, configurable: true});
			document.dispatchEvent(new Event("visibilitychange"))`)
	}
	p.waitForFrames(10) // a game that has not begun goes on with no countdown
	setHidden("true")
	p.waitForText("#curtain", "PAUSED")
	paused := eval[int](p, frameNow)
	p.waitForFrames(20)
	if now := eval[int](p, frameNow); now != paused {
		t.Errorf("the hidden game went from frame %d to %d", paused, now)
	}
	setHidden("false")
	p.waitFor(`/^[123]$/.test(document.querySelector("#curtain").textContent)`)

	p.press(kb.ArrowRight)
	p.waitForText("#standing", "Score 200")
	p.press(kb.ArrowDown)
	p.waitForText("#banner", "YOU WIN!")
	p.waitFor(colourAt + `(56, 88) == "0,0,0"`)
	p.waitForText("#standing", "Score 400, lives 1")
	p.click("#to-lobby")
	p.waitFor(`location.pathname == "/" && document.querySelector("#play-pacman")`)
}

func TestPacManEndsInGameOverAndPlaysAgain(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1000, 700)
	p.open(serveMaze(t, mazetest.Level{PacMan: 4, Ghosts: 4}, "#g   p.#") + "/pacman")
	p.waitForText("#banner", "GAME OVER")
	p.click("#again")
	p.waitForText("#banner", "READY!")
}

func TestTheLobbyShowsTheAutopilotPlaying(t *testing.T) {
	t.Parallel()
	p := newPage(t, 1280, 720)
	p.open(serveMaze(t, mazetest.Level{PacMan: 4}, "#p..#", "###.#"))
	p.waitFor(`document.querySelector("#pacman-mazes label")`)
	p.click("#watch-autopilot")
	p.waitForText("#hint", "The computer is steering.")
	p.waitForText("#banner", "YOU WIN!")
}

func TestTheLobbyOffersBothMazesAndTakesMyOwnFiles(t *testing.T) {
	t.Parallel()
	p, url, folder := newPage(t, 1280, 720), serve(t), t.TempDir()
	p.open(url)
	p.click("label:has([data-maze=tunnels])")
	p.click("#play-pacman")
	p.waitFor(colourAt + `(168, 222) == "255,42,42"`) // Blinky

	p.open(url)
	p.middleOf("#pacman-drop")
	p.allowFailedRequests()
	drop := func(name, maze string) {
		config := writeFile(t, folder, "config.json.txt", mazetest.Config(9, mazetest.Level{PacMan: 4}))
		p.chooseFiles("#pacman-files", writeFile(t, folder, name, maze), config)
		p.waitForText("#pacman-problems", name)
	}
	drop("stray.txt", mazetest.Map("#.{p#"))
	p.waitForText("#play-pacman", "anyway")
	drop("broken.txt", "777")
	p.waitForText("#play-pacman", "Play Pac-Man")
	drop("&lt;mine.txt", mazetest.Map("#.8p#"))
	p.waitForText("#pacman-problems", "&lt;mine.txt:4:3: warning: unknown map character '8'")
	p.click("#play-pacman")
	p.waitForText("#standing", "lives 9")
	p.waitForText("#level", "Level 1/1")
	p.openMyMatches()
	p.waitForText("#unfinished", "Pac-Man: &lt;mine")

	p.open(url)
	p.middleOf("#pacman-drop")
	p.chooseFiles("#pacman-files", writeFile(t, folder, "tiny.lay", "%%%%\n%.P%\n%%%%\n"))
	p.waitForText("#pacman-problems", "this is a Berkeley layout, and here everyone moves at once")
	p.click("#play-pacman")
	p.waitForText("#banner", "YOU WIN!")
}

func TestSwipesSteerOnAPhoneAndTheMazeIsSharp(t *testing.T) {
	t.Parallel()
	p := newPage(t, 390, 844, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch)
	p.open(serveMaze(t, mazetest.Level{PacMan: 4}, "#p#", "#.#") + "/pacman")
	p.waitForText("#banner", "READY!")
	if got := eval[string](p, `{
		const canvas = document.querySelector("#screen");
		[canvas.width, Math.round(canvas.getBoundingClientRect().width * 3)].join()
	}`); got != "1148,1148" {
		t.Errorf("the canvas and its box are %s device pixels wide, want 41 a cell", got)
	}
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove"} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: kind, TouchPoints: []*input.TouchPoint{{X: 200, Y: float64(300 + 40*i)}},
		})
		expect.NoError(t, err)
	}
	p.waitForText("#banner", "YOU WIN!")
}
