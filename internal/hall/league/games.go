package league

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"gamehall/chance"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/store"
)

// challengerLimit is how long a bot waits for a person's next action.
const challengerLimit = 5 * time.Minute

// A seatKey names one seat of one game.
type seatKey struct {
	game *game
	seat int
}

// A runner plays one seat on this node.
type runner struct {
	// connection is that of the student's bot in the game, or nil if a yardstick plays alone.
	connection *connection
	stop       context.CancelFunc
	// stopped is done once it has returned, for whatever reason.
	stopped context.Context
}

// tendRunners stops the runners of games that are over, and starts those that are missing. It needs mu.
func (l *League) tendRunners(ctx context.Context) {
	for key, r := range l.runners {
		if !key.game.over && r.stopped.Err() == nil {
			continue
		}
		r.stop()
		delete(l.runners, key)
		if key.game.over {
			l.afterGame(ctx, key, r.connection)
		}
	}
	for _, g := range l.state.running {
		for i, v := range g.players {
			if key := (seatKey{g, i + 1}); v != nil && l.runners[key] == nil {
				l.startRunner(ctx, key, v, g.players[1-i])
			}
		}
	}
}

// startRunner does nothing for a seat that is another node's to play. A yardstick is played
// where its opponent is connected.
func (l *League) startRunner(ctx context.Context, key seatKey, v, opponent *version) {
	student := v
	if v.bot.builtIn {
		student = opponent
	}
	r := new(runner)
	if student != nil {
		r.connection = l.presence.local[student.bot]
		if r.connection == nil || r.connection.version != student {
			return
		}
		ctx = r.connection.socket.Context()
	}
	r.stopped, r.stop = context.WithCancel(ctx)
	l.runners[key] = r
	var bot driver.Bot = yardstick{driver.BuiltIn(v.bot.name), l.host.thinking}
	if !v.bot.builtIn {
		bot = &remoteBot{connection: r.connection, match: key.game.Match}
	}
	l.goWork(func() {
		defer r.stop()
		if err := l.play(r.stopped, key, bot); err != nil {
			select { // the next step starts it again, and that should not be at once
			case <-r.stopped.Done():
			case <-time.After(match.RetryEvery):
			}
		}
	})
}

func (l *League) play(ctx context.Context, key seatKey, bot driver.Bot) error {
	open := l.open
	if key.seat == 2 {
		open = l.openOnceMade
	}
	m, release, err := open(ctx, key.game)
	if err != nil {
		return err
	}
	defer release()
	if !key.game.rated() {
		l.goWork(func() { watchChallenger(ctx, m) })
	}
	if _, err := driver.Drive(ctx, m, key.seat, bot); err != nil {
		return err
	}
	return l.count(ctx, key.game)
}

// watchChallenger ends a game that its person has left, so that the bot can take another challenge.
func watchChallenger(ctx context.Context, m *match.Match) {
	changed, unwatch := m.Changes()
	defer unwatch()
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-time.After(challengerLimit):
			// If this fails, it is tried again after as long.
			_ = m.Session.(driver.Session).Forfeit(challengerSeat, "The challenger made no move for five minutes.", "")
		}
	}
}

// open returns a game's match. A game is logged first, and its match is made when it is
// needed, so a crash between the two loses nothing.
func (l *League) open(ctx context.Context, g *game) (m *match.Match, release func(), err error) {
	hall := l.host.server.Hall
	m, release, err = hall.Open(ctx, g.Match)
	if !errors.Is(err, store.ErrNotFound) {
		return m, release, err
	}
	plan, err := l.plan(g)
	if err != nil {
		return nil, nil, err
	}
	_, errCreate := hall.Create(ctx, plan)
	m, release, err = hall.Open(ctx, g.Match) // another node may have made it meanwhile
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil, cmp.Or(errCreate, err)
	}
	return m, release, err
}

// openOnceMade leaves it to the first seat to make the match, as the two may be on different nodes.
func (l *League) openOnceMade(ctx context.Context, g *game) (*match.Match, func(), error) {
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		m, release, err := l.host.server.Hall.Open(ctx, g.Match)
		if !errors.Is(err, store.ErrNotFound) {
			return m, release, err
		}
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (l *League) plan(g *game) (match.Plan, error) {
	plan, err := l.game.PlanForBots(l.settings.Choice, g.Round%2 == 1)
	plan.ID = g.Match
	for i, v := range g.players {
		if v != nil {
			plan.Bots[i] = v.bot.name
		}
	}
	if l.game.Seats() == 1 {
		// Every bot gets the same seeds. A replay shows its seed, and the hash keeps that from giving away the next.
		hash := sha256.Sum256(fmt.Append(nil, l.match.Header.Seed, g.Round))
		plan.Seed = new(chance.Bytes([16]byte(hash[:])))
	}
	return plan, err
}

// count logs the outcome of a game whose match has ended.
func (l *League) count(ctx context.Context, g *game) error {
	stored, err := l.host.server.Hall.Store.Load(ctx, g.Match)
	if err != nil {
		return err
	}
	outcome, err := l.game.Outcome(ctx, stored)
	if err != nil {
		return err
	}
	return l.logEnd(g, &outcome)
}

// logEnd does nothing if the game has been ended already, here or by another node.
func (l *League) logEnd(g *game, outcome *driver.Outcome) error {
	return l.change(func(*state) ([]event, error) {
		if g.over {
			return nil, nil
		}
		return []event{{Ended: &ended{Match: g.Match, Outcome: outcome}}}, nil
	})
}

const calledOff = "The game was called off, and does not count."

// afterGame tells a student how a game went, and ends the match of one that was called off. It needs mu.
func (l *League) afterGame(ctx context.Context, key seatKey, c *connection) {
	g := key.game
	if v := g.players[key.seat-1]; !v.bot.builtIn {
		c.tellEnd(key, l.describeEnd(g, v))
	}
	if g.outcome != nil {
		return
	}
	l.goWork(func() {
		m, release, err := l.host.server.Hall.Open(ctx, g.Match)
		if err == nil { // a match that is left unfinished does no harm
			defer release()
			_ = m.Session.(driver.Session).Forfeit(key.seat, calledOff, "")
		}
	})
}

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
		return l.logEnd(g, nil)
	}
	if err != nil {
		return err
	}
	defer release()
	session := m.Session.(driver.Session)
	if !isForfeit && !session.Ended() {
		if err := l.logEnd(g, nil); err != nil {
			return err
		}
		return session.Forfeit(seat, calledOff, "")
	}
	fault := program.Fault{Cause: fmt.Sprintf("it was disconnected for over %v", l.host.limits.Away)}
	if err := session.Forfeit(seat, fault.Remark(m.Names()[seat-1]), ""); err != nil {
		return err
	}
	return l.count(ctx, g)
}
