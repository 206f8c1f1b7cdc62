package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/bots/submissions"
)

// A contest is an [Arena] that writes a folder of results. It remembers the games that it has
// played, so running it again plays only those of new or changed bots, and any that were forfeited.
type contest struct {
	Options
	jobs
	// entries are ranked, and are in order of name so that nothing depends on the order in which
	// they came. opponents are only played against, and are in the order given.
	entries, opponents []*entry
	// class and workbench are nil if there are no submissions.
	class     *submissions.Class
	workbench *submissions.Workbench
	ledger    *ledger
	seeds     seeds
	// hasOlderRules is set if the folder's are not today's.
	hasOlderRules bool
	games         []*game
}

// Run implements [Arena].
func (c *contest) Run(ctx context.Context) (report Report, err error) {
	if c.Submissions != "" {
		// The dot keeps it out of a bot's sources, if the temporary folder is among them.
		scratch, err := os.MkdirTemp("", ".gamehall-class")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		if err := c.readClass(ctx, scratch); err != nil {
			return nil, err
		}
	}
	if err := c.enter(); err != nil {
		return nil, err
	}
	c.ledger, err = openLedger(c.Out)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.ledger.close()) }()

	for _, stage := range []func(context.Context) error{c.chooseSeeds, c.chooseRules, c.openLogs, c.schedule, c.admit, c.playRest} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	return c.publish(ctx)
}

func (c *contest) readClass(ctx context.Context, scratch string) (err error) {
	// The folder of results is made first, as only what is there can be hidden.
	if err := errors.Join(checkOurs(c.Out), os.MkdirAll(c.Out, 0o755)); err != nil {
		return err
	}
	c.workbench, err = submissions.NewWorkbench(ctx, c.Isolation, scratch, c.Submissions, c.Out)
	if err != nil {
		return err
	}
	c.class, err = submissions.Read(ctx, c.Submissions, c.Out, scratch)
	if err == nil && len(c.class.Submissions) == 0 {
		return fmt.Errorf("there are no bots in %s", c.Submissions)
	}
	return err
}

// chooseRules keeps to the rules that the folder began under, so that a newer gamehall changes no mark.
func (c *contest) chooseRules(context.Context) error {
	episode := c.Setup.NewEpisode()
	episode.Start(c.seeds.Seed, 0)
	today, err := episode.Header()
	if err != nil {
		return err
	}
	if other := c.ledger.rulesOf; other != "" && other != c.Setup.Name {
		return fmt.Errorf("%s holds the results of %s; choose another folder for --out", c.Out, other)
	}
	rules := c.ledger.rules
	if rules == 0 {
		rules = cmp.Or(c.oldRules(), today.Rules)
		err = c.ledger.add(ledgerLine{Rules: rules, RulesOf: c.Setup.Name})
	}
	c.hasOlderRules = rules != today.Rules && c.Setup.Under != nil
	if err != nil || !c.hasOlderRules {
		return err
	}
	if c.Setup, err = c.Setup.Under(rules); err != nil {
		return fmt.Errorf("%s began under other rules, so choose a new --out: %w", c.Out, err)
	}
	return nil
}

func (c *contest) openLogs(context.Context) error {
	for _, name := range []string{replaysFolder, logsFolder} {
		if err := os.MkdirAll(filepath.Join(c.Out, name), 0o755); err != nil {
			return err
		}
	}
	for _, e := range c.everyone() {
		if c.seeds.AreOld {
			e.oldVersion = oldVersion(e, c.Submissions)
		}
		if e.BuiltIn != nil {
			continue
		}
		e.log.path = filepath.Join(c.Out, logsFolder, fileName(e.Name)+".log")
		earlier := c.ledger.versions[e.Name]
		isNew := earlier != e.version && (earlier != e.oldVersion || earlier == "")
		if err := e.log.open(isNew); err != nil {
			return err
		}
		if earlier != e.version {
			if err := c.ledger.add(ledgerLine{Bot: e.Name, Version: e.version}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *contest) unplayed() []*game {
	return slices.DeleteFunc(slices.Clone(c.games), func(g *game) bool { return g.isReused })
}

func (c *contest) playRest(ctx context.Context) error {
	games := c.unplayed()
	err := c.share(ctx, c.Options, "games", len(games), func(ctx context.Context, number int, table *bots.Table) error {
		return c.play(ctx, games[number], table)
	})
	if ctx.Err() != nil {
		kept := len(c.games) - len(games) + c.Progress().Done
		return fmt.Errorf("%w; %d of %d games are kept, and the same command plays the rest", err, kept, len(c.games))
	}
	return err
}

func (c *contest) play(ctx context.Context, g *game, table *bots.Table) error {
	printed, err := g.play(ctx, table, c.Programs)
	if err != nil {
		return err
	}
	g.outcome = table.Outcome()
	replay, err := g.replay(table)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.replayPath(g), replay, 0o644); err != nil {
		return err
	}
	for i, e := range g.entries {
		fault := g.outcome.Faults[i]
		if fault != nil && e.BuiltIn == nil {
			fault.Repeat = c.repeatGame(g, i)
		}
		if err := e.log.add(g.name, printed[i], fault); err != nil {
			return err
		}
	}
	return c.ledger.add(ledgerLine{Game: g.name, Key: g.key, Outcome: new(publicOutcome(g.outcome))})
}
