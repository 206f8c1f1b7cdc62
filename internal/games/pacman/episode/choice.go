package episode

import (
	"cmp"
	"fmt"
	"sync"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

// Game is Pac-Man.
var Game = &bots.Game{Name: play.Name, Title: "Pac-Man", Page: "pacman", Seats: 1, Yardsticks: unrated(autopilot.Names())}

// unrated makes yardsticks for a game that ranks its bots by score, and so needs no ratings.
func unrated(names []string) (yardsticks []bots.Yardstick) {
	for _, name := range names {
		yardsticks = append(yardsticks, bots.Yardstick{Name: name})
	}
	return yardsticks
}

// A Choice is what some games are played on.
type Choice struct {
	Maze *pacman.Setup
	// Content holds the maze. It is made from that if it is empty.
	Content record.Content
	// Rules is 0 for the newest.
	Rules int
	// Ghosts is set if they take turns too, all in the second seat.
	Ghosts bool

	// observer is for a learner. anySample is set if they chose no maze, so that a view may be of any built-in one.
	observer  *observer
	anySample bool
	// screen has room for every level.
	screen entity.Screen
	// atlas is made only if somebody observes.
	atlas func() *atlas
}

// Setup checks a choice.
func (c Choice) Setup() (setup *bots.Setup, err error) {
	c.Rules = cmp.Or(c.Rules, pacman.RulesVersion)
	c.screen = c.Maze.Screen()
	c.atlas = sync.OnceValue(func() *atlas { return newAtlas(c.Maze) })
	if c.Content.Hash == "" {
		c.Content, err = record.NewContent(c.Maze)
		if err != nil {
			return nil, err
		}
	}
	if _, err := pacman.StartUnder(c.Rules, c.Maze, chance.Seed{}); err != nil {
		return nil, err
	}
	setup = &bots.Setup{Game: Game, Content: c.Content, Fingerprint: fmt.Sprint(play.Name, c.Rules, c.Content.Hash)}
	setup.OwnRules = sync.OnceValue(c.ownRules)
	setup.NewEpisode = func() bots.Episode { return &Episode{choice: &c} }
	setup.Under = func(rules int) (*bots.Setup, error) {
		other := c
		other.Rules = rules
		return other.Setup()
	}
	return setup, nil
}
