package view

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"gamehall/chance"
	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman"
)

// Picture draws the start of a game at twice its stage's size, with no text.
func Picture(setup *pacman.Setup) image.Image {
	const zoom = 2
	scenery := SceneryOf(setup.Maze())
	stage := scenery.Stage
	picture := image.NewRGBA(image.Rect(stage.X*zoom, stage.Y*zoom, (stage.X+stage.Width)*zoom, (stage.Y+stage.Height)*zoom))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.Black), image.Point{}, draw.Src)
	start := pacman.Start(setup, chance.Number(1))
	sheet := sprites.Instance()
	areas := sheet.Areas()
	for _, item := range slices.Concat(scenery.Walls, scenery.Pellets, Actors(&start)) {
		area := areas[item.Sprite]
		half := area.Size().Mul(zoom).Div(2 * sprites.Scale)
		centre := image.Pt(int(item.X*zoom), int(item.Y*zoom))
		draw.ApproxBiLinear.Scale(picture, image.Rectangle{centre.Sub(half), centre.Add(half)}, sheet.Image(), area, draw.Over, nil)
	}
	return picture
}
