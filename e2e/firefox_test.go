package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// A firefox is one tab, driven by WebDriver BiDi.
type firefox struct {
	t      *testing.T
	conn   *websocket.Conn
	tab    string
	nextID int
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	process := exec.CommandContext(t.Context(), need(t, os.Getenv("FIREFOX"), "firefox-esr", "firefox"),
		"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	// Fewer processes and fewer display frames are less work.
	writeFile(t, profile, "user.js", `
		user_pref("ui.prefersReducedMotion", 1);
		user_pref("dom.ipc.processPrelaunch.enabled", false);
		user_pref("fission.autostart", false);
		user_pref("dom.ipc.processCount", 1);
		user_pref("browser.tabs.remote.separatePrivilegedContentProcess", false);
		user_pref("browser.newtabpage.enabled", false);
		user_pref("browser.newtab.preload", false);
		user_pref("extensions.webextensions.remote", false);
		user_pref("network.process.enabled", false);
		user_pref("layout.frame_rate", 10);`)
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	said, err := process.StderrPipe()
	expect.NoError(t, err)
	expect.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	var url string
	for lines := bufio.NewScanner(said); url == "" && lines.Scan(); {
		_, url, _ = strings.Cut(lines.Text(), "BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, said) }()
	conn, _, err := websocket.Dial(t.Context(), url+"/session", nil) //nolint:bodyclose // the library closes it
	expect.NoError(t, err)
	f := &firefox{t: t, conn: conn}
	f.call("session.new", object{"capabilities": object{}})
	var opened struct{ Context string }
	expect.NoError(t, json.Unmarshal(f.call("browsingContext.create", object{"type": "tab"}), &opened))
	f.tab = opened.Context
	return f
}

// call returns a command's result, which is nil if it failed.
func (f *firefox) call(method string, params object) json.RawMessage {
	f.t.Helper()
	f.nextID++
	expect.NoError(f.t, wsjson.Write(f.t.Context(), f.conn, object{"id": f.nextID, "method": method, "params": params}))
	var reply struct{ Result json.RawMessage }
	expect.NoError(f.t, wsjson.Read(f.t.Context(), f.conn, &reply))
	return reply.Result
}

func (f *firefox) open(url string) {
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
}

// waitFor waits for a JavaScript expression to give some text, and returns it.
func (f *firefox) waitFor(expression string) string {
	f.t.Helper()
	var found struct{ Result struct{ Value any } }
	var text string
	eventually(f.t, expression, func() bool {
		_ = json.Unmarshal(f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}), &found)
		text, _ = found.Result.Value.(string)
		return text != ""
	})
	return text
}

func (f *firefox) waitForText(selector, text string) {
	f.t.Helper()
	f.waitFor(fmt.Sprintf(`document.querySelector(%q).textContent.includes(%q) ? "yes" : ""`, selector, text))
}

func (f *firefox) perform(kind string, actions ...object) {
	f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": kind, "id": kind, "actions": actions}}})
}

// click uses the real mouse, so it misses if the styles have gone wrong.
func (f *firefox) click(selector string) {
	f.t.Helper()
	var x, y int
	_, err := fmt.Sscan(f.waitFor(fmt.Sprintf(`{
		const box = document.querySelector(%q).getBoundingClientRect();
		box.width ? Math.round(box.x + box.width / 2) + " " + Math.round(box.y + box.height / 2) : "";
	}`, selector)), &x, &y)
	expect.NoError(f.t, err)
	f.perform("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func TestBothGamesPlayInFirefox(t *testing.T) {
	t.Parallel()
	f, url := startFirefox(t), serveMaze(t, mazetest.Level{PacMan: 4}, "#p#", "#.#")

	f.open(url + "/game")
	f.click("#tile-b3.ready")
	f.click("#tile-d3[data-mode=open]")
	f.click("#end-turn")
	f.waitForText("#log", "Your Avatar moves from b3 to d3.Round 1: opponent's turn.")
	f.waitFor(`document.querySelector(".old-browser").checkVisibility() ? "" : "new enough"`)

	f.open(url + "/pacman")
	f.waitForText("#banner", "READY!")
	const arrowDown = "\ue015"
	f.perform("key", object{"type": "keyDown", "value": arrowDown}, object{"type": "keyUp", "value": arrowDown})
	f.waitForText("#banner", "YOU WIN!")
}
