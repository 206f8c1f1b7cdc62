package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"gamehall/internal/testkit/expect"
)

// seesPacMan is JavaScript for whether the rows of the canvas between the banner and the lives have a run of his
// yellow that is over 12 CSS pixels long. His dot on the plan is shorter, and so is he in the whole of a large maze.
const seesPacMan = `(() => {
	const canvas = document.querySelector("#screen"), top = 40 * devicePixelRatio;
	const {data} = canvas.getContext("2d").getImageData(0, top, canvas.width, canvas.height - 2 * top);
	let run = 0;
	for (let i = 0; i < data.length && run <= 12 * devicePixelRatio; i += 4) run = data[i] == 255 && data[i + 1] == 255 && data[i + 2] == 0 ? run + 1 : 0;
	return run > 12 * devicePixelRatio;
})()`

func (p *page) swipe(fromX, fromY, toX, toY float64) {
	p.t.Helper()
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: fromX, Y: fromY}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: (fromX + toX) / 2, Y: (fromY + toY) / 2}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: toX, Y: toY}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		expect.NoError(p.t, err)
	}
}

func TestTheLargestMazeIsMadePlayedWatchedAndReplayedOnAPhone(t *testing.T) {
	t.Parallel()
	url := serve(t)
	e := editor{newPage(t, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)}
	e.open(url + "/maze-editor")
	e.middleOf("#start-generated:enabled")
	e.fillIn("#generate-columns", "64")
	e.fillIn("#generate-rows", "40")
	e.click("#start-generated")
	e.waitForRow(39, strings.Repeat("#", 64))
	e.waitForText("#faults", "ready to play")

	// He starts in the top left corner, and the only pellet is in the bottom right one.
	wall := strings.Repeat("%", 64) + "\n"
	layout := wall + "%P" + strings.Repeat(" ", 61) + "%\n" + strings.Repeat(wall[:62]+" %\n", 60) + wall[:62] + ".%\n" + wall
	e.chooseFiles("#open-files", writeFile(t, t.TempDir(), "corner.lay", layout))
	e.waitForRow(62, strings.Repeat("#", 62)+"7#")
	e.fillIn("#speed-pacman", "12")
	for range 4 {
		e.click("#zoom-in")
	}
	e.click("#brushes label:has([data-brush='0'])")
	e.touch("touchStart", [2]int{32, 30})
	e.touch("touchEnd")
	dug := strings.Repeat("#", 30) + "0##0" + strings.Repeat("#", 28) + "0#"
	e.waitForRow(32, dug)
	e.click("#move")
	x, y := e.middleOf("#sheet")
	eval[int](e.page, `window.scrolledBefore = Math.round(document.querySelector("#sheet").scrollLeft)`)
	e.swipe(x, y, x-120, y)
	e.waitFor(`document.querySelector("#sheet").scrollLeft > scrolledBefore + 50`)
	e.waitUntilSaved()
	e.waitForRow(32, dug)

	e.click("#play-draft")
	e.waitForText("#zoom", "Zoom out")
	e.waitFor(seesPacMan)
	watcher := newPage(t, 390, 844, chromedp.EmulateMobile)
	watcher.open(eval[string](e.page, "location.href"))
	watcher.waitFor(seesPacMan)
	e.swipe(100, 500, 200, 500)
	e.waitFor(`fetch("/api/matches/" + new URLSearchParams(location.search).get("match")).then(r => r.json()).then(m => m.view.pacman.x == 1000)`)
	watcher.waitForFrames(30)
	watcher.waitFor(seesPacMan)
	watcher.click("#zoom")
	watcher.waitFor("!" + seesPacMan)
	e.waitFor(seesPacMan)
	e.swipe(200, 400, 200, 500)
	e.waitForText("#banner", "YOU WIN!")
	e.click("#watch-replay")
	e.waitForText("#hint", "replay")
	e.waitFor(seesPacMan)
	e.waitForText("#banner", "YOU WIN!")
}
