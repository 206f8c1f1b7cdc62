package contest

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/record"
)

// A fixture is one game of a contest.
type fixture struct {
	arena.Fixture
	// bots are by seat, and are as many as the seats.
	bots []*bot
	// name is that of its files, and key is a hash of all that its outcome depends on.
	name, key string
	outcome   arena.Outcome
}

// schedule lists the games, and takes the outcomes that still hold from the ledger.
func (c *Contest) schedule(pairings [][2]*arena.Entrant) {
	for _, pairing := range pairings {
		for round := range c.options.Games {
			f := c.newFixture(pairing, round)
			c.games = append(c.games, f)
			earlier := c.ledger.games[f.name]
			if _, err := os.Stat(c.replayPath(f)); err == nil && earlier.Key == f.key {
				f.outcome = *earlier.Outcome
			} else {
				c.unplayed = append(c.unplayed, f)
			}
		}
	}
	c.Total = len(c.unplayed)
}

func (c *Contest) newFixture(pairing [2]*arena.Entrant, round int) *fixture {
	f := &fixture{Fixture: arena.Fixture{Round: round, Bots: arena.Seating(pairing, round)}}
	// The seed depends on the names alone, so a late entry changes nobody else's games. In a
	// game for one, all meet the same seeds.
	seed := c.options.Seed
	f.name = fileName(pairing[0].Name)
	if pairing[1] != nil {
		names := sha256.Sum256([]byte(pairing[0].Name + "\n" + pairing[1].Name))
		seed = seed.Branch(binary.BigEndian.Uint64(names[:]))
		f.name += ".v." + fileName(pairing[1].Name)
	}
	f.Seed = seed.Branch(uint64(round))
	f.name += fmt.Sprintf(".%03d", round+1)

	limits := c.options.Programs
	depends := fmt.Appendln(nil, c.game.Fingerprint(), f.Seed, limits.StartTimeout, limits.Timeout)
	for _, entrant := range f.Bots[:c.game.Seats()] {
		b := c.bots[entrant.Index]
		f.bots = append(f.bots, b)
		depends = fmt.Appendln(depends, b.BuiltIn, b.version)
	}
	f.key = record.Hash(depends)[:16]
	return f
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
func (f *fixture) replayLink() string { return replaysFolder + "/" + f.name + ".replay.json" }

func (c *Contest) replayPath(f *fixture) string { return filepath.Join(c.options.Out, f.replayLink()) }
