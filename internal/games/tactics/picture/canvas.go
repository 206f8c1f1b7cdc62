package picture

import (
	"image"
	"image/color"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A canvas is a picture, and the two sizes of type that are written on it.
type canvas struct {
	*image.RGBA
	small, large font.Face
}

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gobold.TTF) // it is built in
	return parsed
})

// newCanvas makes faces of its own, because a face serves one goroutine.
func newCanvas(width, height int) canvas {
	face := func(pixels float64) font.Face {
		made, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: pixels, DPI: 72}) // it never fails
		return made
	}
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height)), face(11), face(16)}
}

// box fills a rectangle with round corners.
func (c canvas) box(area image.Rectangle, radius float32, colour color.Color) {
	right := float32(area.Dx())
	bottom := float32(area.Dy())
	outline := vector.NewRasterizer(area.Dx(), area.Dy())
	outline.MoveTo(radius, 0)
	outline.LineTo(right-radius, 0)
	outline.QuadTo(right, 0, right, radius)
	outline.LineTo(right, bottom-radius)
	outline.QuadTo(right, bottom, right-radius, bottom)
	outline.LineTo(radius, bottom)
	outline.QuadTo(0, bottom, 0, bottom-radius)
	outline.LineTo(0, radius)
	outline.QuadTo(0, 0, radius, 0)
	outline.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{})
}

// write puts a line in the middle of an area, and cuts off what does not fit.
func (c canvas) write(area image.Rectangle, face font.Face, colour color.Color, text string) {
	pen := font.Drawer{Dst: c.SubImage(area).(*image.RGBA), Src: image.NewUniform(colour), Face: face}
	spare := max(area.Dx()-pen.MeasureString(text).Round(), 0)
	baseline := area.Min.Y + (area.Dy()+face.Metrics().CapHeight.Round())/2
	pen.Dot = fixed.P(area.Min.X+spare/2, baseline)
	pen.DrawString(text)
}

const lineHeight = 13

// paragraph writes small type from the top of an area, in as many lines as fit.
func (c canvas) paragraph(area image.Rectangle, colour color.Color, text string) {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && font.MeasureString(c.small, lines[last]+" "+word).Round() <= area.Dx() {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	if room := area.Dy() / lineHeight; len(lines) > room {
		lines = lines[:room]
		lines[room-1] += "…"
	}
	for i, line := range lines {
		c.write(rows(area, i*lineHeight, lineHeight), c.small, colour, line)
	}
}

// rows returns a strip across an area, some way down it.
func rows(area image.Rectangle, down, height int) image.Rectangle {
	return rectangle(area.Min.X, area.Min.Y+down, area.Dx(), height)
}

func rectangle(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }
