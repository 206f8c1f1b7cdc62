package sprites

import (
	"image"
	"maps"
)

// Scale is how many of the sheet's pixels make one of the game's, so that
// sprites stay sharp on a large or dense screen.
const Scale = 4

// A Sheet is every sprite in one image. Only [Instance] makes one.
type Sheet struct {
	image *image.RGBA
	areas map[Name]image.Rectangle
}

// Image returns the whole sheet, to read only.
func (s *Sheet) Image() image.Image { return s.image }

// Areas returns where each sprite is on the sheet.
func (s *Sheet) Areas() map[Name]image.Rectangle { return maps.Clone(s.areas) }

func drawSheet() *Sheet {
	// The gap keeps a scaled sprite from picking up its neighbours.
	const perRow, gap = 8, 2 * Scale
	const pitch = largest*Scale + 2*gap
	all := drawings()
	s := &Sheet{
		image: image.NewRGBA(image.Rect(0, 0, perRow*pitch, (len(all)+perRow-1)/perRow*pitch)),
		areas: map[Name]image.Rectangle{},
	}
	for i, d := range all {
		area := image.Rect(0, 0, d.size*Scale, d.size*Scale).Add(image.Pt(i%perRow*pitch+gap, i/perRow*pitch+gap))
		s.areas[d.name] = area
		for _, l := range d.layers {
			// A wall's line runs on past its edge, so that neighbours join with no seam.
			l.paint(s.image, area.Inset(-Scale))
		}
	}
	return s
}
