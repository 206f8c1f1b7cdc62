// Package contest turns a folder of students' bots into a folder of results. It remembers
// the games that it has played, so running it again plays only those of new or changed bots.
package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/program"
	"gamehall/source"
)

// Options are what a contest needs besides those of any tournament.
type Options struct {
	arena.Options
	// Submissions is the folder of bots, or empty. Out is the folder of results.
	Submissions, Out string
	// Viewer is the URL of the gamehall in which the page's games open.
	Viewer string
}

// maxGames keeps the page and the folder of replays usable.
const maxGames = 200_000

// A Contest is ready to run, once.
type Contest struct {
	arena.Jobs
	options Options
	game    arena.Game
	// bots are in order of name, so that nothing depends on the order in which they came.
	bots   []*bot
	ledger *ledger
	// games are all of them, and unplayed are those that the ledger does not have.
	games, unplayed []*fixture
}

// A bot is an entrant, and what a contest keeps about it.
type bot struct {
	*arena.Entrant
	// paths are its files and folders, and version is their hash when its games were played.
	paths   []string
	version string
	log     botLog
	// silentGames counts the games in which its time for starting ran out, and hasPlayed
	// is set once it has finished a game.
	silentGames atomic.Int32
	hasPlayed   atomic.Bool
}

// New finds the bots, and works out which games are still to be played. The contest must then be run.
func New(o Options, game arena.Game) (*Contest, error) {
	c := &Contest{options: o, game: game}
	if err := c.findBots(); err != nil {
		return nil, err
	}
	pairings := arena.Pairings(game, c.entrants())
	if len(pairings)*o.Games > maxGames {
		return nil, fmt.Errorf("that is %d games, over the limit of %d for --out; ask for fewer --games", len(pairings)*o.Games, maxGames)
	}
	var err error
	c.ledger, err = openLedger(o.Out)
	if err != nil {
		return nil, err
	}
	for _, b := range c.bots {
		b.version = b.Command.Version(b.paths...)
		if earlier := c.ledger.bots[b.Name]; earlier.Became == b.version {
			b.version = earlier.Version
		}
	}
	c.schedule(pairings)
	return c, nil
}

func (c *Contest) findBots() error {
	for _, name := range c.options.Bots {
		entrant, err := arena.NewEntrant(c.game, name)
		if err != nil {
			return err
		}
		entrant.Name = source.Printable(name)
		c.addBot(entrant, entrant.Command.Files()...)
	}
	if c.options.Submissions != "" {
		found, err := findSubmissions(c.options.Submissions, c.options.Out)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("there are no bots in %s", c.options.Submissions)
		}
		for _, s := range found {
			c.addBot(s.Entrant, s.path)
		}
	}
	if len(c.bots) < c.game.Seats() {
		return errors.New("a tournament of this game needs two bots; add a built-in one with --bot")
	}
	slices.SortFunc(c.bots, func(a, b *bot) int { return cmp.Compare(a.Name, b.Name) })
	arena.Enrol(c.entrants())
	return nil
}

// addBot numbers a bot whose name is taken, as results are kept by name.
func (c *Contest) addBot(entrant *arena.Entrant, paths ...string) {
	name := entrant.Name
	isTaken := func(b *bot) bool { return b.Name == entrant.Name }
	for number := 2; slices.ContainsFunc(c.bots, isTaken); number++ {
		entrant.Name = fmt.Sprintf("%s (%d)", name, number)
	}
	c.bots = append(c.bots, &bot{Entrant: entrant, paths: paths})
}

func (c *Contest) entrants() (all []*arena.Entrant) {
	for _, b := range c.bots {
		all = append(all, b.Entrant)
	}
	return all
}

// Run plays the games that are wanting, and writes the results.
func (c *Contest) Run(ctx context.Context) (report arena.Report, err error) {
	defer func() { err = errors.Join(err, c.ledger.close()) }()
	if err := c.prepareFolders(); err != nil {
		return nil, err
	}
	err = c.Share(ctx, c.options.Jobs, func() arena.Job {
		table := c.game.NewTable(true)
		return func(ctx context.Context, number int) error { return c.play(ctx, c.unplayed[number], table) }
	})
	if ctx.Err() != nil {
		played, _ := c.Progress()
		err = fmt.Errorf("%w; %d of %d games are kept, and the same command plays the rest", err, len(c.games)-c.Total+played, len(c.games))
	}
	if err := errors.Join(err, c.noteVersions()); err != nil {
		return nil, err
	}
	return c.publish()
}

func (c *Contest) prepareFolders() error {
	for _, name := range []string{replaysFolder, logsFolder, watchFolder} {
		if err := os.MkdirAll(filepath.Join(c.options.Out, name), 0o755); err != nil {
			return err
		}
	}
	for _, b := range c.bots {
		b.log.path = filepath.Join(c.options.Out, logsFolder, fileName(b.Name)+".log")
		if b.BuiltIn != "" {
			continue
		}
		isNew := c.ledger.bots[b.Name].Version != b.version
		if err := b.log.open(isNew); err != nil {
			return err
		}
	}
	return c.noteVersions()
}

func (c *Contest) noteVersions() error {
	for _, b := range c.bots {
		now := entry{Bot: b.Name, Version: b.version, Became: b.Command.Version(b.paths...)}
		if c.ledger.bots[b.Name] == now {
			continue
		}
		c.ledger.bots[b.Name] = now
		if err := c.ledger.add(now); err != nil {
			return err
		}
	}
	return nil
}

// maxSilentGames spares a contest the whole wait for every game of a bot that hangs.
const maxSilentGames = 3

func (c *Contest) play(ctx context.Context, f *fixture, table arena.Table) error {
	seated := f.Fixture
	for i, b := range f.bots {
		if b.silentGames.Load() >= maxSilentGames && !b.hasPlayed.Load() {
			excused := *b.Entrant
			excused.Command.Problem = fmt.Errorf("it gave no answer in its first %d games, so it was not tried again", maxSilentGames)
			seated.Bots[i] = &excused
		}
	}
	outcome, printed, err := seated.Play(ctx, table, c.options.Programs)
	if err != nil {
		return err
	}
	replay, err := f.Replay(table)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.replayPath(f), replay, 0o644); err != nil {
		return err
	}
	for i, b := range f.bots {
		fault := outcome.Faults[i]
		if fault != nil && b.BuiltIn == "" {
			fault.Repeat = b.Command.TryLine(c.game.Name(), "--repeat", c.replayPath(f), "--seat", strconv.Itoa(i+1))
		}
		if fault != nil && fault.NeverAnswered {
			b.silentGames.Add(1)
		}
		if outcome.Faults == [2]*program.Fault{} {
			b.hasPlayed.Store(true)
		}
		if err := b.log.add(f.name, printed[i], fault); err != nil {
			return err
		}
	}
	f.outcome = outcome
	return c.ledger.add(entry{Game: f.name, Key: f.key, Outcome: &outcome})
}
