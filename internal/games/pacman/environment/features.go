package environment

import (
	"gamehall/internal/hall/gym"
	"gamehall/pacman/entity"
)

// The features of each direction.
const (
	openFeature = iota
	facingFeature
	pelletFeature
	powerFeature
	ghostFeature
	frightenedFeature

	featuresPerDirection
	featureCount = directions * featuresPerDirection
)

// sought are the bits of the cells that have a feature, in order from pelletFeature.
var sought = [...]byte{pelletBit, powerBit, ghostBit, frightenedBit}

// writeFeatures says how near each kind of thing is in each direction. It searches the maze
// breadth first, and a thing counts for every direction that starts a shortest path to it.
func (g *game) writeFeatures(memory []byte) {
	features := gym.Numbers[float32](memory)
	clear(features)
	var cells [entity.Cells]byte
	g.drawCells(&cells)
	maze := g.state.Maze()
	pacMan := g.state.PacMan()
	start := pacMan.Next

	// steps counts from 1 at the start, so that 0 is a cell that has not been reached.
	var steps [entity.Cells]uint16
	var firstWays [entity.Cells]entity.Ways
	queue := append(make([]entity.Cell, 0, entity.Cells), start)
	steps[start] = 1
	firstWays[start] = maze.Exits(start)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		noteNearness(features, cells[at], firstWays[at], steps[at])
		for ways := maze.Exits(at); ways != 0; ways = ways.Without(ways.Nth(0)) {
			next := at.Neighbour(ways.Nth(0))
			if steps[next] == 0 {
				steps[next] = steps[at] + 1
				queue = append(queue, next)
			}
			if at == start {
				firstWays[next] = firstWays[next].With(ways.Nth(0))
				features[int(ways.Nth(0))*featuresPerDirection+openFeature] = 1
			} else if steps[next] == steps[at]+1 {
				firstWays[next] |= firstWays[at]
			}
		}
	}
	features[int(pacMan.Facing)*featuresPerDirection+facingFeature] = 1
}

// noteNearness notes what a cell holds, for each direction that has found nothing like it nearer.
func noteNearness(features []float32, cell byte, ways entity.Ways, steps uint16) {
	if steps == 1 {
		cell &^= pelletBit | powerBit // he eats it whichever way he goes on
	}
	for i, bit := range sought {
		if cell&bit == 0 {
			continue
		}
		for rest := ways; rest != 0; rest = rest.Without(rest.Nth(0)) {
			nearness := &features[int(rest.Nth(0))*featuresPerDirection+pelletFeature+i]
			if *nearness == 0 {
				*nearness = 1 / float32(max(steps-1, 1))
			}
		}
	}
}
