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
		faults, isDue := l.absencesFrom(g)
		if !isDue || l.settling[g.Match] {
			continue
		}
		l.settling[g.Match] = true
		l.goWork(func() {
			_ = l.settle(ctx, g, faults) // after a failure, a later step tries again
			l.mu.Lock()
			defer l.mu.Unlock()
			delete(l.settling, g.Match)
		})
	}
}

// absencesFrom reports whether a game must be ended, and why each seat forfeits. If neither does, it is called off.
func (l *League) absencesFrom(g *game) (faults [2]*bots.Fault, isDue bool) {
	var gone []*version
	hasLeft := false
	for i, v := range g.players {
		switch {
		case v == nil:
		case v != v.bot.current:
			hasLeft = true
			faults[i] = &bots.Fault{Cause: "it left the game, to join as another version"}
		case l.presence.isGone(v.bot, l.host.limits.Away):
			gone = append(gone, v)
			faults[i] = &bots.Fault{Cause: fmt.Sprintf("it was disconnected for over %v", l.host.limits.Away)}
		}
	}
	// When both have gone, the likely cause is the network at the server's end.
	if hasLeft || len(gone) == 1 && l.presence.leftByItself(gone[0].bot) {
		return faults, true
	}
	return [2]*bots.Fault{}, gone != nil
}

func (l *League) settle(ctx context.Context, g *game, faults [2]*bots.Fault) error {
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
		if faults == [2]*bots.Fault{} {
			callOff(table)
		}
		for i, fault := range faults {
			if fault != nil {
				table.Forfeit(i+1, fault)
			}
		}
	})
	if err != nil || table.Episode.Turn() != 0 { // the other bot has yet to be tried, and its runner ends the game
		return err
	}
	return l.logEnd(g, table.Outcome())
}
