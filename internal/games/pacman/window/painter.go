package window

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"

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
	sprites map[sprites.Name]sprite
	font    *text.GoTextFaceSource

	// The part of the window that the game fills, and its pixels to one of the game's.
	stage *ebiten.Image
	zoom  float64
}

// A sprite is an image, and how many of the game's pixels each of its own covers.
type sprite struct {
	image  *ebiten.Image
	zoom   float64
	filter ebiten.Filter
}

func newPainter(scenery *view.Scenery, supplied sprites.Supplied) (*painter, error) {
	p := &painter{scenery: scenery, sprites: map[sprites.Name]sprite{}}
	sheet := ebiten.NewImageFromImage(sprites.Instance().Image())
	for name, area := range sprites.Instance().Areas() {
		p.sprites[name] = sprite{sheet.SubImage(area).(*ebiten.Image), 1.0 / sprites.Scale, ebiten.FilterLinear}
	}
	for name, picture := range supplied.Pictures {
		// The course's are pixel art, which smoothing would blur.
		p.sprites[name] = sprite{ebiten.NewImageFromImage(picture.Image), picture.Zoom, ebiten.FilterPixelated}
	}
	var err error
	if supplied.Font != nil {
		if p.font, err = text.NewGoTextFaceSource(bytes.NewReader(supplied.Font)); err == nil {
			return p, nil
		}
		fmt.Fprintf(os.Stderr, "warning: %s is not a font, so gamehall's own is used\n", sprites.FontFile)
	}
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
		screen := p.scenery.Maze.Screen()
		for _, x := range placesOf(actor.X, screen.Width().Pixels()) {
			for _, y := range placesOf(actor.Y, screen.Height().Pixels()) {
				p.stamp(view.Item{Sprite: actor.Sprite, X: x, Y: y})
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

// placesOf returns where to draw an actor along one axis. Whoever is in a tunnel's mouth shows at both of its ends.
func placesOf(at, length float64) []float64 {
	switch {
	case at < view.FontSize:
		return []float64{at, at + length}
	case at > length-view.FontSize:
		return []float64{at - length, at}
	default:
		return []float64{at}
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
	s := p.sprites[item.Sprite]
	size := s.image.Bounds().Size()
	options := &ebiten.DrawImageOptions{Filter: s.filter, DisableMipmaps: true}
	options.GeoM.Scale(p.zoom*s.zoom, p.zoom*s.zoom)
	p.place(options, item.X-float64(size.X)*s.zoom/2, item.Y-float64(size.Y)*s.zoom/2)
	p.stage.DrawImage(s.image, options)
}

func (p *painter) write(label view.Label) {
	colour := color.RGBA{A: 0xff}
	_, _ = fmt.Sscanf(label.Colour, "#%02x%02x%02x", &colour.R, &colour.G, &colour.B) // the HUD writes them so
	options := new(text.DrawOptions)
	options.ColorScale.ScaleWithColor(colour)
	p.place(&options.DrawImageOptions, float64(label.X), float64(label.Y))
	text.Draw(p.stage, label.Text, &text.GoTextFace{Source: p.font, Size: view.FontSize * p.zoom}, options)
}
