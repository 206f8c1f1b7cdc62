package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// A Stamp names one version of a thing. A page makes it, so it is known before the server has answered.
type Stamp struct {
	// Writer names one page's run of versions, each of which it made from the last.
	Writer string `json:"writer"`
	// Number grows with each of them.
	Number int `json:"number"`
}

// A Thing is one maze, card, seat or the like. The store does not know what its data means.
type Thing struct {
	Kind  string `json:"kind"`
	ID    string `json:"id"`
	Stamp Stamp  `json:"stamp"`
	// Data is null once the thing has been deleted for good.
	Data json.RawMessage `json:"data"`
	// Deleted is when that was, in Unix milliseconds, or 0.
	Deleted int64 `json:"deleted,omitempty"`
	// Version is the player's, as this was saved.
	Version int `json:"version,omitempty"`
}

// Size is what a thing counts towards its player's quota.
func (t Thing) Size() int {
	const row = 200 // about what the database spends on each
	return row + len(t.Data)
}

// A Change is a new version of a thing.
type Change struct {
	Thing
	// Base is the version that its writer had seen. With none, it takes the place of any.
	Base *Stamp `json:"base,omitempty"`
}

// An Outcome is what became of a [Change].
type Outcome string

// The outcomes.
const (
	Saved Outcome = "saved"
	// Clashed means that another writer changed the thing first. That version stays.
	Clashed Outcome = "clashed"
	// NoRoom means that the change would go over the size that was allowed.
	NoRoom Outcome = "no-room"
)

// isIn reports whether a change has nothing to add to a thing, as when it is sent again after a lost answer.
func (c Change) isIn(stored Thing) bool {
	if c.Stamp.Writer == stored.Stamp.Writer {
		return c.Stamp.Number <= stored.Stamp.Number
	}
	isTheSame := string(c.Data) == string(stored.Data) && (c.Deleted == 0) == (stored.Deleted == 0)
	return isTheSame && !c.follows(stored)
}

// follows reports whether a change was made with knowledge of the stored version. A writer knows its own.
func (c Change) follows(stored Thing) bool {
	return c.Base == nil || *c.Base == stored.Stamp || c.Stamp.Writer == stored.Stamp.Writer
}

// SaveThings implements [Players].
func (t tables) SaveThings(ctx context.Context, player string, changes []Change, mostSize int) ([]Outcome, error) {
	outcomes := make([]Outcome, len(changes))
	err := t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		s := saver{tx: tx, player: player, mostSize: mostSize}
		if err := s.lock(ctx); err != nil {
			return err
		}
		for i, change := range changes {
			outcome, err := s.save(ctx, change)
			if err != nil {
				return err
			}
			outcomes[i] = outcome
		}
		_, err := tx.ExecContext(ctx, `UPDATE players SET version = $1, size = $2 WHERE id = $3`, s.version, s.size, player)
		return err
	})
	if err != nil {
		return nil, t.damage.explain(err)
	}
	return outcomes, nil
}

// A saver changes one player's things, in a transaction.
type saver struct {
	tx                      *sql.Tx
	player                  string
	version, size, mostSize int
}

// lock writes to the player's row, which makes any other node that saves for them wait.
func (s *saver) lock(ctx context.Context) error {
	row := s.tx.QueryRowContext(ctx, `UPDATE players SET version = version WHERE id = $1 RETURNING version, size`, s.player)
	err := row.Scan(&s.version, &s.size)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

const selectThings = `SELECT kind, id, version, writer, number, deleted, data FROM things `

func thingColumns(t *Thing) []any {
	return []any{&t.Kind, &t.ID, &t.Version, &t.Stamp.Writer, &t.Stamp.Number, &t.Deleted, (*[]byte)(&t.Data)}
}

func (s *saver) save(ctx context.Context, c Change) (Outcome, error) {
	var stored Thing
	growth := c.Size()
	row := s.tx.QueryRowContext(ctx, selectThings+`WHERE player = $1 AND kind = $2 AND id = $3`, s.player, c.Kind, c.ID)
	switch err := row.Scan(thingColumns(&stored)...); {
	case errors.Is(err, sql.ErrNoRows): // it is new
	case err != nil:
		return "", err
	case c.isIn(stored):
		return Saved, nil
	case !c.follows(stored):
		return Clashed, nil
	default:
		growth -= stored.Size()
	}
	if growth > 0 && s.size+growth > s.mostSize {
		return NoRoom, nil
	}
	if c.Deleted != 0 {
		c.Deleted = time.Now().UnixMilli() // a device's clock may be wrong
	}
	s.version++
	s.size += growth
	_, err := s.tx.ExecContext(ctx, `INSERT INTO things VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (player, kind, id) DO UPDATE SET version = $4, writer = $5, number = $6, deleted = $7, size = $8, data = $9`,
		s.player, c.Kind, c.ID, s.version, c.Stamp.Writer, c.Stamp.Number, c.Deleted, c.Size(), string(c.Data))
	return Saved, err
}

// ThingsSince implements [Players].
func (t tables) ThingsSince(ctx context.Context, player string, version, size int) ([]Thing, error) {
	return list(ctx, t, thingColumns, selectThings+`WHERE player = $1 AND version > $2 AND version <= (
		SELECT max(version) FROM (
			SELECT version, sum(size) OVER (ORDER BY version) - size AS earlier FROM things WHERE player = $1 AND version > $2
		) AS sizes WHERE earlier < $3
	) ORDER BY version`, player, version, size)
}

// ForgetDeleted implements [Players].
func (t tables) ForgetDeleted(ctx context.Context, before time.Time) error {
	const isOld = `deleted > 0 AND deleted < $1`
	players, err := list(ctx, t, column[string], `SELECT DISTINCT player FROM things WHERE `+isOld, storedTime(before))
	if err != nil {
		return err
	}
	for _, player := range players {
		err := t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
			s := saver{tx: tx, player: player}
			if err := s.lock(ctx); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `DELETE FROM things WHERE `+isOld+` AND player = $2`, storedTime(before), player); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `UPDATE players SET size = (SELECT coalesce(sum(size), 0) FROM things WHERE player = $1) WHERE id = $1`, player)
			return err
		})
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return nil
}
