package arena

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"

	"gamehall/chance"
)

// seeds give each game of a contest its own. The ledger keeps them.
type seeds struct {
	Seed chance.Seed `json:"seed"`
	// AreOld is set in a folder that a release began. See [seeds.old].
	AreOld bool `json:"areOld,omitempty"`
}

// chooseSeeds takes the seed that was given, or else the folder's own, or else one that nobody can guess.
func (c *contest) chooseSeeds(context.Context) error {
	switch {
	case c.ledger.seeds != nil:
		c.seeds = *c.ledger.seeds
	case len(c.ledger.versions) > 0:
		c.seeds = oldSeeds
	default:
		var bits [16]byte
		_, _ = rand.Read(bits[:]) // never fails
		c.seeds.Seed = chance.Bytes(bits)
	}
	if !c.AnySeed {
		c.seeds.Seed = c.Seed
	}
	if c.ledger.seeds != nil && *c.ledger.seeds == c.seeds {
		return nil
	}
	return c.ledger.add(ledgerLine{Seeds: &c.seeds})
}

// forGame returns the seed for a round of the games that share a label. A replay shows its seed.
// [chance.Seed.Branch] can be run backwards, but a hash gives away neither the run's seed nor another game's.
func (s seeds) forGame(label string, round int) chance.Seed {
	hash := sha256.Sum256(fmt.Appendf(nil, "%v %d %s", s.Seed, round, label))
	return chance.Bytes([16]byte(hash[:]))
}

// seedOf depends on nobody who is not in the game, so a late entry changes nobody else's.
func (c *contest) seedOf(pairing [2]*entry, round int) chance.Seed {
	var label string // in a game for one, all meet the same seeds
	switch {
	case c.opponents != nil: // and so they do against one opponent
		return c.seeds.forGame("against "+pairing[1].publicName, round)
	case pairing[1] != nil:
		label = pairing[0].Name + "\n" + pairing[1].Name
	}
	if c.seeds.AreOld {
		return c.seeds.old(label, round)
	}
	return c.seeds.forGame(label, round)
}
