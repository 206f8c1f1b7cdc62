package e2e

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A page is a tab of a real Chromium. Any console error fails its test.
type page struct {
	t   *testing.T
	ctx context.Context
}

// newPage starts a browser with a blank tab of the given size.
func newPage(t *testing.T, width, height int64, emulate ...chromedp.EmulateViewportOption) *page {
	t.Helper()
	path := need(t, os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	ctx, stopClock := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := &page{t, ctx}
	watched := make(chan struct{})
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock(); <-watched })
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
	p.do(chromedp.EmulateViewport(width, height, emulate...))
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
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

// middleOf waits for an element to show, and returns its middle.
func (p *page) middleOf(selector string) (x, y float64) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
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
	p.do(chromedp.MouseClickXY(p.middleOf(selector)))
}

// waitFor waits for a JavaScript expression to be truthy, also across a navigation.
func (p *page) waitFor(condition string) {
	p.t.Helper()
	var err error
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var met bool
		if met, err = chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); met {
			return
		}
	}
	p.t.Fatalf("never true: %s (%v)", condition, err)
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
	must(p.t, err)
	return value
}
