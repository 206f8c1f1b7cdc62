package episode

import (
	"slices"

	"gamehall/internal/bots/gym"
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

func featureSpaces(entity.Screen) gym.Spaces {
	return gym.Spaces{Actions: directions, Type: gym.Float32, Highest: slices.Repeat([]int{1}, featureCount), StepsPerTask: 64}
}

// sought are the bits of the cells that have a feature, in order from pelletFeature.
var sought = [...]byte{pelletBit, powerBit, ghostBit, frightenedBit}

// writeFeatures says how near each kind of thing is in each direction. It searches the maze
// breadth first, and a thing counts for every direction that starts a shortest path to it.
func (e *Episode) writeFeatures(memory []byte) {
	features := gym.Numbers[float32](memory)
	clear(features)
	var cells [entity.MaxCells]byte
	e.drawCells(cells[:])
	maze := e.now().Maze()
	pacMan := e.now().PacMan()
	start := pacMan.Next

	// steps counts from 1 at the start, so that 0 is a cell that has not been reached.
	var steps [entity.MaxCells]uint16
	var firstWays [entity.MaxCells]entity.Ways
	queue := make([]entity.Cell, 0, entity.MaxCells)
	steps[start.Index()] = 1
	// found has the directions that have met each kind of thing.
	var found [len(sought)]entity.Ways
	noteNearness(features, &found, cells[start.Index()]&^(pelletBit|powerBit), maze.Exits(start), 1) // he eats it whichever way he goes on
	for d := range entity.Direction(directions) {
		if maze.Exits(start).Has(d) {
			next := start.Neighbour(d)
			steps[next.Index()] = 2
			firstWays[next.Index()] = firstWays[next.Index()].With(d)
			queue = append(queue, next)
			features[int(d)*featuresPerDirection+openFeature] = 1
		}
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		noteNearness(features, &found, cells[at.Index()], firstWays[at.Index()], steps[at.Index()]-1)
		for ways := maze.Exits(at); ways != 0; {
			d := ways.Nth(0)
			ways = ways.Without(d)
			next := at.Neighbour(d)
			if steps[next.Index()] == 0 {
				steps[next.Index()] = steps[at.Index()] + 1
				queue = append(queue, next)
			}
			if steps[next.Index()] == steps[at.Index()]+1 {
				firstWays[next.Index()] |= firstWays[at.Index()]
			}
		}
	}
	features[int(pacMan.Facing)*featuresPerDirection+facingFeature] = 1
}

// noteNearness notes what a cell holds, for each of some directions that has found nothing like it nearer.
func noteNearness(features []float32, found *[len(sought)]entity.Ways, cell byte, ways entity.Ways, distance uint16) {
	for kind, bit := range sought {
		first := ways &^ found[kind]
		if cell&bit == 0 || first == 0 {
			continue
		}
		found[kind] |= first
		for d := range entity.Direction(directions) {
			if first.Has(d) {
				features[int(d)*featuresPerDirection+pelletFeature+kind] = 1 / float32(distance)
			}
		}
	}
}
