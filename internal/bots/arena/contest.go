package arena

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

	"gamehall/internal/bots"
	"gamehall/source"
)

// maxGames keeps the page and the folder of replays usable.
const maxGames = 200_000

// A contest is an [Arena] that writes a folder of results. It remembers the games that it has
// played, so running it again plays only those of new or changed bots.
type contest struct {
	Options
	jobs
	// entries are in order of name, so that nothing depends on the order in which they came.
	entries []*entry
	ledger  *ledger
	// games are all of them, and unplayed are those that the ledger does not have.
	games, unplayed []*game
}

// An entry is an entrant, and what a contest keeps about it.
type entry struct {
	*Entrant
	// paths are its files and folders, and version is their hash when its games were played.
	paths   []string
	version string
	log     botLog
	// silentGames counts the games in which its time for starting ran out, and hasPlayed
	// is set once it has finished a game.
	silentGames atomic.Int32
	hasPlayed   atomic.Bool
}

// newContest finds the bots, and works out which games are still to be played. The contest must then be run.
func newContest(o Options) (*contest, error) {
	c := &contest{Options: o}
	if err := c.findBots(); err != nil {
		return nil, err
	}
	pairings := pairingsOf(c.entrants(), o.Setup.Seats)
	if len(pairings)*o.Games > maxGames {
		return nil, fmt.Errorf("that is %d games, over the limit of %d for --out; ask for fewer --games", len(pairings)*o.Games, maxGames)
	}
	var err error
	c.ledger, err = openLedger(o.Out)
	if err != nil {
		return nil, err
	}
	for _, b := range c.entries {
		b.version = b.Command.Version(b.paths...)
		if earlier := c.ledger.bots[b.Name]; earlier.Became == b.version {
			b.version = earlier.Version
		}
	}
	c.schedule(pairings)
	return c, nil
}

func (c *contest) findBots() error {
	for _, name := range c.Bots {
		entrant, err := NewEntrant(c.Setup.Game, name)
		if err != nil {
			return err
		}
		entrant.Name = source.Printable(name)
		c.addBot(entrant, entrant.Command.Files()...)
	}
	if c.Submissions != "" {
		found, err := findSubmissions(c.Submissions, c.Out)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("there are no bots in %s", c.Submissions)
		}
		for _, s := range found {
			c.addBot(s.Entrant, s.path)
		}
	}
	if len(c.entries) < c.Setup.Seats {
		return errors.New("a tournament of this game needs two bots; add a built-in one with --bot")
	}
	slices.SortFunc(c.entries, func(a, b *entry) int { return cmp.Compare(a.Name, b.Name) })
	enrol(c.entrants())
	return nil
}

// addBot numbers a bot whose name is taken, as results are kept by name.
func (c *contest) addBot(entrant *Entrant, paths ...string) {
	name := entrant.Name
	isTaken := func(b *entry) bool { return b.Name == entrant.Name }
	for number := 2; slices.ContainsFunc(c.entries, isTaken); number++ {
		entrant.Name = fmt.Sprintf("%s (%d)", name, number)
	}
	c.entries = append(c.entries, &entry{Entrant: entrant, paths: paths})
}

func (c *contest) entrants() (all []*Entrant) {
	for _, b := range c.entries {
		all = append(all, b.Entrant)
	}
	return all
}

// Run implements [Arena]. It plays the games that are wanting, and writes the results.
func (c *contest) Run(ctx context.Context) (report Report, err error) {
	defer func() { err = errors.Join(err, c.ledger.close()) }()
	if err := c.prepareFolders(); err != nil {
		return nil, err
	}
	err = c.share(ctx, c.Options, c.play)
	if ctx.Err() != nil {
		played, _ := c.Progress()
		err = fmt.Errorf("%w; %d of %d games are kept, and the same command plays the rest", err, len(c.games)-c.total+played, len(c.games))
	}
	if err := errors.Join(err, c.noteVersions()); err != nil {
		return nil, err
	}
	return c.publish()
}

func (c *contest) prepareFolders() error {
	for _, name := range []string{replaysFolder, logsFolder, watchFolder} {
		if err := os.MkdirAll(filepath.Join(c.Out, name), 0o755); err != nil {
			return err
		}
	}
	for _, b := range c.entries {
		b.log.path = filepath.Join(c.Out, logsFolder, fileName(b.Name)+".log")
		if b.BuiltIn != nil {
			continue
		}
		isNew := c.ledger.bots[b.Name].Version != b.version
		if err := b.log.open(isNew); err != nil {
			return err
		}
	}
	return c.noteVersions()
}

func (c *contest) noteVersions() error {
	for _, b := range c.entries {
		now := ledgerLine{Bot: b.Name, Version: b.version, Became: b.Command.Version(b.paths...)}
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

func (c *contest) play(ctx context.Context, number int, table *bots.Table) error {
	g := c.unplayed[number]
	seated := g.fixture
	for i, b := range g.entries {
		if b.silentGames.Load() >= maxSilentGames && !b.hasPlayed.Load() {
			excused := *b.Entrant
			excused.Command.Problem = fmt.Errorf("it gave no answer in its first %d games, so it was not tried again", maxSilentGames)
			seated.seats[i] = &excused
		}
	}
	printed, err := seated.play(ctx, table, c.Programs)
	if err != nil {
		return err
	}
	outcome := table.Outcome()
	replay, err := g.replay(table)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.replayPath(g), replay, 0o644); err != nil {
		return err
	}
	for i, b := range g.entries {
		fault := outcome.Faults[i]
		if fault != nil && b.BuiltIn == nil {
			fault.Repeat = b.Command.TryLine(c.Setup.Name, "--repeat", c.replayPath(g), "--seat", strconv.Itoa(i+1))
		}
		if fault != nil && fault.NeverAnswered {
			b.silentGames.Add(1)
		}
		if outcome.Faults == [2]*bots.Fault{} {
			b.hasPlayed.Store(true)
		}
		if err := b.log.add(g.name, printed[i], fault); err != nil {
			return err
		}
	}
	g.outcome = outcome
	return c.ledger.add(ledgerLine{Game: g.name, Key: g.key, Outcome: &outcome})
}
