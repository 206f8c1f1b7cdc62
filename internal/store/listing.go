package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// A Summary is what a listing shows of a match. It holds no secret.
type Summary struct {
	ID, Game, Content, Options string
	Names                      [2]string
	Created                    time.Time
	// Result is the text of the result record, or empty.
	Result string
}

const selectSummaries = `SELECT id, game, content, options, created, coalesce(result, ''),
	coalesce((SELECT name FROM seats WHERE match_id = id AND number = 1), ''),
	coalesce((SELECT name FROM seats WHERE match_id = id AND number = 2), '')
	FROM matches `

func summaryColumns(s *Summary) []any {
	return []any{&s.ID, &s.Game, &s.Content, &s.Options, (*moment)(&s.Created), &s.Result, &s.Names[0], &s.Names[1]}
}

// Summaries implements [Store].
func (s *SQLite) Summaries(ctx context.Context, ids []string) ([]Summary, error) {
	wanted, _ := json.Marshal(ids) // strings always marshal
	return list(ctx, s.db, summaryColumns, selectSummaries+`WHERE id IN (SELECT value FROM json_each(?)) ORDER BY created DESC`, string(wanted))
}

// HighScores implements [Store].
func (s *SQLite) HighScores(ctx context.Context, content string, most int) ([]Summary, error) {
	return list(ctx, s.db, summaryColumns, selectSummaries+`WHERE content = ? AND score IS NOT NULL AND options NOT LIKE '%"bot"%' ORDER BY score DESC, created LIMIT ?`, content, most)
}

// Forget implements [Store]. It works in small steps, so that live matches get
// their turns at the writer.
func (s *SQLite) Forget(ctx context.Context, before time.Time) (forgotten int, err error) {
	for after := ""; ; {
		ids, err := list(ctx, s.db, func(id *string) []any { return []any{id} },
			`SELECT id FROM matches WHERE id > ? AND created < ? ORDER BY id LIMIT 50`, after, moment(before))
		if err != nil {
			return forgotten, err
		}
		if len(ids) == 0 {
			return forgotten, s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
				_, err := tx.ExecContext(ctx, `DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM matches WHERE content = hash)`)
				return err
			})
		}
		batch, _ := json.Marshal(ids) // strings always marshal
		var deleted int64
		if err := s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
			result, err := tx.ExecContext(ctx, `DELETE FROM matches WHERE id IN (SELECT value FROM json_each(?))
				AND coalesce((SELECT time FROM records WHERE match_id = id ORDER BY seq DESC LIMIT 1), created) < ?`, string(batch), moment(before))
			if err == nil {
				deleted, err = result.RowsAffected()
			}
			return err
		}); err != nil {
			return forgotten, err
		}
		forgotten, after = forgotten+int(deleted), ids[len(ids)-1]
	}
}
