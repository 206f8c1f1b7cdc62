package store

import (
	"context"
	"database/sql"
	"time"
)

// Players keeps what people have made and played. A player has no name and no password: only keys, which are stored as hashes.
type Players interface {
	// AddKey gives a player one more key, and makes the player if they are new. A key that is there already is left alone.
	AddKey(ctx context.Context, player, hash string) error
	// FindKey returns the key with a hash, or ErrNotFound.
	FindKey(ctx context.Context, hash string) (Key, error)
	// UseKey notes that a key is still in use.
	UseKey(ctx context.Context, hash string) error
	// RemoveKey leaves the player's things to their other keys.
	RemoveKey(ctx context.Context, hash string) error
	// RemoveOtherKeys leaves a player with one key.
	RemoveOtherKeys(ctx context.Context, kept Key) error
	// RemovePlayer deletes a player's keys and things for good.
	RemovePlayer(ctx context.Context, player string) error

	// SaveThings makes some changes in order, but none that would take the player's things over a size.
	SaveThings(ctx context.Context, player string, changes []Change, mostSize int) ([]Outcome, error)
	// ThingsSince returns what changed after a version, oldest first, and stops once that comes to a size.
	ThingsSince(ctx context.Context, player string, version, size int) ([]Thing, error)

	// ForgetDeleted drops the things that were deleted before a time.
	ForgetDeleted(ctx context.Context, before time.Time) error
	// ForgetPlayers removes those who have used no key since a time. It always removes those who have no key left.
	ForgetPlayers(ctx context.Context, before time.Time) error
}

// A Key opens one player's things.
type Key struct {
	Hash string
	Used time.Time
	// Player is an id, which is no secret.
	Player string
	// Version and Size are the player's: how many changes they have made, and how much they keep.
	Version, Size int
}

// MostKeys is how many devices and links a player may have. One more takes the place of the longest unused.
const MostKeys = 200

func (t tables) run(ctx context.Context, statement string, args ...any) error {
	return t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

// AddKey implements [Players].
func (t tables) AddKey(ctx context.Context, player, hash string) error {
	return t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO players VALUES ($1, 0, 0) ON CONFLICT DO NOTHING`, player); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM player_keys WHERE player = $1
			AND hash NOT IN (SELECT hash FROM player_keys WHERE player = $1 ORDER BY used DESC LIMIT $2)`, player, MostKeys-1); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO player_keys VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, hash, player, storedTime(time.Now()))
		return err
	})
}

// FindKey implements [Players].
func (t tables) FindKey(ctx context.Context, hash string) (Key, error) {
	columns := func(k *Key) []any { return []any{&k.Hash, (*storedTime)(&k.Used), &k.Player, &k.Version, &k.Size} }
	return one(list(ctx, t, columns, `SELECT hash, used, id, version, size FROM player_keys JOIN players ON id = player WHERE hash = $1`, hash))
}

// UseKey implements [Players].
func (t tables) UseKey(ctx context.Context, hash string) error {
	return t.run(ctx, `UPDATE player_keys SET used = $1 WHERE hash = $2`, storedTime(time.Now()), hash)
}

// RemoveKey implements [Players].
func (t tables) RemoveKey(ctx context.Context, hash string) error {
	return t.run(ctx, `DELETE FROM player_keys WHERE hash = $1`, hash)
}

// RemoveOtherKeys implements [Players].
func (t tables) RemoveOtherKeys(ctx context.Context, kept Key) error {
	return t.run(ctx, `DELETE FROM player_keys WHERE player = $1 AND hash <> $2`, kept.Player, kept.Hash)
}

// RemovePlayer implements [Players].
func (t tables) RemovePlayer(ctx context.Context, player string) error {
	return t.run(ctx, `DELETE FROM players WHERE id = $1`, player)
}

// ForgetPlayers implements [Players]. It takes one at a time, so that live matches get their turns at the writer.
func (t tables) ForgetPlayers(ctx context.Context, before time.Time) error {
	const isAway = `NOT EXISTS (SELECT 1 FROM player_keys WHERE player = players.id AND used >= $1)`
	away, err := list(ctx, t, column[string], `SELECT id FROM players WHERE `+isAway, storedTime(before))
	if err != nil {
		return err
	}
	for _, player := range away {
		if err := t.run(ctx, `DELETE FROM players WHERE `+isAway+` AND id = $2`, storedTime(before), player); err != nil {
			return err
		}
	}
	return nil
}
