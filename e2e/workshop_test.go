package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp"
)

// fieldAt returns the selector of the workshop's field for a path of the card or deck.
func fieldAt(path string) string { return fmt.Sprintf("[id=%q]", "field."+path) }

// buildDeck makes a deck of one card, over and over.
func (c cardTable) buildDeck(name, search string) {
	c.t.Helper()
	c.click("#new-deck")
	c.press(name)
	c.waitForText("#bench .fault", "must have 3 to 60")
	c.click("#filter-words")
	c.press(search)
	for copies := 1; copies <= 8; copies++ {
		c.click("#offered button")
		c.waitForText("#held", fmt.Sprint("×", copies))
	}
	c.click("#held button")
	c.waitFor(`document.querySelector("#workshop[aria-busy=false]") && !document.querySelector(".fault") && document.querySelector("#curve").ariaLabel.includes("7")`)
}

func TestAnInventedCardIsPlayedAgainstAFriendThroughARestartToAReplay(t *testing.T) {
	t.Parallel()
	const name = "<i>Imp"
	data := t.TempDir()
	url, server := startServer(t, "--data", data, "--addr", freeAddress(t))
	host, guest := cardTable{newPage(t, 1280, 720)}, newPhone(t, 390, 844)
	host.allowFailedRequests()
	guest.allowFailedRequests()
	host.open(url + "/workshop")
	host.wantArt("#built-in-cards .art", "#built-in-cards .badge", "#built-in-decks img")
	host.click("#new-card")
	host.press(name)
	host.pick(fieldAt("kind"), "spell")
	host.pick(fieldAt("kind"), "creature")
	editor(host).fillIn(fieldAt("health"), "3")
	host.pick(fieldAt("art"), "sting-jelly")
	host.click(fieldAt("abilities.add"))
	host.pick(fieldAt("abilities.0.target"), "described")
	host.pick(fieldAt("abilities.0.target.side"), "enemy")
	host.pick(fieldAt("abilities.0.effects.0.target"), "chosen")
	editor(host).fillIn(fieldAt("abilities.0.effects.0.amount"), "99")
	host.waitForText(`[data-path="abilities.0.effects.0.amount"] .fault`, "from 1 to 20")
	editor(host).fillIn(fieldAt("abilities.0.effects.0.amount"), "10")
	host.waitForText("#preview", "Opening Gambit: deal 10 damage to an enemy unit.")
	host.do(chromedp.Reload())
	host.waitForText("#preview", name)
	host.click("#judge")
	host.waitForText("#verdict", "Too strong")
	host.pick("#swap-deck", "sandstorm")
	host.waitFor(`!document.querySelector("#verdict").textContent`)
	host.buildDeck("Imps", "deal 10")
	host.click("#judge")
	host.waitForText("#verdict", "v Sunguard")

	guest.open(url + "/workshop")
	guest.buildDeck("Clams", "pearl clam")
	host.open(url)
	host.click(`#deck label[title="Imps"]`)
	host.pick("#opponent", "human")
	host.click("#play-tactics")
	guest.open(host.valueOf("#invite-link"))
	guest.waitForText("#their-cards", name+" 2 mana. 2 attack, 3 health. Opening Gambit: deal 10")
	guest.middleOf("#own-deck")
	guest.pick("#own-deck", eval[string](guest.page, `document.querySelector("#own-deck [value^=mine]").value`))
	guest.click("#join")
	guest.waitForText("#hand", "Pearl Clam")
	host.waitFor(fmt.Sprintf("location.search == %q", eval[string](guest.page, "location.search")))

	host.settle()
	host.take("play 1 c3")
	host.waitForText("#prompt", "choose its target")
	expect.NoError(t, server.Process.Kill())
	host.waitForText("#connection", "Reconnecting")
	startServer(t, "--data", data, "--addr", strings.TrimPrefix(url, "http://"))
	for _, c := range []cardTable{host, guest} {
		c.waitFor(`!document.querySelector("#connection").textContent && document.querySelector("#tiles[aria-busy=false]")`)
	}
	host.waitForTile("h3", "target")
	host.take("place h3")
	guest.waitForTile("h3", "10 health")
	host.endTurn()
	guest.settle()
	guest.take("play 1 g3")
	guest.waitForText("#hand", "Moon Pearl")
	guest.endTurn()
	host.settle()
	host.take("play 1 c2")
	host.take("place h3")
	host.waitForText("#result-dialog[open]", "Victory")

	host.openMyMatches()
	host.waitForText("#finished", "Imps v Clams")
	file := host.download()
	guest.open(serve(t) + "/matches")
	guest.openFile(file)
	guest.waitForTile("c3", name)
}

