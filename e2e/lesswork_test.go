package e2e

import (
	_ "embed"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/unpainted.js
var unpaintedScript string

// silentScript lets a page make its sounds as usual, in an audio context that never plays them.
// A real context works all the time, even through silence.
const silentScript = `window.AudioContext = class extends OfflineAudioContext {
	state = "running";
	constructor() { super({length: 1, sampleRate: 48000}) }
}`

// doLessWork leaves out what most tests do not look at or listen to.
func (p *page) doLessWork() {
	p.t.Helper()
	p.runOnEveryLoad(unpaintedScript)
	p.silencer = p.runOnEveryLoad(silentScript)
	p.saveData(true)
}

// allowSound gives the browser's own audio to the pages that the tab opens from now on.
func (p *page) allowSound() {
	p.t.Helper()
	params := cdppage.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: p.silencer}
	_, err := chromedp.Call(p.ctx, cdppage.RemoveScriptToEvaluateOnNewDocument, params)
	expect.NoError(p.t, err)
}

// runOnEveryLoad has the tab run a script ahead of each page's own.
func (p *page) runOnEveryLoad(script string) cdppage.ScriptIdentifier {
	p.t.Helper()
	params := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	added, err := chromedp.Call(p.ctx, cdppage.AddScriptToEvaluateOnNewDocument, params)
	expect.NoError(p.t, err)
	return added.Identifier
}

// saveData sets the browser's data saver. With it on, the card table loads only the pictures that it shows.
func (p *page) saveData(on bool) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetDataSaverOverride, emulation.SetDataSaverOverrideParams{DataSaverEnabled: &on})
	expect.NoError(p.t, err)
}
