package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"gamehall/internal/hall/record"
)

type appendRequest struct {
	match   string
	records []record.Record
}

// Append implements [Store].
func (p *Postgres) Append(ctx context.Context, match string, records ...record.Record) error {
	// An append that stood behind one which timed out has waited long enough already.
	const refuseFor = 200 * time.Millisecond
	if last := p.timedOutAt.Load(); last != nil && time.Since(*last) < refuseFor {
		return context.DeadlineExceeded
	}
	// Time in the queue counts, so that a database which hangs holds nobody for long.
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	err := p.writer.writeBefore(ctx, appendRequest{match, records})
	if errors.Is(err, context.DeadlineExceeded) {
		p.timedOutAt.Store(new(time.Now()))
	}
	return err
}

// appendRecords writes to the logs of many matches, and returns those that took it. A log
// has no gaps, so whoever gets the first seq gets the rest. A loser raises no error, and
// so spoils no other append.
const appendRecords = `
WITH wanted AS (
	SELECT * FROM json_to_recordset($1::text::json)
		AS r(id text COLLATE "C", seq int, kind text, seat int, frame int, text text, time bigint, score bigint, notice text)
), won AS (
	INSERT INTO records SELECT id, seq, kind, seat, frame, text, time FROM wanted
	WHERE notice IS NOT NULL AND (SELECT true FROM matches WHERE matches.id = wanted.id)
	ON CONFLICT DO NOTHING RETURNING match_id
), kept AS (
	SELECT * FROM wanted WHERE id IN (SELECT match_id FROM won)
), rest AS (
	INSERT INTO records SELECT id, seq, kind, seat, frame, text, time FROM kept WHERE notice IS NULL
), ended AS (
	UPDATE matches SET (result, score) = (SELECT text, score FROM kept WHERE kept.id = matches.id AND kind = 'result')
	WHERE id = ANY (ARRAY(SELECT id FROM kept WHERE kind = 'result'))
)
SELECT id, pg_notify('` + channel + `', notice) FROM kept WHERE notice IS NOT NULL`

// A wantedRow is one record for appendRecords.
type wantedRow struct {
	ID    string      `json:"id"`
	Seq   int         `json:"seq"`
	Kind  record.Kind `json:"kind"`
	Seat  int         `json:"seat"`
	Frame int         `json:"frame"`
	Text  string      `json:"text"`
	Time  int64       `json:"time"`
	Score *int        `json:"score,omitempty"`
	// Notice is set on the first record of each append.
	Notice string `json:"notice,omitempty"`
}

func (a appendRequest) rows() []wantedRow {
	rows := make([]wantedRow, len(a.records))
	for i, r := range a.records {
		rows[i] = wantedRow{ID: a.match, Seq: r.Seq, Kind: r.Kind, Seat: r.Seat, Frame: r.Frame, Text: r.Text, Time: storedTime(r.Time).millis(), Score: r.Score}
	}
	rows[0].Notice = noticeOf(a.match, a.records).payload()
	return rows
}

// commit sends a group as one statement, which costs the database far less than one for each.
func (p *Postgres) commit(group []*job[appendRequest]) {
	// Every node writes in the same order, so no two wait for each other.
	slices.SortStableFunc(group, func(a, b *job[appendRequest]) int { return cmp.Compare(a.write.match, b.write.match) })
	waiting := map[string]*job[appendRequest]{}
	var rows []wantedRow
	var later []*job[appendRequest]
	for _, j := range group {
		if waiting[j.write.match] != nil { // the answer could not tell the two apart
			later = append(later, j)
			continue
		}
		waiting[j.write.match] = j
		j.err = ErrConflict
		rows = append(rows, j.write.rows()...)
	}
	won, err := p.appendRows(rows)
	if err != nil {
		failAll(group, p.damage.note(err))
		return
	}
	for _, match := range won {
		waiting[match].err = nil
	}
	if len(later) > 0 {
		p.commit(later)
	}
}

// appendRows runs appendRecords in a transaction, all in one trip to the database.
func (p *Postgres) appendRows(rows []wantedRow) (won []string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	text, _ := json.Marshal(rows) // text and numbers always marshal
	var batch pgx.Batch
	batch.Queue(beginWriting)
	batch.Queue(waitForDisk)
	batch.Queue(appendRecords, string(text)).Query(func(answer pgx.Rows) (err error) {
		won, err = pgx.CollectRows(answer, func(row pgx.CollectableRow) (match string, err error) {
			err = row.Scan(&match, nil)
			return match, err
		})
		return err
	})
	batch.Queue(`COMMIT`)
	err = p.pool.SendBatch(ctx, &batch).Close()
	return won, err
}
