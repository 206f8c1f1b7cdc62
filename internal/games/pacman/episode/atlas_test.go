package episode

import (
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/gym"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// plainScenery is the walls and pellets of a grid, worked out from the view alone.
func plainScenery(s *pacman.State) []byte {
	cells := make([]byte, s.Maze().Screen().CellCount())
	for at, c := range strings.Join(s.View().Maze, "") {
		switch {
		case c == '7':
			cells[at] = pelletBit
		case c == 'z':
			cells[at] = powerBit
		case strings.ContainsRune("123456#-", c):
			cells[at] = wallBit
		}
	}
	return cells
}

// distancesFrom has 0 for a cell that cannot be reached, and counts from 1 at the start.
func distancesFrom(maze *pacman.Maze, start entity.Cell) []int {
	distances := make([]int, maze.Screen().CellCount())
	distances[start.Index()] = 1
	for queue := []entity.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for d := range maze.Exits(queue[0]).All() {
			if next := queue[0].Neighbour(d); distances[next.Index()] == 0 {
				distances[next.Index()] = distances[queue[0].Index()] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}

// plainFeatures follows the manual word for word, from the cells of a grid.
func plainFeatures(s *pacman.State, cells []byte) []float32 {
	features := make([]float32, featureCount)
	start := s.PacMan().Next
	features[int(s.PacMan().Facing)*featuresPerDirection+facingFeature] = 1
	fromStart := distancesFrom(s.Maze(), start)
	for d := range s.Maze().Exits(start).All() {
		row := features[int(d)*featuresPerDirection:]
		row[openFeature] = 1
		for at, distance := range distancesFrom(s.Maze(), start.Neighbour(d)) {
			cell := cells[at]
			if at == start.Index() {
				cell &^= pelletBit | powerBit
				distance = 1
			} else if distance == 0 || distance != fromStart[at]-1 {
				continue
			}
			for kind, bit := range []byte{pelletBit, powerBit, ghostBit, frightenedBit} {
				if cell&bit != 0 {
					row[pelletFeature+kind] = max(row[pelletFeature+kind], 1/float32(distance))
				}
			}
		}
	}
	return features
}

// openField is the largest map, with nothing but pellets between Pac-Man and a ghost.
func openField(t *testing.T) *pacman.Setup {
	text := strings.Repeat(strings.Repeat("7", pacman.MaxMapColumns)+"\n", pacman.MaxMapRows)
	text = "p" + text[1:2000] + "g" + text[2001:]
	return mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4, Ghosts: 2}), text)
}

func TestObservationsFromAnAtlasAreThePlainOnes(t *testing.T) {
	level := mazetest.Level{PacMan: 2, Ghosts: 1}
	mazes := map[string]*pacman.Setup{
		"an open field": openField(t),
		"two levels":    mazetest.Setup(t, mazetest.Config(1, level, level), mazetest.Map("#..p#g#")),
	}
	for _, name := range pacman.SampleNames() {
		mazes[name], _ = pacman.Sample(name)
	}
	troubles := map[string]func(*atlas){
		"all is well":         func(*atlas) {},
		"there is no room":    func(a *atlas) { a.roomLeft.Store(0) },
		"the maze is foreign": func(a *atlas) { clear(a.charts) },
	}
	for name, maze := range mazes {
		for trouble, cause := range troubles {
			setup, err := Choice{Maze: maze, observer: observers["features"]}.Setup()
			if err != nil {
				t.Fatal(err)
			}
			g := setup.NewEpisode().(*Episode)
			cause(g.choice.atlas())
			t.Run(name+" when "+trouble, func(t *testing.T) { compareObservations(t, g) })
		}
	}
}

func compareObservations(t *testing.T, g *Episode) {
	dice := chance.Number(1).Dice()
	g.Start(dice.Seed(), 0)
	memory := make([]byte, 4*featureCount)
	for range 200 {
		cells := make([]byte, g.state.Maze().Screen().CellCount())
		g.drawCells(cells)
		for at, want := range plainScenery(&g.state) {
			if cells[at]&(wallBit|pelletBit|powerBit) != want {
				t.Fatalf("cell %d is %b in\n%s", at, cells[at], g.Text(1))
			}
		}
		g.Observe(1, memory)
		if got, want := gym.Numbers[float32](memory), plainFeatures(&g.state, cells); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v in\n%s", got, want, g.Text(1))
		}
		switch {
		case g.Turn() == 0:
			g.Start(dice.Seed(), 0)
		case dice.Roll(8) == 0:
			_ = g.Take(1, bots.Action(dice.Roll(directions)))
		default:
			_ = g.Take(1, g.Choose("autopilot"))
		}
	}
}

func TestAnAtlasKeepsOutlooksUntilItsRoomIsUsedUp(t *testing.T) {
	setup := openField(t)
	maze := setup.Maze()
	a := newAtlas(setup)
	const room = 1 << 20
	a.roomLeft.Store(room)
	kept := 0
	for column := range pacman.MaxMapColumns {
		at := maze.Screen().CellAt(10, column)
		first := a.survey(maze, at)
		if again := a.survey(maze, at); again == first {
			kept += first.size()
		}
	}
	if kept < room || kept > room*11/10 {
		t.Errorf("it kept %d bytes, with room for %d", kept, room)
	}
}
