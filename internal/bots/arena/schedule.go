package arena

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/hall/record"
)

// A game is a fixture of a contest.
type game struct {
	fixture
	// entries are by seat, and are as many as the seats.
	entries []*entry
	// name is that of its files, and key is a hash of all that its outcome depends on.
	name, key string
	outcome   bots.Outcome
}

// schedule lists the games, and takes the outcomes that still hold from the ledger.
func (c *contest) schedule(pairings [][2]*Entrant) {
	for _, pairing := range pairings {
		for round := range c.Games {
			g := c.newGame(pairing, round)
			c.games = append(c.games, g)
			earlier := c.ledger.games[g.name]
			if _, err := os.Stat(c.replayPath(g)); err == nil && earlier.Key == g.key {
				g.outcome = *earlier.Outcome
			} else {
				c.unplayed = append(c.unplayed, g)
			}
		}
	}
	c.total = len(c.unplayed)
}

func (c *contest) newGame(pairing [2]*Entrant, round int) *game {
	g := &game{fixture: fixture{round: round, seats: seating(pairing, round)}}
	// The seed depends on the names alone, so a late entry changes nobody else's games. In a
	// game for one, all meet the same seeds.
	seed := c.Seed
	g.name = fileName(pairing[0].Name)
	if pairing[1] != nil {
		names := sha256.Sum256([]byte(pairing[0].Name + "\n" + pairing[1].Name))
		seed = seed.Branch(binary.BigEndian.Uint64(names[:]))
		g.name += ".v." + fileName(pairing[1].Name)
	}
	g.seed = seed.Branch(uint64(round))
	g.name += fmt.Sprintf(".%03d", round+1)

	limits := c.Programs
	depends := fmt.Appendln(nil, c.Setup.Fingerprint, g.seed, limits.StartTimeout, limits.Timeout)
	for _, entrant := range g.seats[:c.Setup.Seats] {
		b := c.entries[entrant.index]
		g.entries = append(g.entries, b)
		builtIn, _ := b.BuiltIn.(bots.BuiltIn) // an outside bot leaves the name empty
		depends = fmt.Appendln(depends, builtIn, b.version)
	}
	g.key = record.Hash(depends)[:16]
	return g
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

// replayLink is the path of a game's replay within the folder of results.
func (g *game) replayLink() string { return replaysFolder + "/" + g.name + ".replay.json" }

func (c *contest) replayPath(g *game) string { return filepath.Join(c.Out, g.replayLink()) }
