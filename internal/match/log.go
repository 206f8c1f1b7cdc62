package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gamehall/internal/hall/store"
)

// append numbers records and stores them, all or none. If another node wrote
// first, it catches up with that and returns [ErrStale].
func (a *actor) append(records ...store.Record) error {
	for i := range records {
		records[i].Seq, records[i].Time = a.logged+1+i, time.Now()
	}
	switch err := a.store.Append(context.Background(), a.ID(), records...); {
	case err == nil:
		a.logged += len(records)
		if last := records[len(records)-1]; last.Kind == store.Result {
			a.log().Info("a match ended", "game", a.Game(), "result", last.Text)
		}
		return nil
	case errors.Is(err, store.ErrConflict):
		before := a.logged
		if err = a.catchUp(); err == nil && a.logged > before {
			return ErrStale
		}
		return cmp.Or(err, ErrStopped)
	default:
		a.hall.complaints.Do(func() { a.log().Error("cannot save", "cause", err) })
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
}

func (a *actor) readNotices() {
	for len(a.notices) > 0 {
		notice := <-a.notices
		a.perform(func() { a.heed(notice) })
	}
}

// heed acts on a notice. One that this node sent is no news, and costs nothing.
func (a *actor) heed(notice store.Notice) {
	if notice.Seq > a.logged || notice.Seated > a.seated() {
		_ = a.catchUp() // the hall's next look brings the notice again
	}
	if notice.Input != "" {
		a.game.obey(notice.Input)
	}
}

// catchUp reads what other nodes have done to the match.
func (a *actor) catchUp() error {
	seats, records, err := a.store.Since(context.Background(), a.ID(), a.logged)
	if err != nil {
		return err
	}
	if joined := a.update(seats); !joined && len(records) == 0 {
		return nil
	}
	a.logged += len(records)
	return a.checked(a.game.follow(records))
}

// checked stops a match whose log has turned out to be wrong. Opening it again says so.
func (a *actor) checked(fault error) error {
	if fault == nil {
		return nil
	}
	a.log().Error("cannot follow the log", "cause", fault)
	a.stop()
	return ErrStopped
}
