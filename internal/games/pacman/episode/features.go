package episode

import (
	"slices"

	"gamehall/internal/bots/gym"
	"gamehall/pacman"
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
	return gym.Spaces{Actions: directions, Type: gym.Float32, Highest: slices.Repeat([]int{1}, featureCount), StepsPerTask: 256}
}

// writeFeatures says how near each kind of thing is in each direction.
// A thing counts for every direction that starts a shortest path to it.
func (e *Episode) writeFeatures(memory []byte) {
	features := gym.Numbers[float32](memory)
	clear(features)
	of := func(d entity.Direction) []float32 { return features[int(d)*featuresPerDirection:] }
	s := e.now()
	pacMan := s.PacMan()
	o := e.choice.atlas().survey(s.Maze(), pacMan.Next)

	of(pacMan.Facing)[facingFeature] = 1
	for d := range s.Maze().Exits(pacMan.Next).All() {
		of(d)[openFeature] = 1
		of(d)[pelletFeature] = o.nearnessOfUneaten(o.pellets[d], s)
		of(d)[powerFeature] = o.nearnessOfUneaten(o.powerPellets[d], s)
	}
	for i := range s.GhostCount() {
		ghost, mode := s.Ghost(i)
		feature := ghostFeature
		switch mode {
		case pacman.Waiting:
			continue
		case pacman.Frightened:
			feature = frightenedFeature
		case pacman.Scatter, pacman.Chase:
		}
		route := o.routes[ghost.Cell().Index()]
		for d := range route.ways().All() {
			of(d)[feature] = max(of(d)[feature], route.nearness())
		}
	}
}

// nearnessOfUneaten returns that of the first of some pellets that is still there, or else 0.
func (o *outlook) nearnessOfUneaten(pellets []entity.Cell, s *pacman.State) float32 {
	for _, at := range pellets {
		if s.HasPellet(at) {
			return o.routes[at.Index()].nearness()
		}
	}
	return 0
}

func (r route) nearness() float32 { return 1 / float32(r.distance()) }
