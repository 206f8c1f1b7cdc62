package window

import (
	"bytes"
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
)

// A painter draws the description of the screen. It knows no rules.
type painter struct {
	scenery *view.Scenery
	sprites map[sprites.Name]*ebiten.Image
	font    *text.GoTextFaceSource

	// The part of the window that the game fills, and its pixels to one of the game's.
	stage *ebiten.Image
	zoom  float64
}

func newPainter(scenery *view.Scenery) (*painter, error) {
	p := &painter{scenery: scenery, sprites: map[sprites.Name]*ebiten.Image{}}
	sheet := ebiten.NewImageFromImage(sprites.Instance().Image())
	for name, area := range sprites.Instance().Areas() {
		p.sprites[name] = sheet.SubImage(area).(*ebiten.Image)
	}
	var err error
	p.font, err = text.NewGoTextFaceSource(bytes.NewReader(fonts.PressStart2P_ttf))
	return p, err
}

func (p *painter) paint(window *ebiten.Image, wanted picture) {
	p.fit(window)
	for _, wall := range p.scenery.Walls {
		p.stamp(wall)
	}
	for _, i := range p.scenery.Among(wanted.pellets, pacman.CellSet{}) {
		p.stamp(p.scenery.Pellets[i])
	}
	for _, actor := range wanted.actors {
		// Whoever is in a tunnel's mouth shows at both of its ends.
		for _, dx := range [...]int{-view.Width, 0, view.Width} {
			for _, dy := range [...]int{-view.Height, 0, view.Height} {
				p.stamp(view.Item{Sprite: actor.Sprite, X: actor.X + float64(dx), Y: actor.Y + float64(dy)})
			}
		}
	}
	for _, icon := range wanted.overlay.Icons {
		p.stamp(icon)
	}
	for _, label := range wanted.overlay.Labels {
		p.write(label)
	}
}

// fit gives each cell a whole number of pixels, so that every wall is equally sharp.
func (p *painter) fit(window *ebiten.Image) {
	window.Fill(color.Black)
	room := window.Bounds().Size()
	columns := p.scenery.Stage.Width / view.FontSize
	rows := p.scenery.Stage.Height / view.FontSize
	cell := max(min(room.X/columns, room.Y/rows), 1)
	size := image.Pt(cell*columns, cell*rows)
	p.stage = window.SubImage(image.Rectangle{Max: size}.Add(room.Sub(size).Div(2))).(*ebiten.Image)
	p.zoom = float64(size.X) / float64(p.scenery.Stage.Width)
}

// place moves a drawing to a point of the game's screen.
func (p *painter) place(options *ebiten.DrawImageOptions, x, y float64) {
	corner := p.stage.Bounds().Min
	x -= float64(p.scenery.Stage.X)
	y -= float64(p.scenery.Stage.Y)
	options.GeoM.Translate(float64(corner.X)+x*p.zoom, float64(corner.Y)+y*p.zoom)
}

func (p *painter) stamp(item view.Item) {
	sprite := p.sprites[item.Sprite]
	half := float64(sprite.Bounds().Dx()) / 2 / sprites.Scale
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(p.zoom/sprites.Scale, p.zoom/sprites.Scale)
	p.place(options, item.X-half, item.Y-half)
	p.stage.DrawImage(sprite, options)
}

func (p *painter) write(label view.Label) {
	colour := color.RGBA{A: 0xff}
	_, _ = fmt.Sscanf(label.Colour, "#%02x%02x%02x", &colour.R, &colour.G, &colour.B) // the HUD writes them so
	options := new(text.DrawOptions)
	options.ColorScale.ScaleWithColor(colour)
	p.place(&options.DrawImageOptions, float64(label.X), float64(label.Y))
	text.Draw(p.stage, label.Text, &text.GoTextFace{Source: p.font, Size: view.FontSize * p.zoom}, options)
}
