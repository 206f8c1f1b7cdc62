// Package arena plays many games between bots, on all cores, and sums them up.
// Each game has a seed of its own and the results are sums of whole numbers, so a
// tournament comes out the same however many jobs play it.
//
// The package knows no game. Each game supplies a [Game].
package arena

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"gamehall/chance"
	"gamehall/internal/files"
	"gamehall/internal/hall/program"
)

// Options are what any tournament needs.
type Options struct {
	// Bots are built-in names, or "exec:COMMAND".
	Bots []string
	// Games is how many each pairing plays, or each bot in a game for one.
	Games int
	Seed  chance.Seed
	Jobs  int
	// Programs is how outside bots are run.
	Programs program.Options
	// Replays is a folder to save every game in, or empty.
	Replays string
	// SetupFlags are those that chose the cards or the maze, for a command that repeats a game.
	SetupFlags []string
}

// A Tournament has all of the first pairing's games, then all of the second's, and so on. It runs once.
type Tournament struct {
	Jobs
	options  Options
	game     Game
	entrants []*Entrant
	pairings [][2]*Entrant
}

// New prepares a tournament in which every two bots meet, or each plays the same games by itself.
func New(o Options, game Game) (*Tournament, error) {
	o.Programs.Notes = o.Replays != ""
	t := &Tournament{options: o, game: game}
	for _, name := range o.Bots {
		entrant, err := NewEntrant(game, name)
		if err != nil {
			return nil, err
		}
		t.entrants = append(t.entrants, entrant)
	}
	Enrol(t.entrants)
	t.pairings = Pairings(game, t.entrants)
	t.Total = len(t.pairings) * o.Games
	return t, nil
}

// Run plays every game, unless the context ends first.
func (t *Tournament) Run(ctx context.Context) (Report, error) {
	if err := t.prepareReplays(); err != nil {
		return nil, err
	}
	var tallies []*Tally
	err := t.Share(ctx, t.options.Jobs, func() Job {
		table := t.game.NewTable(t.options.Replays != "")
		tally := NewTally(t.entrants)
		tallies = append(tallies, tally)
		return func(ctx context.Context, number int) error { return t.play(ctx, number, table, tally) }
	})
	if err != nil {
		return nil, err
	}
	total := NewTally(t.entrants)
	for _, tally := range tallies {
		total.Merge(tally)
	}
	return t.game.Report(total.Summary(t.game.Seats())), nil
}

func (t *Tournament) play(ctx context.Context, number int, table Table, tally *Tally) error {
	round := number % t.options.Games
	fixture := Fixture{Round: round, Bots: Seating(t.pairings[number/t.options.Games], round)}
	if t.game.Seats() == 1 { // every bot meets the same seeds
		fixture.Seed = t.options.Seed.Branch(uint64(round))
	} else {
		fixture.Seed = t.options.Seed.Branch(uint64(number))
	}
	outcome, _, err := fixture.Play(ctx, table, t.options.Programs)
	if err != nil {
		return fmt.Errorf("game %d: %w", number+1, err)
	}
	for i, fault := range outcome.Faults {
		if fault != nil && fixture.Bots[i].BuiltIn == "" {
			fault.Repeat = t.repeatLine(fixture, i)
		}
	}
	tally.Add(number+1, fixture.Bots, outcome)
	if t.options.Replays == "" {
		return nil
	}
	data, err := fixture.Replay(table)
	if err != nil {
		return err
	}
	return files.WriteNew(filepath.Join(t.options.Replays, t.replayName(number+1)), data)
}

// repeatLine returns the command that plays a fixture again, for the bot at an index of it.
func (t *Tournament) repeatLine(f Fixture, index int) string {
	flags := slices.Concat(t.options.SetupFlags, t.game.Flags(f.Round), []string{"--seed", f.Seed.String()})
	if opponent := f.Bots[1-index]; opponent != nil {
		flags = append(flags, "--seat", strconv.Itoa(index+1), "--against", opponent.Name)
	}
	return f.Bots[index].Command.TryLine(t.game.Name(), flags...)
}

func (t *Tournament) replayName(game int) string {
	return fmt.Sprintf("%s-%06d.replay.json", t.game.Name(), game)
}

// prepareReplays makes their folder, and refuses one that has a file in the way.
func (t *Tournament) prepareReplays() error {
	if t.options.Replays == "" {
		return nil
	}
	if err := os.MkdirAll(t.options.Replays, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(t.options.Replays)
	for _, entry := range entries {
		var game int
		_, _ = fmt.Sscanf(entry.Name(), t.game.Name()+"-%d", &game) // another kind of name leaves it 0
		if 1 <= game && game <= t.Total && entry.Name() == t.replayName(game) {
			return fmt.Errorf("%s exists already, so no game was played; choose another folder for --replays", filepath.Join(t.options.Replays, entry.Name()))
		}
	}
	return err
}
