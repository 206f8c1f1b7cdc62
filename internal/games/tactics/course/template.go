package course

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gamehall/source"
	"gamehall/tactics"
)

// Where things are in a course project.
const (
	pageFile     = "app/views/gamescreen.scala.html"
	assetsFolder = "app/assets"
	scriptFile   = assetsFolder + "/js/cardgame.js"
	confFolder   = "conf/gameconfs"
)

// A Template is an unmodified course project, of 2021 to 2024: a page, its
// scripts and its art. It is a [view.Art]. No rule comes from it.
type Template struct {
	templateArt
	page   string
	traits Traits
}

var (
	assetRoute    = regexp.MustCompile(`@routes\.Assets\.at\("([^"]*)"\)`)
	socketRoute   = regexp.MustCompile(`@routes\.GameScreenController\.socket(\(\))?\.webSocketURL\(request\)`)
	noticeBox     = regexp.MustCompile(`player1Notification\.width\s*=\s*(\d+)`)
	imageInScript = regexp.MustCompile(`["'](assets/[^"']+)["']`)
)

// LoadTemplate reads a course project. Its error names all that is missing.
func LoadTemplate(project fs.FS) (*Template, error) {
	var missing []string
	for _, name := range []string{pageFile, scriptFile, confFolder + "/tile.json", avatarFile(1), avatarFile(2), confFolder + "/cards"} {
		if _, err := fs.Stat(project, name); err != nil {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("it is not a course template, as it lacks %s", strings.Join(missing, ", "))
	}
	page, pageErr := fs.ReadFile(project, pageFile)
	script, scriptErr := fs.ReadFile(project, scriptFile)
	if err := errors.Join(pageErr, scriptErr); err != nil {
		return nil, err
	}

	t := &Template{traits: traitsOf(script)}
	// The first line declares the Scala template's parameters.
	_, t.page, _ = strings.Cut(source.Decode(pageFile, page).Text(), "\n")
	t.page = assetRoute.ReplaceAllString(t.page, "assets/$1") // relative, as the script's own are
	if !socketRoute.MatchString(t.page) {
		return nil, fmt.Errorf("%s does not ask for the game's socket", pageFile)
	}
	var images []string
	for _, found := range imageInScript.FindAllSubmatch(script, -1) {
		images = append(images, string(found[1]))
	}
	return t, t.load(project, images)
}

// traitsOf reads each trait by itself, because the years' clients mix them.
func traitsOf(script []byte) Traits {
	traits := Traits{Defers: true, RowFirst: !bytes.Contains(script, []byte("yfirst")), NoticeWidth: 16}
	const widePixels = 800
	if found := noticeBox.FindSubmatch(script); found != nil {
		if pixels, _ := strconv.Atoi(string(found[1])); pixels >= widePixels {
			traits.NoticeWidth = 38
		}
	}
	return traits
}

// Page returns the game's page, talking to a socket.
func (t *Template) Page(socketURL string) string {
	return socketRoute.ReplaceAllLiteralString(t.page, html.EscapeString(socketURL))
}

// Traits returns how the template's client must be paced.
func (t *Template) Traits() Traits { return t.traits }

// Decks returns the two decks that the template has the most art for, in the
// set's order.
func (t *Template) Decks(cards *tactics.CardSet) [2]string {
	decks := cards.Decks()
	// lacking gives the share of a deck that has no art, in thousandths.
	lacking := func(d *tactics.Deck) (n int) {
		for _, id := range d.Cards {
			if t.portraits[keyOf(cards.Card(id).Name)] == nil {
				n++
			}
		}
		return 1000 * n / len(d.Cards)
	}
	best := slices.SortedStableFunc(slices.Values(decks), func(a, b *tactics.Deck) int { return lacking(a) - lacking(b) })[:2]
	decks = slices.DeleteFunc(decks, func(d *tactics.Deck) bool { return !slices.Contains(best, d) })
	return [2]string{decks[0].ID, decks[1].ID}
}
