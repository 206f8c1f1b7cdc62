package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A page is a tab of a real Chromium. Any console error fails its test.
type page struct {
	t   *testing.T
	ctx context.Context
}

// browser is the one Chromium that the tests share, because starting it is costly.
var browser struct {
	start sync.Once
	ctx   context.Context
	err   error
	stop  func()
}

func sharedBrowser(t *testing.T) context.Context {
	t.Helper()
	path := need(t, os.Getenv("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	browser.start.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute),
			// This flag shares memory through files on disk, which is a tenth more work, so it is on only if it must be.
			chromedp.Flag("disable-dev-shm-usage", sharedMemoryIsSmall()),
			// These only spare Chromium some processes of its own, which no page can tell.
			chromedp.Flag("disable-features", "site-per-process,Translate,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"+
				"PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
			chromedp.Flag("in-process-gpu", true), chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
			// Chromium can crash if it adds a variable to its environment while another thread reads one. So it
			// is given the two that it always sets, and does without the software GPU, which would set a third.
			chromedp.Env("DBUS_SESSION_BUS_ADDRESS=disabled:", "FC_FONTATIONS=1"), chromedp.Flag("disable-software-rasterizer", true))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
		}
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, closeTab := chromedp.NewContext(allocator)
		browser.ctx = ctx
		browser.stop = func() { closeTab(); stop() }
		browser.err = chromedp.Do(ctx)
	})
	expect.NoError(t, browser.err)
	return browser.ctx
}

// newPage opens a blank window of the given size, with storage and cookies of its own.
func newPage(t *testing.T, width, height int64, emulate ...chromedp.EmulateViewportOption) *page {
	t.Helper()
	ctx, stopClock := context.WithTimeout(sharedBrowser(t), 10*time.Minute)
	t.Cleanup(stopClock)
	p := openTab(ctx, t, chromedp.WithNewBrowserContext())
	p.do(chromedp.EmulateViewport(width, height, emulate...))
	return p
}

// newTab opens another tab of the same browser.
func (p *page) newTab() *page {
	p.t.Helper()
	tab := openTab(p.ctx, p.t)
	tab.do(chromedp.EmulateViewport(1280, 720))
	return tab
}

// openTab opens a tab in which any console error fails the test. It asks
// for reduced motion, because without a GPU the idle animations alone fill a core.
func openTab(parent context.Context, t *testing.T, options ...chromedp.ContextOption) *page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p := &page{t: t, ctx: ctx}
	watched := make(chan struct{})
	t.Cleanup(func() { closeTab(); <-watched })
	console := chromedp.Console(ctx)
	go func() {
		defer close(watched)
		for message, err := range console {
			// Once the test is over its server is gone, and the page may complain of that.
			if err != nil || t.Context().Err() != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException {
				t.Errorf("the console shows an error: %+v", message)
			}
		}
	}()
	p.preferMotion("reduce")
	// chromedp asks for reports of every request, style sheet and change to the page, which no test reads.
	// A request that fails is still an error in the console. chromedp's actions that take
	// a selector would wait for ever without the reports, so use this file's methods in their place.
	for _, stopReports := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		_, err := chromedp.Call(ctx, stopReports, cdp.Empty{})
		expect.NoError(t, err)
	}
	return p
}

// preferMotion sets prefers-reduced-motion to "reduce" or "no-preference".
func (p *page) preferMotion(preference string) {
	p.t.Helper()
	feature := &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: preference}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
	expect.NoError(p.t, err)
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	expect.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func (p *page) open(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
}

// press types keys, such as kb.ArrowLeft, into the page.
func (p *page) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// lobbyIsStill is JavaScript that is false while the lobby is filling in, which moves its buttons.
const lobbyIsStill = `/won|not known/.test(document.querySelector("#odds")?.textContent ?? "not known")`

// openMyMatches goes to that page from any other of the site.
func (p *page) openMyMatches() {
	p.t.Helper()
	p.open(eval[string](p, `new URL("matches", location.href).href`))
}

// middleOf waits for an element to show, and returns its middle.
func (p *page) middleOf(selector string) (x, y float64) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("document.querySelector(%q)?.checkVisibility() && %s", selector, lobbyIsStill))
	at := eval[[2]float64](p, fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector))
	return at[0], at[1]
}

// click uses the real mouse, so it hits whatever lies on top.
func (p *page) click(selector string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("!document.querySelector(%q).disabled", selector))
	p.do(chromedp.MouseClickXY(p.middleOf(selector)))
}

func (p *page) doubleClick(selector string) {
	p.t.Helper()
	x, y := p.middleOf(selector)
	p.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// chooseFiles gives files to an <input type="file">, as a person does in its dialog.
func (p *page) chooseFiles(selector string, paths ...string) {
	p.t.Helper()
	find := fmt.Sprintf("document.querySelector(%q)", selector)
	p.waitFor(find)
	input := eval[*runtime.RemoteObject](p, find)
	_, err := chromedp.Call(p.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, ObjectID: input.ObjectID})
	expect.NoError(p.t, err)
}

// waitFor waits for a JavaScript expression, or its promise, to be truthy, also across a navigation.
func (p *page) waitFor(condition string) {
	p.t.Helper()
	// The page does the asking, which costs far less than a message for each try.
	watch := `new Promise((resolve) => {
		const giveUp = performance.now() + 1000;
		const look = async () => {
			let met = false;
			try { met = Boolean(await (` + condition + `)) } catch {}
			if (met || performance.now() > giveUp) resolve(met);
			else setTimeout(look, 15);
		};
		look();
	})`
	var err error
	for deadline := time.Now().Add(*patience); time.Now().Before(deadline) && p.ctx.Err() == nil; {
		var met bool
		met, err = chromedp.Run(p.ctx, chromedp.Evaluate[bool](watch, chromedp.EvalAwaitPromise))
		if met {
			return
		}
	}
	p.t.Fatalf("never true: %s (%v)\nThe page says: %.1000q", condition, err, eval[string](p, "document.body.textContent.replace(/\\s+/g, ' ')"))
}

// waitForFrames waits until the page has been drawn so many more times. It shows that
// something stays put by the page's own clock, however busy the machine is.
func (p *page) waitForFrames(count int) {
	p.t.Helper()
	eval[bool](p, fmt.Sprintf(`(async () => {
		for (let n = 0; n < %d; n++) await new Promise(requestAnimationFrame);
		return true;
	})()`, count))
}

// waitForText waits for an element's text to contain something.
func (p *page) waitForText(selector, text string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

// eval returns the value of a JavaScript expression, awaiting it if need be.
func eval[T any](p *page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	expect.NoError(p.t, err)
	return value
}

var patience = flag.Duration("patience", time.Minute, "how long a page gets to do what a test expects")

func (p *page) bringToFront() {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, cdppage.BringToFront, cdp.Empty{})
	expect.NoError(p.t, err)
}

// allowDownloads has the browser save what the tab downloads in a folder.
func (p *page) allowDownloads(folder string) {
	p.t.Helper()
	params := cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID}
	_, err := chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, params)
	expect.NoError(p.t, err)
}

// awaitDownload returns the path of a file, which gets its name only once it is whole.
func (p *page) awaitDownload(folder, name string) string {
	p.t.Helper()
	path := filepath.Join(folder, name)
	for deadline := time.Now().Add(*patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			return path
		}
	}
	p.t.Fatal(name, "was not downloaded")
	return ""
}
