package sprites

import (
	"image"
	"image/color"
	"math"
)

// A shape gives a point's distance outside its edge, negative within. Points
// are in game pixels from the sprite's centre.
type shape func(x, y float64) float64

func circle(cx, cy, radius float64) shape {
	return func(x, y float64) float64 { return math.Sqrt((x-cx)*(x-cx)+(y-cy)*(y-cy)) - radius }
}

func box(cx, cy, halfWidth, halfHeight float64) shape {
	return func(x, y float64) float64 { return max(math.Abs(x-cx)-halfWidth, math.Abs(y-cy)-halfHeight) }
}

func (s shape) and(other shape) shape {
	return func(x, y float64) float64 { return min(s(x, y), other(x, y)) }
}

func (s shape) without(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), -other(x, y)) }
}

type layer struct {
	colour color.RGBA
	shape  shape
}

// paint draws the layer around the middle of an area, with smooth edges.
func (l layer) paint(img *image.RGBA, area image.Rectangle) {
	middle := area.Min.Add(area.Size().Div(2))
	ink := [4]uint8{l.colour.R, l.colour.G, l.colour.B, l.colour.A}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			distance := l.shape((float64(x-middle.X)+0.5)/Scale, (float64(y-middle.Y)+0.5)/Scale)
			cover := min(0.5-distance*Scale, 1)
			if cover <= 0 {
				continue
			}
			pixel := img.Pix[img.PixOffset(x, y):]
			for i, value := range ink {
				pixel[i] = uint8(float64(value)*cover + float64(pixel[i])*(1-cover) + 0.5)
			}
		}
	}
}
