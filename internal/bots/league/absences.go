package league

import (
	"context"
	"errors"
	"fmt"

	"gamehall/internal/bots"
	"gamehall/internal/hall/match"
)

// settleAbsences ends the games whose bots have gone. It needs mu.
func (l *League) settleAbsences(ctx context.Context) {
	for _, g := range l.state.running {
		var gone []int
		for i, v := range g.players {
			if v != nil && l.presence.isGone(v.bot, l.host.limits.Away) {
				gone = append(gone, i+1)
			}
		}
		if len(gone) == 0 || l.settling[g.Match] {
			continue
		}
		seat := gone[0]
		bot := g.players[seat-1].bot
		// When both have gone, the likely cause is the network at the server's end.
		isForfeit := len(gone) == 1 && l.presence.leftByItself(bot)
		l.settling[g.Match] = true
		l.goWork(func() {
			_ = l.settle(ctx, g, seat, isForfeit) // after a failure, a later step tries again
			l.mu.Lock()
			defer l.mu.Unlock()
			delete(l.settling, g.Match)
		})
	}
}

func (l *League) settle(ctx context.Context, g *game, seat int, isForfeit bool) error {
	m, release, err := l.open(ctx, g)
	if errors.Is(err, match.ErrDamaged) {
		return l.logEnd(g, calledOff)
	}
	if err != nil {
		return err
	}
	defer release()
	seats := l.seatsOf(g, m)
	table, err := seats.Change(ctx, func(table *bots.Table) {
		if isForfeit {
			table.Forfeit(seat, &bots.Fault{Cause: fmt.Sprintf("it was disconnected for over %v", l.host.limits.Away)})
		} else {
			callOff(table)
		}
	})
	if err != nil || table.Episode.Turn() != 0 { // the other bot has yet to be tried, and its runner ends the game
		return err
	}
	return l.logEnd(g, table.Outcome())
}
