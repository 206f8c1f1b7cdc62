package e2e

import (
	"bytes"
	"flag"
	"image/jpeg"
	"os"
	"testing"

	"gamehall/internal/testkit/expect"
)

var retakePictures = flag.Bool("retake-pictures", false, "write the pictures of the makers' walk-throughs into docs")

func (p *page) illustrate(name string) {
	p.t.Helper()
	if *retakePictures {
		p.waitUntilSaved()
		p.waitFor(`[...document.images].every((image) => image.complete)`)
		p.waitFor(`!document.getAnimations().some((animation) => animation instanceof CSSTransition)`)
		p.waitFor(`(scrollTo(0, 0), scrollY == 0)`)
		var file bytes.Buffer
		expect.NoError(p.t, jpeg.Encode(&file, p.picture(), &jpeg.Options{Quality: 80}))
		expect.NoError(p.t, os.WriteFile("../docs/"+name+".jpg", file.Bytes(), 0o600))
	}
}

// This takes the steps of docs/mazes.md, docs/cards.md and docs/saving.md.
func TestTheMakersWalkThroughs(t *testing.T) {
	t.Parallel()
	e, url := editor{newPage(t, 1280, 860)}, serve(t)
	e.open(url + "/maze-editor")
	e.waitForText("#faults", "ready to play")
	e.fillIn("#title", "Courtyard")
	e.drag("#", 9, 2, 9, 2)
	e.drag("#", 8, 1, 8, 1)
	e.waitForText("#faults", "Row 10, column 2: this pellet cannot be reached")
	e.illustrate("maze-fault")
	e.click("#undo")
	e.click("#undo")
	e.click("#judge")
	e.waitForText("#verdict", "Games in which each cleared level 1")
	e.illustrate("maze-verdict")

	e.click("#nav-cards")
	e.middleOf("#built-in-cards .art")
	e.illustrate("card-gallery")
	e.click("#new-card")
	e.press("Ember Imp")
	e.pick(fieldAt("art"), "blaze-hound")
	e.click(fieldAt("abilities.add"))
	e.fillIn(fieldAt("abilities.0.effects.0.amount"), "2")
	e.waitForText("#preview", "Opening Gambit: deal 2 damage to the enemy avatar.")
	e.illustrate("card-form")
	e.click("#to-gallery")
	e.click("#copy-deck-sunguard")
	e.press("Embers")
	e.click("#take-comodo-charger")
	e.fillIn("#filter-words", "ember imp")
	e.click("#offered button")
	e.click("#judge")
	e.waitForText("#verdict", "Against them all")
	e.illustrate("deck-form")

	e.click("#nav-me")
	e.waitForText("#kept", "1 maze, 1 card, 1 deck")
	e.illustrate("your-things")
}
