package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// An editor is a page that shows the maze editor.
type editor struct{ *page }

// draftMap is JavaScript for the first map of the maze on show, as the server has it.
var draftMap = savedThings("maze") + `.then((mazes) => mazes.find(({id}) => location.search.endsWith("=" + id)).data.maps[0])`

func (e editor) waitForRow(row int, want string) {
	e.t.Helper()
	e.waitFor(fmt.Sprintf("(await %s)[%d] == %q", draftMap, row, want))
}

// cell returns the middle of a cell of the map.
func (e editor) cell(row, column int) (x, y float64) {
	e.middleOf("#map")
	box := eval[[3]float64](e.page, `{ const box = document.querySelector("#map").getBoundingClientRect(); [box.x, box.y, box.width / document.querySelector("#columns").value] }`)
	return box[0] + box[2]*(float64(column)+0.5), box[1] + box[2]*(float64(row)+0.5)
}

// drag paints from one cell to another in one quick movement of the mouse.
func (e editor) drag(brush string, fromRow, fromColumn, toRow, toColumn int) {
	e.t.Helper()
	e.click(fmt.Sprintf("#brushes label:has([data-brush=%q])", brush))
	fromX, fromY := e.cell(fromRow, fromColumn)
	toX, toY := e.cell(toRow, toColumn)
	left := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}
	e.do(chromedp.MouseEvent("mousePressed", fromX, fromY, left...), chromedp.MouseEvent("mouseMoved", toX, toY, left...), chromedp.MouseEvent("mouseReleased", toX, toY, left...))
}

