package arena

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/internal/bots/submissions"
	"gamehall/internal/hall/record"
	"gamehall/source"
)

// An entry is an entrant, and what a contest keeps about it.
type entry struct {
	*Entrant
	// submission is nil for a bot that a flag names, which is the marker's own.
	submission *submissions.Submission
	// publicName has none of the marker's paths.
	publicName string
	// version changes with all that the bot is run from. oldVersion is only for an old folder of results.
	version, oldVersion string
	log                 botLog
	// wasTried is set once it has been built and asked a question in this run.
	wasTried bool
	// barred is why it plays no game, or nil.
	barred *bots.Fault
}

func (c *contest) everyone() []*entry { return slices.Concat(c.opponents, c.entries) }

// enter lists the bots. The marker's come first, so that they keep their names.
func (c *contest) enter() error {
	for _, name := range c.Against {
		e, err := c.newOwnEntry(name)
		if err != nil {
			return err
		}
		c.opponents = append(c.opponents, e)
	}
	for _, name := range c.Bots {
		e, err := c.newOwnEntry(name)
		if err != nil {
			return err
		}
		c.entries = append(c.entries, e)
	}
	if c.class != nil {
		conditions := c.conditions()
		for _, s := range c.class.Submissions {
			e := &entry{Entrant: &Entrant{Name: s.Name}, submission: s, publicName: s.Name, version: s.Version + conditions}
			e.Command.Words = s.RunWords()
			c.entries = append(c.entries, e)
		}
	}
	if len(c.everyone()) < c.Setup.Seats || len(c.entries) == 0 {
		return errors.New("a tournament of this game needs two bots; add a built-in one with --against or --bot")
	}
	numberNamesakes(c.everyone(), func(e *entry) *string { return &e.Name })
	numberNamesakes(c.everyone(), func(e *entry) *string { return &e.publicName })
	slices.SortFunc(c.entries, func(a, b *entry) int { return cmp.Compare(a.Name, b.Name) })
	enrol(entrantsOf(c.everyone()))
	return nil
}

func (c *contest) newOwnEntry(name string) (*entry, error) {
	entrant, err := NewEntrant(c.Setup.Game, name)
	if err != nil {
		return nil, err
	}
	entrant.Name = source.Printable(name)
	e := &entry{Entrant: entrant, publicName: name}
	if entrant.BuiltIn != nil {
		return e, nil
	}
	e.version = entrant.Command.Sources(c.Out, c.Submissions).Version()
	words := entrant.Command.Words
	script := words[0]
	for _, word := range slices.Backward(words[1:]) {
		if _, err := os.Stat(word); err == nil {
			script = word
		}
	}
	e.publicName = source.Printable("exec:" + filepath.Base(script))
	return e, nil
}

// conditions returns a hash of what every submission is run with.
func (c *contest) conditions() string {
	text := fmt.Appendln(nil, c.Isolation.Memory, c.Isolation.NoSandbox)
	for _, folder := range c.Isolation.Allow {
		text = fmt.Appendln(text, process.Command{Folder: folder}.Sources(c.Out, c.Submissions).Version())
	}
	return record.Hash(text)[:8]
}

// numberNamesakes adds a number to each name that an earlier entry has, as results are kept by name.
func numberNamesakes(entries []*entry, nameOf func(*entry) *string) {
	taken := map[string]bool{}
	for _, e := range entries {
		name := nameOf(e)
		plain := *name
		for number := 2; taken[*name]; number++ {
			*name = fmt.Sprintf("%s (%d)", plain, number)
		}
		taken[*name] = true
	}
}

func entrantsOf(entries []*entry) (all []*Entrant) {
	for _, e := range entries {
		all = append(all, e.Entrant)
	}
	return all
}

// id returns the student's number, or nothing.
func (e *entry) id() string {
	if e.submission == nil {
		return ""
	}
	return e.submission.ID
}
