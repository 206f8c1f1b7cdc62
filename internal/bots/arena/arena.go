// Package arena plays many games between bots, on all cores, and sums them up. The bots come
// from flags, or from a folder of submissions. Each game has a seed of its own and the results
// are sums of whole numbers, so they come out the same however many jobs play them.
package arena

import (
	"context"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/internal/bots/submissions"
)

// Options say who plays what.
type Options struct {
	Setup *bots.Setup
	// Bots are built-in names, or "exec:COMMAND".
	Bots []string
	// Against, unless it is empty, are the only bots that the others play. It needs Out.
	Against []string
	// Games is how many each pairing plays, or each bot in a game for one.
	Games int
	Seed  chance.Seed
	// AnySeed is for a run with Out, and is set in place of Seed. A new folder then gets a random one, and keeps it.
	AnySeed bool
	Jobs    int
	// Programs is how outside bots are run.
	Programs process.Options
	// SetupFlags are those that chose the cards or the maze, for a command that repeats a game.
	SetupFlags []string

	// Replays is a folder to save every game in, or empty. Counter may be nil. Neither is for a run with Out.
	Replays string
	Counter Counter

	// Out is the folder of results, or empty. Submissions is a folder or a zip of bots, and needs Out.
	Out, Submissions string
	// Isolation is how submissions are run.
	Isolation submissions.Options
	// Viewer is the URL of the gamehall in which the games on the page of results open.
	Viewer string
}

// A Counter keeps figures that only its own game has, such as how each card did.
type Counter interface {
	// Count is given each game as it ends, one at a time.
	Count(bots.Episode, bots.Outcome)
	// Report adds those figures to a summary.
	Report(Summary) Report
}

// An Arena is some games that are ready to be played, once.
type Arena interface {
	// Run plays every game, unless the context ends first.
	Run(context.Context) (Report, error)
	// Progress may be called while it runs.
	Progress() Progress
}

// New returns an arena in which every two bots meet, or each plays the same games by itself.
func New(o Options) (Arena, error) {
	o.Programs.Game = o.Setup.Name
	o.Programs.Rules = o.Setup.Rules()
	if o.Out == "" {
		return newTournament(o)
	}
	return &contest{Options: o}, nil
}
