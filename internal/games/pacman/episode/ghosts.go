package episode

import (
	"cmp"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/ghostbots"
)

// Ghosts is the game in which a bot steers every ghost, against a built-in Pac-Man.
var Ghosts = &bots.Game{
	Name: "ghosts", Title: "Pac-Man's ghosts", PlayedAs: play.Name, Page: Game.Page, Seats: 1, Defends: true,
	Yardsticks: unrated(ghostbots.Names()),
}

// DefaultPacMan is the bot that the ghosts play against, unless another is named.
const DefaultPacMan = "autopilot"

// GhostsOf returns the setup of [Ghosts] on the maze of one of [Game]. It takes the name of Pac-Man's bot, or none.
func GhostsOf(setup *bots.Setup, pacMan string) (*bots.Setup, error) {
	c := *setup.NewEpisode().(*Episode).choice
	pacMan = cmp.Or(pacMan, DefaultPacMan)
	if _, err := Game.BuiltIn(pacMan); err != nil {
		return nil, fmt.Errorf("for Pac-Man, %w", err)
	}
	if !hasAChoice(c.Maze) { // or a bot that is never asked would rank with the best
		return nil, errors.New("the first level has no ghost to steer: it needs one that moves, and that comes to a choice of ways")
	}
	c.Ghosts = true
	ghosts := &bots.Setup{Game: Ghosts, Content: setup.Content, House: bots.BuiltIn(pacMan), WorstRating: c.Maze.MostPoints()}
	ghosts.Fingerprint = Ghosts.Name + pacMan + setup.Fingerprint
	ghosts.OwnRules = setup.OwnRules
	ghosts.NewEpisode = func() bots.Episode { return &haunt{Episode: &Episode{choice: &c}, pacMan: pacMan} }
	return ghosts, nil
}

// hasAChoice reports whether any ghost of the first level comes to a fork, if left to walk.
func hasAChoice(setup *pacman.Setup) bool {
	moves := func(s pacman.Stint) bool { return s.Speed > 0 && s.Frames > 0 }
	if level := setup.Levels()[0]; !moves(level.Scatter) && !moves(level.Chase) {
		return false
	}
	maze := setup.Maze()
	start := pacman.Start(setup, chance.Seed{})
	for i := range start.GhostCount() {
		ghost, _ := start.Ghost(i)
		ways := start.GhostFork(i).Ways
		for steps := 0; ways.Count() == 1 && steps < maze.Screen().CellCount(); steps++ {
			ghost.Depart(ways.Nth(0))
			ways = maze.GhostWays(ghost.Next, ghost.Facing)
		}
		if ways.Count() > 1 {
			return true
		}
	}
	return false
}

// A haunt is an [Episode] as the ghosts meet it: theirs is the first seat, and Pac-Man's is the house's.
type haunt struct {
	bots.Episode
	pacMan    string
	forfeited bool
}

func (h *haunt) game() *Episode { return h.Episode.(*Episode) }

// Start implements [bots.Episode].
func (h *haunt) Start(seed chance.Seed, round int) {
	h.forfeited = false
	h.Episode.Start(seed, round)
}

// Turn implements [bots.Episode].
func (h *haunt) Turn() int {
	if seat := h.Episode.Turn(); seat != 0 {
		return bots.Opponent(seat)
	}
	return 0
}

// Take implements [bots.Episode]. A Pac-Man who can get nowhere is beaten, which is no fault of the ghosts.
func (h *haunt) Take(seat int, action bots.Action) error {
	err := h.Episode.Take(bots.Opponent(seat), action)
	if h.Turn() != 0 && h.game().Overrun() != nil {
		h.Episode.GiveUp(pacManSeat)
	}
	return err
}

// GiveUp implements [bots.Episode].
func (h *haunt) GiveUp(int) {
	h.forfeited = true
	h.Episode.GiveUp(ghostsSeat)
}

// Outcome implements [bots.Episode]. A forfeit counts as the most that Pac-Man could score, or
// the best ghosts would be those that crash at once.
func (h *haunt) Outcome() bots.Outcome {
	outcome := h.Episode.Outcome()
	outcome.Against = "Pac-Man"
	switch {
	case h.forfeited:
		outcome.Score = h.game().choice.Maze.MostPoints()
	case outcome.Winner == pacManSeat:
		outcome.Winner = 0
		outcome.Ending = "cleared"
	case h.game().givenUp:
		outcome.Winner = 1
		outcome.Ending = "stopped"
	case h.Turn() == 0:
		outcome.Winner = 1
		outcome.Ending = "caught"
	}
	return outcome
}

// Header implements [bots.Episode].
func (h *haunt) Header() (record.Header, error) {
	return h.game().headerWith(play.Options{Bot: play.Program, PacMan: h.pacMan})
}
