package e2e

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// savedThings returns JavaScript that asks the server for the player's things of one kind.
func savedThings(kind string) string {
	return fmt.Sprintf(`fetch("/api/me/sync", {method: "POST", body: "{}"}).then((reply) => reply.json())
		.then(({things}) => things.filter(({kind}) => kind == %q).sort((a, b) => a.id < b.id ? -1 : 1))`, kind)
}

func (p *page) waitUntilSaved() {
	p.t.Helper()
	p.waitFor(`document.querySelector("#saving [data-is=saved]")`)
}

// The folder browser-1 has the database of the release dec271e, and all that its pages kept in a browser that used it.
func TestWhatTheReleaseLeftInABrowserMovesOverAndOnToAnotherDevice(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	expect.NoError(t, os.CopyFS(data, os.DirFS("testdata/browser-1")))
	stored, err := os.ReadFile("testdata/browser-1/storage.json")
	expect.NoError(t, err)
	url := serve(t, "--data", data)
	lab := cardTable{newPage(t, 1280, 720)}
	lab.open(url + "/healthz")
	eval[bool](lab.page, fmt.Sprintf("Boolean(Object.assign(localStorage, %s))", stored))
	lab.open(url)
	lab.waitFor(`document.querySelector("#deck label:has(:checked)")?.title == "Imps" && document.querySelector("#player-name").value == "Ada"`)
	lab.click("#nav-me")
	const all = "1 maze, 2 cards, 1 deck, 3 seats in matches, 1 league, 1 finished lesson."
	lab.waitForText("#kept", all)
	lab.waitUntilSaved()
	for kind, old := range map[string]string{"maze": `[read("maze-draft")]`, "card": `read("card-draft").cards`, "deck": `read("card-draft").decks`} {
		lab.waitFor(fmt.Sprintf(`%s.then((things) => {
			const read = (key) => JSON.parse((%s)["gamehall-" + key]);
			return JSON.stringify(things.map(({data}) => data)) == JSON.stringify(%s);
		})`, savedThings(kind), stored, old))
	}
	lab.click("#get-link")
	link := lab.valueOf("#my-link")
	lab.press(kb.Escape)
	lab.click("#sign-out")
	lab.click("#confirm")
	lab.waitForText("#me-note", "signed out")
	lab.waitForText("#kept", "Nothing yet")
	expect.Equal(t, "keys left in the browser", eval[int](lab.page, "localStorage.length"), 0)

	phone := newPhone(t, 390, 844)
	phone.open(url + "/maze-editor")
	phone.click("#start-blank:enabled")
	phone.open(link)
	phone.click("#sign-in")
	phone.waitForText("#kept", strings.Replace(all, "1 maze", "2 mazes", 1))
	phone.click("#nav-learn")
	phone.waitForText("#lessons", "✓ Move and attack")
	phone.click("#nav-leagues")
	phone.click("#my-leagues a")
	phone.middleOf("#close-league")
	phone.click("#nav-matches")
	phone.waitForText("#unfinished", "Imps v Sandstorm")
	phone.click("[data-game=tactics] .continue")
	phone.waitForText("#player-1", "Ada (you)")
	phone.middleOf("#invite-link")

	phone.open(url + "/me")
	folder := t.TempDir()
	phone.allowDownloads(folder)
	phone.click("#download-all")
	archive, err := zip.OpenReader(phone.awaitDownload(folder, "gamehall.zip"))
	expect.NoError(t, err)
	defer archive.Close()
	configs, err := fs.Glob(archive, "mazes/* Old maze/config.json")
	expect.NoError(t, err)
	files := t.TempDir()
	expect.NoError(t, os.CopyFS(files, archive))
	if cards, _ := fs.ReadFile(archive, "cards.json"); len(configs) != 1 || !strings.Contains(string(cards), "Unfinished") {
		t.Fatalf("the download has the mazes %q and the cards %s", configs, cards)
	}
	if summary := output(t, "check", files+"/"+configs[0]); !strings.Contains(summary, "7 lives and ") {
		t.Errorf("the downloaded maze reads as %s", summary)
	}
	phone.click("#delete-all")
	phone.click("#confirm")
	phone.waitForText("#me-note", "all deleted")
	lab.allowFailedRequests()
	lab.open(link)
	lab.click("#sign-in")
	lab.waitForText("#me-note", "no longer opens anything")
}

func TestTwoDevicesOnTwoNodesSeeEachOthersChanges(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t).NewDatabase()
	first, second := editor{newPage(t, 1280, 720)}, editor{newPage(t, 1280, 720)}
	one, _ := startServer(t, "--addr", "127.0.0.1:0", "--database", database)
	other, _ := startServer(t, "--addr", "127.0.0.1:0", "--database", database)
	first.open(one + "/maze-editor")
	first.click("#start-blank:enabled")
	first.waitUntilSaved()
	link := eval[string](first.page, `fetch("api/me/link", {method: "POST"}).then((reply) => reply.json()).then(({link}) => link)`)
	second.open(strings.Replace(link, one, other, 1))
	second.click("#sign-in")
	second.waitForText("#kept", "1 maze")
	second.click("#nav-make")
	second.middleOf("#mazes button")
	second.fillIn("#title", "From the other")
	first.waitForText("#mazes", "From the other")
}

func TestWithStorageBlockedWorkIsSavedOrPlainlyIsNot(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	url, server := startServer(t, "--data", data, "--addr", freeAddress(t))
	e := editor{newPage(t, 1280, 720)}
	e.allowFailedRequests()
	// This is what a browser does when its user has blocked sites' data.
	const block = `for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {get() { throw new DOMException("blocked") }})`
	_, err := chromedp.Call(e.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: block})
	expect.NoError(t, err)
	e.open(url + "/maze-editor")
	e.waitForText("#faults", "No faults")
	expect.NoError(t, server.Process.Kill())
	e.fillIn("#title", "Made in an outage")
	e.waitForText("#saving", "Not saved. The server cannot be reached. Keep this tab open")
	e.waitForText("#faults", "Not checked")
	startServer(t, "--data", data, "--addr", strings.TrimPrefix(url, "http://"))
	e.waitUntilSaved()
	e.waitForText("#faults", "No faults")
	e.do(chromedp.Reload())
	e.waitForText("#mazes", "Made in an outage")

	e.open(url)
	e.click("#play-tactics")
	cardTable(e).settle()
	e.openMyMatches()
	e.waitForText("#unfinished", "Your turn")
}
