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

// Picture draws the start of a game, with no text. Unless the maze is large, that is at twice its stage's size.
func Picture(setup *pacman.Setup) image.Image {
	scenery := SceneryOf(setup.Maze())
	stage := scenery.Stage
	zoom := 2
	if stage.Width*stage.Height > WholeScreen.Width*WholeScreen.Height {
		zoom = 1
	}
	picture := image.NewRGBA(image.Rect(stage.X*zoom, stage.Y*zoom, (stage.X+stage.Width)*zoom, (stage.Y+stage.Height)*zoom))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.Black), image.Point{}, draw.Src)
	start := pacman.Start(setup, chance.Number(1))
	// A maze shows a few sprites many times, and scaling is far slower than copying.
	scaled := map[sprites.Name]*image.RGBA{}
	for _, item := range slices.Concat(scenery.Walls, scenery.Pellets, Actors(&start)) {
		sprite, isScaled := scaled[item.Sprite]
		if !isScaled {
			sprite = scaleSprite(item.Sprite, zoom)
			scaled[item.Sprite] = sprite
		}
		centre := image.Pt(int(item.X), int(item.Y)).Mul(zoom)
		draw.Draw(picture, sprite.Rect.Add(centre), sprite, sprite.Rect.Min, draw.Over)
	}
	return picture
}

// scaleSprite returns a sprite with its centre at (0, 0).
func scaleSprite(name sprites.Name, zoom int) *image.RGBA {
	sheet := sprites.Instance()
	area := sheet.Areas()[name]
	half := area.Size().Mul(zoom).Div(2 * sprites.Scale)
	sprite := image.NewRGBA(image.Rect(-half.X, -half.Y, half.X, half.Y))
	draw.ApproxBiLinear.Scale(sprite, sprite.Rect, sheet.Image(), area, draw.Src, nil)
	return sprite
}
