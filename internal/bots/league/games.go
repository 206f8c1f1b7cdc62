package league

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/store"
)

// challengerLimit is how long a bot waits for a person's next action.
const challengerLimit = 5 * time.Minute

// A seatKey names one seat of one game.
type seatKey struct {
	game *game
	seat int
}

// A runner plays one seat on this node, and a yardstick in the other seat too.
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
				l.startRunner(ctx, key, v)
			}
		}
	}
}

// startRunner does nothing for a seat that is another node's to play, or its opponent's runner's.
func (l *League) startRunner(ctx context.Context, key seatKey, v *version) {
	r := new(runner)
	var players [2]bots.Bot
	for i, other := range key.game.players {
		if other != nil && other.bot.builtIn {
			players[i] = yardstick{bots.BuiltIn(other.bot.name), l.host.thinking}
		}
	}
	if !v.bot.builtIn {
		r.connection = l.presence.local[v.bot]
		if r.connection == nil || r.connection.version != v {
			return
		}
		ctx = r.connection.socket.Context()
		players[key.seat-1] = &remoteBot{connection: r.connection, match: key.game.Match, clock: &key.game.clocks[key.seat-1]}
	} else if l.game.Seats == 2 {
		return
	}
	r.stopped, r.stop = context.WithCancel(ctx)
	l.runners[key] = r
	l.goWork(func() {
		defer r.stop()
		if err := l.play(r.stopped, key.game, players); err != nil {
			select { // the next step starts it again, and that should not be at once
			case <-r.stopped.Done():
			case <-time.After(match.RetryEvery):
			}
		}
	})
}

func (l *League) play(ctx context.Context, g *game, players [2]bots.Bot) error {
	open := l.open
	if players[0] == nil {
		open = l.openOnceMade
	}
	m, release, err := open(ctx, g)
	if err != nil {
		return err
	}
	defer release()
	seats := l.seatsOf(g, m)
	if !g.rated() {
		l.goWork(func() { watchChallenger(ctx, seats) })
	}
	playing := seats
	playing.Bots = players
	outcome, err := playing.Play(ctx)
	if err != nil {
		return err
	}
	return l.logEnd(g, outcome)
}

// seatsOf returns a game's seats, with no bots in them yet.
func (l *League) seatsOf(g *game, m *match.Match) hosted.Seats {
	seats := hosted.Seats{Game: l.game, Match: m}
	for i, v := range g.players {
		seats.Outside[i] = v != nil && !v.bot.builtIn
	}
	return seats
}

// watchChallenger ends a game that its person has left, so that the bot can take another challenge.
func watchChallenger(ctx context.Context, seats hosted.Seats) {
	changed, unwatch := seats.Match.Changes()
	defer unwatch()
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-time.After(challengerLimit):
			// If this fails, it is tried again after as long.
			_, _ = seats.Change(ctx, func(table *bots.Table) {
				table.Forfeit(challengerSeat, &bots.Fault{Cause: "they made no move for five minutes"})
			})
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
	// A replay shows its seed. If bots shared their seeds, each could read its coming games in the others' replays.
	plan, err := hosted.Plan(l.setup, match.RandomSeed(), g.Round)
	plan.ID = g.Match
	for i, v := range g.players {
		if v != nil {
			plan.Reserved[i] = v.bot.name
		}
	}
	return plan, err
}

// logEnd does nothing if the game has been ended already, here or by another node.
func (l *League) logEnd(g *game, outcome bots.Outcome) error {
	return l.change(func(*state) ([]event, error) {
		if g.over {
			return nil, nil
		}
		return []event{{Ended: &ended{Match: g.Match, Outcome: outcome}}}, nil
	})
}

// afterGame tells a student how a game went, and ends the match of one that was called off. It needs mu.
func (l *League) afterGame(ctx context.Context, key seatKey, c *connection) {
	g := key.game
	if v := g.players[key.seat-1]; !v.bot.builtIn {
		c.tellEnd(key, l.describeEnd(g, v))
	}
	if !g.outcome.CalledOff {
		return
	}
	l.goWork(func() {
		m, release, err := l.host.server.Hall.Open(ctx, g.Match)
		if err == nil { // a match that is left unfinished does no harm
			defer release()
			_, _ = l.seatsOf(g, m).Change(ctx, callOff)
		}
	})
}

var calledOff = bots.Outcome{CalledOff: true}

func callOff(table *bots.Table) { table.CallOff(calledOff.Sentence(nil)) }
