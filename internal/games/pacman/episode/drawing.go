package episode

import (
	"fmt"
	"image"
	"strings"
	"sync"

	"golang.org/x/image/draw"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
)

// Text implements [gym.Episode].
func (e *Episode) Text(int) string {
	s := e.now()
	screen := s.Maze().Screen()
	cells := make([]byte, screen.CellCount())
	e.drawCells(cells)
	var text strings.Builder
	fmt.Fprintf(&text, "score %d, lives %d, level %d, %v\n", s.Score(), s.Lives(), s.LevelNumber(), s.Phase())
	area := s.Maze().Area()
	for row := range area.Rows {
		for column := range area.Columns {
			text.WriteByte(character(cells[screen.CellAt(area.Top+row, area.Left+column).Index()]))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func character(cell byte) byte {
	const characters = "PGgo.#"
	for i, bit := range [len(characters)]byte{pacManBit, ghostBit, frightenedBit, powerBit, pelletBit, wallBit} {
		if cell&bit != 0 {
			return characters[i]
		}
	}
	return ' '
}

// Picture implements [gym.Episode]. It is always the whole screen, because a video keeps one size.
func (e *Episode) Picture(int) *image.RGBA {
	screen := e.choice.screen
	picture := image.NewRGBA(image.Rect(0, 0, int(screen.Width().Pixels()), int(screen.Height().Pixels())))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	// A level with a smaller screen than another's is put in the middle.
	own := e.now().Maze().Screen()
	margin := image.Pt(int((screen.Width() - own.Width()).Pixels()), int((screen.Height() - own.Height()).Pixels())).Div(2)
	scenery := view.SceneryOf(e.now().Maze())
	items := scenery.Walls
	for _, i := range scenery.Among(e.now().Pellets(), pacman.CellSet{}) {
		items = append(items, scenery.Pellets[i])
	}
	for _, item := range view.AppendActors(items, e.now()) {
		sprite := smallSprites()[item.Sprite]
		corner := image.Pt(int(item.X), int(item.Y)).Add(margin).Sub(sprite.Rect.Size().Div(2))
		draw.Draw(picture, sprite.Rect.Add(corner), sprite, image.Point{}, draw.Over)
	}
	return picture
}

// smallSprites have one pixel for each of the game's. Scaling is slow, so it is done once.
var smallSprites = sync.OnceValue(func() map[sprites.Name]*image.RGBA {
	sheet := sprites.Instance()
	small := map[sprites.Name]*image.RGBA{}
	for name, area := range sheet.Areas() {
		sprite := image.NewRGBA(image.Rectangle{Max: area.Size().Div(sprites.Scale)})
		draw.BiLinear.Scale(sprite, sprite.Rect, sheet.Image(), area, draw.Src, nil)
		small[name] = sprite
	}
	return small
})
