package pacman

import "gamehall/pacman/entity"

// A zone is a square around a point. It is a quick way to rule out
// [entity.Point.Within], which must allow for the wrap.
type zone struct {
	topLeft entity.Point
	side    uint32
}

// zoneAround returns a zone that holds every point within reach of the centre.
// Where that would cross an edge, it is the whole screen.
func zoneAround(centre entity.Point, reach entity.Distance) zone {
	if centre.X < reach || centre.Y < reach || centre.X > entity.Width-reach || centre.Y > entity.Height-reach {
		return zone{side: uint32(max(entity.Width, entity.Height))}
	}
	return zone{entity.Point{X: centre.X - reach, Y: centre.Y - reach}, uint32(2 * reach)}
}

func (z zone) holds(p entity.Point) bool {
	// A negative offset becomes a very large one.
	return uint32(p.X-z.topLeft.X) < z.side && uint32(p.Y-z.topLeft.Y) < z.side
}
