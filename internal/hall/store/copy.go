package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// keepIncoming leaves alone a match or a player that the database has, as it may have gone on there.
const keepIncoming = `
	DELETE FROM incoming_matches WHERE id IN (SELECT id FROM matches);
	INSERT INTO contents SELECT * FROM incoming_contents ON CONFLICT DO NOTHING;
	INSERT INTO matches SELECT * FROM incoming_matches;
	INSERT INTO seats SELECT * FROM incoming_seats WHERE match_id IN (SELECT id FROM incoming_matches);
	INSERT INTO records SELECT * FROM incoming_records WHERE match_id IN (SELECT id FROM incoming_matches);
	DELETE FROM incoming_players WHERE id IN (SELECT id FROM players);
	INSERT INTO players SELECT * FROM incoming_players;
	INSERT INTO things SELECT * FROM incoming_things WHERE player IN (SELECT id FROM incoming_players);
	INSERT INTO player_keys SELECT * FROM incoming_player_keys WHERE player IN (SELECT id FROM incoming_players) ON CONFLICT DO NOTHING`

// CopyFolder adds a data folder's matches and players to the database, all or none, and skips
// those that are there already. No server may be using the folder, as its later
// moves would be left behind.
func (p *Postgres) CopyFolder(ctx context.Context, folder string) (copied, skipped int64, err error) {
	if err := checkFolder(folder); err != nil {
		return 0, 0, err
	}
	from, err := OpenSQLite(ctx, folder)
	if err != nil {
		return 0, 0, err
	}
	err = pgx.BeginFunc(ctx, p.pool, func(tx pgx.Tx) error {
		copied, skipped, err = copyTables(ctx, from.db, tx)
		return err
	})
	return copied, skipped, errors.Join(err, from.Close())
}

func copyTables(ctx context.Context, from *sql.DB, to pgx.Tx) (copied, skipped int64, err error) {
	rows := map[string]int64{}
	for _, table := range []string{"contents", "matches", "seats", "records", "players", "player_keys", "things"} {
		rows[table], err = stage(ctx, from, to, table)
		if err != nil {
			return 0, 0, fmt.Errorf("cannot copy the %s: %w", table, err)
		}
	}
	if _, err := to.Exec(ctx, keepIncoming); err != nil {
		return 0, 0, err
	}
	err = to.QueryRow(ctx, `SELECT count(*) FROM incoming_matches`).Scan(&copied)
	return copied, rows["matches"] - copied, err
}

// stage streams a table into a temporary one, and returns how many rows it has.
func stage(ctx context.Context, from *sql.DB, to pgx.Tx, table string) (int64, error) {
	incoming := "incoming_" + table
	if _, err := to.Exec(ctx, `CREATE TEMPORARY TABLE `+incoming+` (LIKE `+table+`) ON COMMIT DROP`); err != nil {
		return 0, err
	}
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	values := make([]any, len(columns))
	pointers := make([]any, len(columns))
	for i := range values {
		pointers[i] = &values[i]
	}
	return to.CopyFrom(ctx, pgx.Identifier{incoming}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(pointers...)
	}))
}
