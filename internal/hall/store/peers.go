package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"gamehall/internal/hall/record"

	"github.com/jackc/pgx/v5"
)

// channel is where the nodes LISTEN and NOTIFY.
const channel = "gamehall"

// noticeOf returns the notice of an append.
func noticeOf(match string, records []record.Record) Notice {
	notice := Notice{Match: match, Seq: records[len(records)-1].Seq}
	// A payload may have 8,000 bytes, and JSON can make six of each byte of text.
	const mostRecords, longestText = 8, 100
	isLong := func(r record.Record) bool { return len(r.Text) > longestText }
	if len(records) <= mostRecords && !slices.ContainsFunc(records, isLong) {
		notice.Records = records
	}
	return notice
}

func (n Notice) payload() string {
	text, _ := json.Marshal(n) // text and numbers always marshal
	return string(text)
}

// Listen implements [Peers], and connects again whenever it must.
func (p *Postgres) Listen(ctx context.Context, onNotice func(Notice)) {
	for ctx.Err() == nil {
		if conn, err := pgx.ConnectConfig(ctx, p.listenAt); err == nil {
			listen(ctx, conn, onNotice)
			_ = conn.Close(ctx) // the socket closes whatever Close returns
			// The pool's connections have probably broken too. Left there, each would fail one player's action.
			p.pool.Reset()
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Second / 2):
		}
	}
}

// listen returns when the connection is lost.
func listen(ctx context.Context, conn *pgx.Conn, onNotice func(Notice)) {
	for {
		// Asking again every few seconds does no harm, and finds a connection that died silently.
		ask, cancel := context.WithTimeout(ctx, queryTimeout)
		_, err := conn.Exec(ask, `LISTEN `+channel)
		cancel()
		if err != nil {
			return
		}
		wait, cancel := context.WithTimeout(ctx, queryTimeout)
		for err == nil {
			err = awaitNotice(wait, conn, onNotice)
		}
		cancel()
	}
}

func awaitNotice(ctx context.Context, conn *pgx.Conn, onNotice func(Notice)) error {
	notification, err := conn.WaitForNotification(ctx)
	var notice Notice
	if notification != nil && json.Unmarshal([]byte(notification.Payload), &notice) == nil {
		onNotice(notice)
	}
	return err
}

// Heads implements [Peers].
func (p *Postgres) Heads(ctx context.Context, matches []string) ([]Notice, error) {
	return list(ctx, p.tables, func(n *Notice) []any { return []any{&n.Match, &n.Seq, &n.Seated} }, `
		SELECT id, (SELECT coalesce(max(seq), 0) FROM records WHERE match_id = id),
			(SELECT count(*) FROM seats WHERE match_id = id AND token_hash <> '')
		FROM matches WHERE id = ANY($1)`, slices.DeleteFunc(slices.Clone(matches), func(id string) bool { return unstorable(id) }))
}

// Relay implements [Peers].
func (p *Postgres) Relay(ctx context.Context, notice Notice) error {
	return p.exec(ctx, `SELECT pg_notify($1, $2)`, channel, notice.payload())
}

// Share implements [Peers].
func (p *Postgres) Share(ctx context.Context, id string, file []byte, most int) error {
	return p.exec(ctx, `
		WITH added AS (INSERT INTO shared_files (id, data) VALUES ($1, $2) RETURNING number)
		DELETE FROM shared_files WHERE number <= (SELECT number FROM added) - $3`, id, file, most)
}

// Shared implements [Peers].
func (p *Postgres) Shared(ctx context.Context, id string) ([]byte, error) {
	return one(list(ctx, p.tables, column[[]byte], `SELECT data FROM shared_files WHERE id = $1`, id))
}
