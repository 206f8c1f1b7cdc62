package view

import (
	"strconv"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman/entity"
	"gamehall/pacman/observer"
)

// FontSize is the height of all text, and the width of each character.
const FontSize = 16

// A HUD is the score, the lives and the banner. It is an observer, and shows
// nothing that a game has not told it.
type HUD struct {
	score  string
	lives  int
	banner observer.Banner
}

// ScoreChanged implements [observer.Observer].
func (h *HUD) ScoreChanged(score int) { h.score = strconv.Itoa(score) }

// LivesChanged implements [observer.Observer].
func (h *HUD) LivesChanged(lives int) { h.lives = lives }

// BannerChanged implements [observer.Observer].
func (h *HUD) BannerChanged(banner observer.Banner) { h.banner = banner }

// An Overlay is a [HUD] laid out.
type Overlay struct {
	Labels []Label
	Icons  []Item
	// Spoken says the same for a screen reader.
	Spoken string
	Banner string
}

// A Label is text and its top left corner.
type Label struct {
	Text   string `json:"text"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Colour string `json:"colour"` // as #RRGGBB
}

const white = "#FFFFFF"

var bannerColours = map[observer.Banner]string{observer.Ready: "#FFFF00", observer.GameOver: "#FF0000", observer.YouWin: white}

// Overlay lays out what the HUD has been told.
func (h *HUD) Overlay(stage Stage) Overlay {
	const lifeWidth = 32
	o := Overlay{Labels: []Label{}, Banner: string(h.banner)}
	scoreY := stage.Y + 20
	bannerY := 20 * FontSize
	if stage != WholeScreen {
		// A map with no margins has no row to spare, so the banner goes above it.
		scoreY = stage.Y + 2
		bannerY = scoreY + FontSize + 2
	}
	if h.score != "" {
		o.Labels = append(o.Labels, Label{h.score, stage.X + 10, scoreY, white})
		o.Spoken = "Score " + h.score + ", lives " + strconv.Itoa(h.lives)
	}
	if h.banner != observer.NoBanner {
		o.Labels = append(o.Labels, Label{o.Banner, stage.X + (stage.Width-FontSize*len(o.Banner))/2, bannerY, bannerColours[h.banner]})
	}
	icons := h.lives
	middle := stage.Y + stage.Height - lifeWidth/2
	// A page may show no more of a wide maze than the brief's width.
	if icons > min(stage.Width, WholeScreen.Width)/lifeWidth {
		icons = 1
		o.Labels = append(o.Labels, Label{strconv.Itoa(h.lives), stage.X + lifeWidth + 4, middle - FontSize/2, white})
	}
	for i := range icons {
		o.Icons = append(o.Icons, Item{sprites.PacMan(entity.Right.String()), float64(stage.X + lifeWidth/2 + i*lifeWidth), float64(middle)})
	}
	return o
}
