package arena

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/hall/record"
)

// maxGames keeps the page and the folder of replays usable.
const maxGames = 200_000

// A game is a fixture of a contest.
type game struct {
	fixture
	// entries are by seat, and are as many as the seats.
	entries []*entry
	// name is that of its files, and publicName that of those on the site.
	name, publicName string
	// key is a hash of all that its outcome depends on.
	key      string
	outcome  bots.Outcome
	isReused bool
}

// schedule lists the games, and takes the outcomes that still hold from the ledger.
func (c *contest) schedule(ctx context.Context) error {
	pairings := c.pairings()
	if len(pairings)*c.Games > maxGames {
		return fmt.Errorf("that is %d games, over the limit of %d for --out; ask for fewer --games, or use --against", len(pairings)*c.Games, maxGames)
	}
	var known []*game
	for _, pairing := range pairings {
		for round := range c.Games {
			g := c.newGame(pairing, round)
			c.games = append(c.games, g)
			if c.isInLedger(g) {
				known = append(known, g)
			}
		}
	}
	return c.share(ctx, c.Options, "checking", len(known), func(_ context.Context, number int, table *bots.Table) error {
		g := known[number]
		g.outcome = *c.ledger.games[g.name].Outcome
		g.isReused = c.isBorneOut(g, table)
		return nil
	})
}

func (c *contest) pairings() (all [][2]*entry) {
	if c.opponents == nil {
		return pairingsOf(c.entries, c.Setup.Seats)
	}
	for _, e := range c.entries {
		for _, opponent := range c.opponents {
			all = append(all, [2]*entry{e, opponent})
		}
	}
	return all
}

func (c *contest) newGame(pairing [2]*entry, round int) *game {
	seated := seating(pairing, round)
	g := &game{fixture: fixture{seed: c.seedOf(pairing, round), round: round}, entries: seated[:c.Setup.Seats]}
	for i, e := range g.entries {
		g.seats[i] = e.Entrant
	}
	g.name = gameName(pairing, round, func(e *entry) string { return e.Name })
	g.publicName = gameName(pairing, round, func(e *entry) string { return e.publicName })
	g.key = c.keyOf(g, func(e *entry) string { return e.version })
	return g
}

func gameName(pairing [2]*entry, round int, nameOf func(*entry) string) string {
	name := fileName(nameOf(pairing[0]))
	if pairing[1] != nil {
		name += ".v." + fileName(nameOf(pairing[1]))
	}
	return fmt.Sprintf("%s.%03d", name, round+1)
}

func (c *contest) keyOf(g *game, versionOf func(*entry) string) string {
	depends := fmt.Appendln(nil, c.Setup.Fingerprint, g.seed, c.Programs.StartTimeout, c.Programs.Timeout)
	for _, e := range g.entries {
		builtIn, _ := e.BuiltIn.(bots.BuiltIn) // an outside bot leaves the name empty
		depends = fmt.Appendln(depends, builtIn, versionOf(e))
	}
	return record.Hash(depends)[:16]
}

// isInLedger is false for a forfeit. Its cause, such as a missing library, may have been mended since.
func (c *contest) isInLedger(g *game) bool {
	earlier := c.ledger.games[g.name]
	if earlier.Outcome == nil || earlier.Outcome.Faults != [2]*bots.Fault{} {
		return false
	}
	return earlier.Key == g.key || c.seeds.AreOld && earlier.Key == c.keyOf(g, func(e *entry) string { return e.oldVersion })
}

var (
	oddCharacters = regexp.MustCompile(`[^a-z0-9_-]+`)
	// Windows keeps these names for devices.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName returns a bot's name in a form that any system takes, and that no other name gives.
func fileName(name string) string {
	plain := oddCharacters.ReplaceAllString(strings.ToLower(name), "_")
	plain = fmt.Sprintf("%.40s", strings.TrimLeft(plain, "-"))
	if plain == name && !deviceName.MatchString(plain) {
		return plain
	}
	return plain + "~" + record.Hash([]byte(name))[:8]
}

// replayLink returns the path of a replay, within the folder of results or the site.
func replayLink(game string) string { return replaysFolder + "/" + game + ".replay.json" }

func (c *contest) replayPath(g *game) string { return filepath.Join(c.Out, replayLink(g.name)) }
