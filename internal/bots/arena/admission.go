package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gamehall/internal/bots"
)

// trials is how many games a bot may fail to start before it is barred.
const trials = 3

// admit builds and tries the bots that have games to play. One that never starts is barred, and
// its games are dropped, so that nobody gets a win from it.
func (c *contest) admit(ctx context.Context) error {
	// The newcomers go first. If they are all barred, the others may have nothing to be built for.
	hasPlayed := entriesIn(slices.DeleteFunc(slices.Clone(c.games), func(g *game) bool { return !g.isReused }))
	if err := c.tryEach(ctx, func(e *entry) bool { return !hasPlayed[e] }); err != nil {
		return err
	}
	willPlay := entriesIn(c.unplayed())
	// The feedback for a student with a build of their own needs the name of what it makes.
	return c.tryEach(ctx, func(e *entry) bool { return willPlay[e] || e.Command.Words == nil })
}

func entriesIn(games []*game) map[*entry]bool {
	entries := map[*entry]bool{}
	for _, g := range games {
		for _, e := range g.entries {
			entries[e] = true
		}
	}
	return entries
}

func (c *contest) tryEach(ctx context.Context, isWanted func(*entry) bool) error {
	wanted := slices.DeleteFunc(c.everyone(), func(e *entry) bool { return e.BuiltIn != nil || e.wasTried || !isWanted(e) })
	err := c.share(ctx, c.Options, "building", len(wanted), func(ctx context.Context, number int, table *bots.Table) error {
		return c.try(ctx, wanted[number], table)
	})
	if err != nil {
		return err
	}
	for _, e := range c.opponents {
		if e.barred != nil {
			return fmt.Errorf("the opponent %s cannot play: %s", e.Name, e.barred.Cause)
		}
	}
	c.games = slices.DeleteFunc(c.games, func(g *game) bool {
		return slices.ContainsFunc(g.entries, func(e *entry) bool { return e.barred != nil })
	})
	return nil
}

func (c *contest) try(ctx context.Context, e *entry, table *bots.Table) (err error) {
	e.wasTried = true
	if e.submission != nil {
		e.Command, e.barred, err = c.workbench.Build(ctx, e.submission)
	}
	if err == nil && e.barred == nil {
		e.barred, err = c.askFirstQuestions(ctx, e, table)
	}
	if err != nil || e.barred == nil {
		return err
	}
	return e.log.add("before its games", e.barred.Stderr, e.barred)
}

// askFirstQuestions returns a bot's first fault, unless it gives a legal answer in one of its trials.
func (c *contest) askFirstQuestions(ctx context.Context, e *entry, table *bots.Table) (first *bots.Fault, err error) {
	for round := range trials {
		f := fixture{seed: c.seeds.forGame("a trial", round), round: round}
		index := round % c.Setup.Seats
		bot, running := e.Start(ctx, c.Programs)
		table.Start(f.seed, f.round)
		table.Bots[index] = bot
		fault := table.Try(ctx, index+1)
		running.Stop()
		if err := errors.Join(ctx.Err(), running.Err()); err != nil || fault == nil {
			return nil, err
		}
		if first == nil {
			first = fault
			f.seats[index] = e.Entrant
			if c.Setup.Seats == 2 {
				f.seats[1-index] = &Entrant{Name: c.Setup.Yardsticks[0].Name}
			}
			first.Repeat = c.repeatLine(f, index)
		}
	}
	return first, nil
}
