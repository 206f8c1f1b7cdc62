package sprites

import (
	"fmt"
	"image/color"
	"math"

	"gamehall/pacman/entity"
)

// A Name names a sprite.
type Name string

// The pellets' sprites.
const (
	Pellet      Name = "pellet"
	PowerPellet Name = "power-pellet"
)

// Door returns the door of a ghost house, lying across or standing upright.
func Door(upright bool) Name {
	if upright {
		return "door-upright"
	}
	return "door"
}

// Wall returns the sprite whose line joins some sides of a cell. With none it is a post.
func Wall(arms entity.Ways) Name { return Name(fmt.Sprint("wall-", uint8(arms))) }

// PacMan returns his sprite for a direction's name, or for "closed".
func PacMan(pose string) Name {
	for _, name := range [...]Name{"pacman-closed", "pacman-left", "pacman-right", "pacman-up", "pacman-down"} {
		if name[len("pacman-"):] == Name(pose) {
			return name // which, unlike joining the two, allocates nothing
		}
	}
	return ""
}

// ghosts are named once, as each is asked for in every frame.
var ghosts = func() [][4][2]Name {
	names := make([][4][2]Name, len(ghostColours))
	for kind := range names {
		for looking := range names[kind] {
			for step := range names[kind][looking] {
				names[kind][looking][step] = Name(fmt.Sprintf("%v-%v-%d", entity.GhostKind(kind), entity.Direction(looking), step))
			}
		}
	}
	return names
}()

// Ghost returns a ghost looking one way, at step 0 or 1 of its walk.
func Ghost(kind entity.GhostKind, looking entity.Direction, step int) Name {
	return ghosts[kind][looking][step]
}

// Frightened returns a blue ghost, or a white one, at step 0 or 1 of its walk.
func Frightened(white bool, step int) Name {
	if white {
		return [...]Name{"flashing-0", "flashing-1"}[step]
	}
	return [...]Name{"frightened-0", "frightened-1"}[step]
}

// Eyes are all that is left of an eaten ghost.
const Eyes Name = "eyes"

// Sizes, in game pixels.
const (
	cellSize   = 16
	pacManSize = 26
	ghostSize  = 28
	largest    = ghostSize
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	wallBlue     = rgb(0x173EF0)
	pelletPeach  = rgb(0xF8B090)
	pacManYellow = rgb(0xFFFF00)
	eyeWhite     = rgb(0xFFFFFF)
	ghostColours = []color.RGBA{
		entity.PlainGhost: rgb(0xC46BFF), entity.Blinky: rgb(0xFF2A2A), entity.Pinky: rgb(0xFFA8E0),
		entity.Inky: rgb(0x20E8F0), entity.Clyde: rgb(0xFFA840),
	}
	frightBlue = rgb(0x2430FF)
)

type drawing struct {
	name   Name
	size   int
	layers []layer
}

func drawings() []drawing {
	body := circle(0, 0, pacManSize/2)
	all := []drawing{
		{Pellet, cellSize, []layer{{pelletPeach, box(0, 0, 2, 2)}}},
		{PacMan("closed"), pacManSize, []layer{{pacManYellow, body}}},
		{PowerPellet, cellSize, []layer{{pelletPeach, box(0, 0, 4, 3).and(box(0, 0, 3, 4))}}},
		{Eyes, ghostSize, eyes(entity.Down)},
	}
	doorPink := ghostColours[entity.Pinky]
	all = append(all,
		drawing{Door(false), cellSize, []layer{{doorPink, box(0, 0, cellSize/2, 1.5)}}},
		drawing{Door(true), cellSize, []layer{{doorPink, box(0, 0, 1.5, cellSize/2)}}})
	for arms := range entity.Ways(1 << 4) {
		all = append(all, drawing{Wall(arms), cellSize, []layer{{wallBlue, wall(arms)}}})
	}
	for step := range 2 {
		all = append(all,
			drawing{Frightened(false, step), ghostSize, []layer{{frightBlue, sheet(step)}, {pelletPeach, frightenedFace()}}},
			drawing{Frightened(true, step), ghostSize, []layer{{eyeWhite, sheet(step)}, {ghostColours[entity.Blinky], frightenedFace()}}})
	}
	for d := range entity.Direction(4) {
		all = append(all, drawing{PacMan(d.String()), pacManSize, []layer{{pacManYellow, body.without(mouth(d))}}})
		for kind, colour := range ghostColours {
			for step := range 2 {
				layers := append([]layer{{colour, sheet(step)}}, eyes(d)...)
				all = append(all, drawing{Ghost(entity.GhostKind(kind), d, step), ghostSize, layers})
			}
		}
	}
	return all
}

func wall(arms entity.Ways) shape {
	if arms == 0 {
		return circle(0, 0, 4).without(circle(0, 0, 2))
	}
	line := circle(0, 0, 1)
	for d := range entity.Direction(4) {
		if arms.Has(d) {
			line = line.and(arm(d))
		}
	}
	return line
}

// Colour returns a ghost's colour as #RRGGBB.
func Colour(kind entity.GhostKind) string {
	c := ghostColours[kind]
	return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B)
}

func unit(d entity.Direction) (dx, dy float64) {
	p := entity.Point{}.Plus(d, 1)
	return float64(p.X), float64(p.Y)
}

// arm is a 2-pixel line from the centre to well past one side of a cell.
func arm(d entity.Direction) shape {
	dx, dy := unit(d)
	const half = cellSize / 2
	return box(dx*half, dy*half, max(1, math.Abs(dx)*half), max(1, math.Abs(dy)*half))
}

// mouth is a wedge that opens one way, from a little behind the centre.
func mouth(d entity.Direction) shape {
	dx, dy := unit(d)
	sin, cos := math.Sincos(0.62)
	return func(x, y float64) float64 {
		along := x*dx + y*dy + 3
		across := math.Abs(x*dy - y*dx)
		return across*cos - along*sin
	}
}

// sheet is a ghost's body: a dome, and a hem whose waves shift with each step.
func sheet(step int) shape {
	const half = ghostSize / 2
	hem := func(x, y float64) float64 {
		wave := half - 2 + 2*math.Cos(x*math.Pi*3/half+math.Pi*float64(step))
		return (wave - y) * 0.7
	}
	return circle(0, 0, half).and(box(0, half/2, half, half/2)).without(hem)
}

func eyes(looking entity.Direction) []layer {
	dx, dy := unit(looking)
	pair := func(shift, radius float64) shape {
		return circle(-5.5+dx*shift, -2.5+dy*shift, radius).and(circle(5.5+dx*shift, -2.5+dy*shift, radius))
	}
	return []layer{{eyeWhite, pair(1.5, 4.2)}, {wallBlue, pair(3.4, 2.2)}}
}

// frightenedFace is two small eyes over a wavering mouth.
func frightenedFace() shape {
	mouth := func(x, y float64) float64 { return max(math.Abs(y-5-1.3*math.Cos(x*1.1))*0.7-0.7, math.Abs(x)-9) }
	return circle(-4.5, -3, 2.2).and(circle(4.5, -3, 2.2)).and(mouth)
}
