package arena

import (
	"os"
	"path"
	"slices"
	"strconv"
)

// repeatLine returns the command that plays a fixture again from its seed, for the bot at an index of it.
func (o Options) repeatLine(f fixture, index int) string {
	flags := slices.Clone(o.SetupFlags)
	if rounds := o.Setup.RoundFlags; rounds != nil {
		round := rounds[f.round%len(rounds)]
		if at := slices.Index(flags, round[0]); at >= 0 { // the round's own value takes its place
			flags = slices.Delete(flags, at, at+2)
		}
		flags = append(flags, round...)
	}
	flags = append(flags, "--seed", f.seed.String())
	if opponent := f.seats[1-index]; opponent != nil {
		flags = append(flags, "--seat", strconv.Itoa(index+1), "--against", opponent.Name)
	}
	return f.seats[index].Command.TryLine(o.Setup.Name, flags...)
}

// repeatGame returns the command that plays a game again. A student's is for their own machine.
func (c *contest) repeatGame(g *game, index int) string {
	e := g.entries[index]
	replay := c.replayPath(g)
	if e.submission != nil && !c.needsReplay(g, index) {
		return c.repeatLine(g.fixture, index)
	}
	if e.submission != nil {
		replay = path.Base(replayLink(g.publicName))
	}
	flags := []string{"--repeat", replay}
	if c.Setup.Seats == 2 {
		flags = append(flags, "--seat", strconv.Itoa(index+1))
	}
	return e.Command.TryLine(c.Setup.Name, flags...)
}

// needsReplay is true if a student lacks something that the game was played with: the opponent, the rules or a file of the marker's.
func (c *contest) needsReplay(g *game, index int) bool {
	if opponent := g.seats[1-index]; c.hasOlderRules || opponent != nil && opponent.BuiltIn == nil {
		return true
	}
	return slices.ContainsFunc(c.SetupFlags, func(word string) bool {
		_, err := os.Stat(word)
		return err == nil
	})
}
