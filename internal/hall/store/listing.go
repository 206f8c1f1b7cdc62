package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"time"
)

// A Summary is what a listing shows of a match. It holds no secret.
type Summary struct {
	ID, Game, Content, Options string
	Names                      [2]string
	Created                    time.Time
	// Result is the text of the result record, or empty.
	Result string
	// Seated counts the people who have taken their seats.
	Seated int
	// LastSeat and LastText are those of the log's last record, if it has one.
	LastSeat int
	LastText string
}

const selectSummaries = `SELECT id, game, content, options, created, coalesce(result, ''),
	coalesce((SELECT name FROM seats WHERE match_id = id AND number = 1), ''),
	coalesce((SELECT name FROM seats WHERE match_id = id AND number = 2), ''),
	(SELECT count(*) FROM seats WHERE match_id = id AND token_hash <> ''),
	coalesce((SELECT seat FROM records WHERE match_id = id ORDER BY seq DESC LIMIT 1), 0),
	coalesce((SELECT text FROM records WHERE match_id = id ORDER BY seq DESC LIMIT 1), '')
	FROM matches `

func summaryColumns(s *Summary) []any {
	return []any{
		&s.ID, &s.Game, &s.Content, &s.Options, (*storedTime)(&s.Created), &s.Result,
		&s.Names[0], &s.Names[1], &s.Seated, &s.LastSeat, &s.LastText,
	}
}

// among returns "IN (...)" for some ids, and the arguments with those added.
func among(ids []string, args ...any) (string, []any) {
	marks := []string{"NULL"} // matches nothing, and keeps the list from being empty
	for _, id := range ids {
		if !unstorable(id) {
			args = append(args, id)
			marks = append(marks, "$"+strconv.Itoa(len(args)))
		}
	}
	return "IN (" + strings.Join(marks, ", ") + ")", args
}

// Summaries implements [Store].
func (t tables) Summaries(ctx context.Context, ids []string) ([]Summary, error) {
	wanted, args := among(ids)
	return list(ctx, t, summaryColumns, selectSummaries+`WHERE id `+wanted+` ORDER BY created DESC`, args...)
}

const selectHighScores = selectSummaries + `WHERE content = $1 AND score IS NOT NULL ORDER BY score DESC, created LIMIT $2`

// HighScores implements [Store].
func (t tables) HighScores(ctx context.Context, content string, most int) ([]Summary, error) {
	return list(ctx, t, summaryColumns, selectHighScores, content, most)
}

// Forget implements [Store]. It works in small steps, so that live matches get
// their turns at the writer.
func (t tables) Forget(ctx context.Context, before time.Time) (forgotten int, err error) {
	for after := ""; ; {
		ids, err := list(ctx, t, column[string], `SELECT id FROM matches WHERE id > $1 AND created < $2 ORDER BY id LIMIT 50`, after, storedTime(before))
		if err != nil {
			return forgotten, err
		}
		if len(ids) == 0 {
			return forgotten, t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
				_, err := tx.ExecContext(ctx, `DELETE FROM contents WHERE uploaded < $1 AND NOT EXISTS (SELECT 1 FROM matches WHERE content = hash)`, storedTime(before))
				return err
			})
		}
		batch, args := among(ids, storedTime(before))
		var deleted int64
		err = t.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
			deleted, err = changed(tx.ExecContext(ctx, `DELETE FROM matches WHERE id `+batch+`
				AND coalesce((SELECT time FROM records WHERE match_id = id ORDER BY seq DESC LIMIT 1), created) < $1`, args...))
			return err
		})
		if err != nil {
			return forgotten, err
		}
		forgotten += int(deleted)
		after = ids[len(ids)-1]
	}
}