func TestACardFileOpensIsSharedWithAnotherServerAndTried(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../docs/cards.md")
	expect.NoError(t, err)
	_, rest, _ := strings.Cut(string(manual), "```json")
	example, _, _ := strings.Cut(rest, "```")
	c := cardTable{newPage(t, 1280, 720)}
	c.open(serve(t) + "/workshop")
	c.middleOf("#new-card:enabled")
	c.chooseFiles("#open-file", writeFile(t, t.TempDir(), "embers.json", example))
	c.waitForText("#held", "Ember Imp")
	folder := t.TempDir()
	c.allowDownloads(folder)
	c.click("#download")
	saved := c.awaitDownload(folder, "cards.json")
	if summary := output(t, "check", saved); !strings.Contains(summary, "Deal 3 damage to an enemy creature, then you draw a card.") {
		t.Errorf("the download reads as %s", summary)
	}
	c.click("#share-one")
	_, fragment, _ := strings.Cut(c.valueOf("#cards-link"), "#")
	url := serve(t)
	c.open(url + "/workshop#" + fragment)
	c.waitForText("#workshop-note", "Added 3 cards and 1 deck")
	c.open(url + "/learn")
	c.open(url + "/workshop#" + fragment)
	c.waitForText("#workshop-note", "You have all of that already")
	c.click(`[aria-label="Edit Ember Imp"]`)
	c.waitForText("#preview", "summon a 1/1 Spark")
	editor(c).fillIn(fieldAt("cost"), "1")
	c.chooseFiles("#open-file", saved)
	c.waitForText("#workshop-note", "Added 1 card and 1 deck")
	c.chooseFiles("#open-file", writeFile(t, folder, "theirs.json", `{"cards":[{"id":"pyromancer","name":"Impostor","cost":9,"attack":0,"health":1}]}`))
	c.waitForText("#preview", "Impostor 2") // and so the deck Embers keeps its own Pyromancer
	c.click("#try")
	c.waitForText("#hand", "Card 1")
	c.open(url)
	c.middleOf("#first-visit") // so the trial is not there to continue
}

func TestOnlyWhatNeedsAnUnfinishedCardWaitsAndTheLobbyDealsTheNewestCard(t *testing.T) {
	t.Parallel()
	c, url := cardTable{newPage(t, 1280, 720)}, serve(t)
	c.open(url + "/workshop")
	c.buildDeck("Clams", "pearl clam")
	c.click("#to-gallery")
	c.click("#copy-comodo-charger")
	c.press("Lizard")
	c.buildDeck("Lizards", "lizard")
	c.click("#to-gallery")
	c.click(`[aria-label="Edit Lizard"]`)
	editor(c).fillIn(fieldAt("health"), "0")

	lobby := cardTable{c.newTab()}
	lobby.open(url)
	lobby.waitForText("#waiting-decks", "Lizards waits for Lizard to be mended")
	lobby.middleOf(`#deck [title=Clams]`)
	c.bringToFront()
	c.click("#remove")
	c.waitForText("#confirm-dialog[open]", "Lizard is used by Lizards")
	c.click("#confirm")
	c.click(`[aria-label="Edit Lizards"]`)
	c.waitFor(`document.querySelectorAll(".fault").length == 1`)
	c.open(url + "/me")
	c.click(".bring-back")
	c.click("#nav-cards")
	c.click(`[aria-label="Edit Lizard"]`)
	editor(c).fillIn(fieldAt("health"), "5")
	lobby.bringToFront()
	lobby.click(`#deck [title=Lizards]`)
	c.bringToFront()
	editor(c).fillIn(fieldAt("health"), "9")
	lobby.bringToFront()
	lobby.click("#play-tactics")
	lobby.waitForText("#card-1", "Lizard, 1 mana, 1 attack, 9 health")
}
