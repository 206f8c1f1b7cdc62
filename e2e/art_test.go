package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"gamehall/internal/testkit/expect"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// picture returns a screenshot of the window.
func (p *page) picture() image.Image {
	p.t.Helper()
	shot, err := chromedp.Call(p.ctx, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	expect.NoError(p.t, err)
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	expect.NoError(p.t, err)
	return picture
}

// wantArt checks that the first element of each selector can be seen: the screen must change, where it stands, when it is hidden.
func (p *page) wantArt(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.middleOf(selector)
		element := fmt.Sprintf("document.querySelector(%q)", selector)
		// A picture that failed to load would show its browser's own sign of that.
		p.waitFor(fmt.Sprintf("!(%[1]s instanceof Image) || %[1]s.complete && %[1]s.naturalWidth > 0", element))
		at := eval[[4]int](p, `(({left, top, right, bottom}) => [left, top, right, bottom].map((n) => Math.round(n * devicePixelRatio)))(`+element+`.getBoundingClientRect())`)
		with := p.picture()
		eval[string](p, element+`.style.visibility = "hidden"`)
		without := p.picture()
		eval[string](p, element+`.style.visibility = ""`)
		const leastShare = 0.02
		if share := differingShare(with, without, image.Rect(at[0], at[1], at[2], at[3])); share < leastShare {
			p.t.Errorf("%s shows in only %.1f%% of its box", selector, 100*share)
		}
	}
}

// differingShare returns how much of a box is plainly another colour in two pictures.
func differingShare(a, b image.Image, box image.Rectangle) float64 {
	const plainly = 0x3000
	apart := func(x, y uint32) bool { return max(x, y)-min(x, y) > plainly }
	box = box.Intersect(a.Bounds())
	differing := 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if apart(r1, r2) || apart(g1, g2) || apart(b1, b2) {
				differing++
			}
		}
	}
	return float64(differing) / float64(max(box.Dx()*box.Dy(), 1))
}
