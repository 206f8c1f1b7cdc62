package server

import (
	"context"
	"errors"
	"time"
)

// keepDeleted is how long a player can bring back what they have deleted.
const keepDeleted = 30 * 24 * time.Hour

// keepForgetting deletes what is too old, at the start and then hourly.
func (s *Server) keepForgetting(ctx context.Context) {
	for {
		if err := s.forget(ctx, time.Now()); err != nil && ctx.Err() == nil {
			s.options.Log.Error("cannot delete what is old", "cause", err)
		}
		select {
		case <-time.After(time.Hour):
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) forget(ctx context.Context, now time.Time) error {
	stored := s.Hall.Store
	binErr := stored.ForgetDeleted(ctx, now.Add(-keepDeleted))
	if s.options.Keep == 0 {
		return errors.Join(binErr, stored.ForgetPlayers(ctx, time.Time{}))
	}
	before := now.Add(-s.options.Keep)
	count, err := stored.Forget(ctx, before)
	if count > 0 {
		s.options.Log.Info("deleted old matches", "count", count)
	}
	// A visit is noted only now and then, so the last one may have been later than its key says.
	return errors.Join(binErr, err, stored.ForgetPlayers(ctx, before.Add(-noteVisitEvery)))
}
