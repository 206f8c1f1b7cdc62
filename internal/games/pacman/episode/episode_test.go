package episode

import (
	"fmt"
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

func open(t testing.TB, maze, observation string) (g *Episode, memory []byte) {
	opened, _, err := Open(fmt.Appendf(nil, `{"maze":%q,"observation":%q}`, maze, observation))
	if err != nil {
		t.Fatal(err)
	}
	g = opened.Setup.NewEpisode().(*Episode)
	g.Start(chance.Number(1), 0)
	return g, make([]byte, 4*len(g.Spaces().Highest))
}

func TestFeaturesGiveTheNearestThingAlongEachPath(t *testing.T) {
	g, memory := open(t, "", "features")
	level := mazetest.Level{PacMan: 2, Ghosts: 1, Frightened: 1, FrightenedSpeed: 1}
	g.choice.Maze = mazetest.Setup(t, mazetest.Config(1, level), mazetest.Map(
		"#g . p  #",
		"##### # #",
		"#####  z#",
	))
	g.Start(chance.Number(1), 0)
	g.Observe(1, memory)
	want := []float32{
		// open, facing, pellet, power, ghost, frightened
		0, 0, 0, 0, 0, 0, // up
		1, 1, 1. / 2, 0, 1. / 4, 0, // left
		1, 0, 0, 1. / 4, 0, 0, // down
		1, 0, 0, 1. / 4, 0, 0, // right
	}
	if got := gym.Numbers[float32](memory); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func BenchmarkStep(b *testing.B) {
	for name := range observers {
		b.Run(name, func(b *testing.B) {
			g, memory := open(b, "", name)
			dice := chance.Number(1).Dice()
			for b.Loop() {
				if g.Turn() == 0 {
					g.Start(dice.Seed(), 0)
				}
				_ = g.Take(1, bots.Action(dice.Roll(directions)))
				g.Observe(1, memory)
			}
		})
	}
}

func TestTheGridKeepsItsSizeWhenLevelsDifferInTheirs(t *testing.T) {
	const level = `"pacmanSpeed":2,"ghostSpeed":{"chase":1,"scatter":1},"modeLengths":{"chase":1,"scatter":1}`
	maze, err := pacman.UnmarshalSetup(fmt.Appendf(nil, `{"numLives":1,"levels":[{"map":["7p"],%s},{"map":["%sp"],%[1]s}]}`, level, strings.Repeat("7", 39)))
	if err != nil {
		t.Fatal(err)
	}
	setup, _ := Choice{Maze: maze, observer: observers["grid"]}.Setup()
	g := setup.NewEpisode().(*Episode)
	g.Start(chance.Number(1), 0)
	memory := make([]byte, len(g.Spaces().Highest))
	for g.Turn() != 0 {
		g.Observe(1, memory)
		cells, rest := memory[:36*40], memory[36*40:]
		if at := int(rest[0])*40 + int(rest[1]); len(rest) != 7 || cells[at]&pacManBit == 0 || cells[39] != wallBit {
			t.Fatalf("in level %d Pac-Man is not at %v", g.state.LevelNumber(), rest)
		}
		_ = g.Take(1, bots.Action(entity.Left))
	}
}