// touch has a finger on each of some cells, given by row and column.
func (e editor) touch(kind input.DispatchTouchEventType, cells ...[2]int) {
	e.t.Helper()
	points := []*input.TouchPoint{}
	for i, cell := range cells {
		x, y := e.cell(cell[0], cell[1])
		points = append(points, &input.TouchPoint{X: x, Y: y, ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(e.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	expect.NoError(e.t, err)
}

func (e editor) fillIn(selector, text string) {
	e.t.Helper()
	e.click(selector)
	eval[bool](e.page, `document.execCommand("selectAll")`)
	e.press(text + kb.Tab)
}

// saveLinks saves the files behind some links, and returns their paths.
func (p *page) saveLinks(selector string) (paths []string) {
	p.t.Helper()
	folder := p.t.TempDir()
	p.allowDownloads(folder)
	for i, name := range eval[[]string](p, fmt.Sprintf("[...document.querySelectorAll(%q)].map((link) => link.download)", selector)) {
		p.click(fmt.Sprintf("%s:nth-child(%d)", selector, i+1))
		paths = append(paths, p.awaitDownload(folder, name))
	}
	return paths
}

func TestAMazeIsDrawnWonAndOpenedInAnotherProfile(t *testing.T) {
	t.Parallel()
	e, url := editor{newPage(t, 1280, 720)}, serve(t)
	e.open(url)
	e.click("#nav-make")
	e.waitForText("#faults", "ready to play")
	e.wantArt("#map", "#brushes canvas")
	e.click("#start-blank")
	e.waitForText("#faults", "The map has no Pac-Man")
	e.drag("#", 2, 1, 2, 7)
	e.waitForRow(2, "###############") // by the mirror
	e.click("#undo")
	e.waitForRow(2, "#0000000000000#")
	e.click("#redo")
	e.click("#mirror")
	e.drag("7", 1, 1, 1, 4)
	e.drag("7", 5, 5, 5, 5)
	e.press(strings.Repeat(kb.ArrowUp, 4) + "p")
	e.waitForRow(1, "#7777p00000000#")
	e.waitForText("#faults", "Row 6, column 6: this pellet cannot be reached")
	e.waitFor(`document.querySelector("#map").getContext("2d").getImageData(...[5.5, 5.06].map((n) => n * document.querySelector("#map").width / 15), 1, 1).data[0] == 255`)
	e.press(strings.Repeat(kb.ArrowDown, 4) + "g")
	e.waitForText("#faults", "this ghost can never reach Pac-Man")
	e.fillIn("#lives", "2147483648")
	e.waitForText("#faults", "Lives must be a whole number from 1 to 99")
	e.fillIn("#lives", "2")
	e.click("#title")
	e.press("<b>Mine</b>") // and the field still has the focus
	e.do(chromedp.Reload())
	e.waitForText("#faults", "this ghost can never reach Pac-Man")

	e.click("#judge")
	e.waitForText("#verdict", "None of them ever died")
	e.waitForText("#verdict [data-player=expert]", "40 of 40")
	e.click("#download")
	e.middleOf("#course-files a")
	saved := e.saveLinks("#own-files a")
	e.press(kb.Escape)
	e.click("#share")
	link := e.valueOf("#maze-link")
	e.press(kb.Escape)
	e.chooseFiles("#open-files", saved...)
	e.waitFor(savedThings("maze") + `.then(([a, b]) => JSON.stringify([a, b].map(({data}) => Object.entries(data).sort())).match(/^\[(.*),\1\]$/))`)
	e.click("#play-draft")
	e.waitForText("#standing", "lives 2")
	e.waitFor(`document.querySelector("#screen").width > 600`) // the whole screen would be 560 wide
	e.waitForText("#banner", "YOU WIN!")

	friend := newPage(t, 390, 844)
	friend.open(url + "/maze-editor")
	friend.click("#start-generated:enabled")
	friend.waitForText("#mazes", "Maze")
	friend.open(link)
	friend.waitForText("h1", "<b>Mine</b>")
	friend.waitForText("#scores li", "400")
	friend.click("#play-pacman")
	friend.waitForText("#best", "Best 400")
	friend.open(link)
	friend.waitForText("#scores li", "400")
	friend.click("#edit-copy")
	editor{friend}.waitForRow(1, "#7777p00000000#")
	friend.do(chromedp.Reload())
	friend.waitFor(`document.querySelectorAll("#mazes button").length == 2`)
}

func TestTheEditorOpensAnyFileAndPaintsByTouch(t *testing.T) {
	t.Parallel()
	e, folder := editor{newPage(t, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)}, t.TempDir()
	e.open(serve(t) + "/maze-editor")
	e.click("#start-blank:enabled")
	e.waitForText("#faults", "no pellet")
	e.touch("touchStart", [2]int{3, 1})
	e.touch("touchMove", [2]int{3, 4})
	e.touch("touchEnd")
	e.waitForRow(3, "#####00000#####")
	e.touch("touchStart", [2]int{5, 6})
	e.touch("touchStart", [2]int{5, 6}, [2]int{5, 8})
	for apart := 2; apart <= 6; apart++ {
		e.touch("touchMove", [2]int{5, 7 - apart}, [2]int{5, 7 + apart})
	}
	e.touch("touchEnd")
	e.waitFor(`visualViewport.scale > 1`)
	e.waitFor(`document.querySelector("#saving [data-is=saved]")`)
	e.waitForRow(5, "#0000000000000#")
	for name, file := range map[string][2]string{"a.lay": {"%%%%\n%Po%\n%%%%", "#pz#"}, "faulty.txt": {"####\n#7?\n####", "#700"}} {
		writeFile(t, folder, name, file[0])
		e.chooseFiles("#open-files", filepath.Join(folder, name))
		e.waitForRow(1, file[1])
		e.waitForText("#editor-note", name)
	}
	e.waitFor(`document.querySelectorAll("#mazes button").length == 3`)
}

func TestBothGamesStartFromAPhonesFirstScreen(t *testing.T) {
	t.Parallel()
	url := serve(t)
	for _, size := range [][2]int64{{390, 844}, {844, 390}} {
		p := newPage(t, size[0], size[1], chromedp.EmulateMobile)
		for door, page := range map[string]string{"#quick-tactics": "/game", "#quick-pacman": "/pacman"} {
			p.open(url)
			p.waitFor(fmt.Sprintf(`document.querySelector("%s .button").getBoundingClientRect().bottom < innerHeight && document.body.scrollWidth <= %d`, door, size[0]))
			p.click(door)
			p.waitFor(fmt.Sprintf("location.pathname == %q", page))
		}
	}
}
