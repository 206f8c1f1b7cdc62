package server

import (
	"slices"
	"sync"
	"time"

	"gamehall/internal/errand"
	stockclient "gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/protocol"
	presenter "gamehall/internal/games/tactics/view"
	"gamehall/internal/match"
	"gamehall/tactics"
)

// doubleClick is how soon after one End Turn another is taken for a slip.
const doubleClick = 500 * time.Millisecond

// A sitting is one client at a card game.
type sitting struct {
	inbox
	// work is done off the goroutine that listens, whose stack then stays small.
	work    errand.Errand
	unwatch func()
	game    *match.Tactics
	seat    tactics.Seat
	art     presenter.Art
	// habits are how to pace it, should it turn out to be the course's client.
	habits stockclient.Habits
	// shown is the last update that the client has been sent.
	shown *match.Update
	// table is nil until the client starts, and pacer is nil for a queued client.
	table *presenter.Table
	pacer *stockclient.Pacer
	// endedTurn is when the last click was an accepted End Turn.
	endedTurn time.Time
}

func (s *Server) playTactics(sock *socket) conversation {
	game := sock.Match.(*match.Tactics) // visitGame has checked
	c := &sitting{inbox: newInbox(sock), game: game, seat: tactics.Seat(sock.seat), shown: game.Latest()}
	c.art, c.habits = s.cards.art, stockclient.Habits{Defers: true}
	if s.course != nil && sock.client != "own" {
		c.art, c.habits = s.course.template, s.course.template.Habits()
		c.habits.Reports = sock.client == "course"
	}
	c.send(protocol.ActorReady{
		Head: protocol.Head{Type: "actorReady"}, PreloadImages: presenter.Images(c.art, c.known()),
		Match: game.ID(), Seat: c.seat, Token: sock.token, Names: game.Names(), Opponent: game.Opponent(),
	})
	c.work.Crew, c.work.Run = s.crew, func() { c.guard(c.attend) }
	c.unwatch = game.Watch(c)
	c.work.Wake() // for what has happened since the greeting
	return c
}

// Changed implements [match.Watcher].
func (c *sitting) Changed() { c.work.Wake() }

func (c *sitting) hear(message []byte) {
	c.inbox.hear(message)
	c.work.Wake()
}

func (c *sitting) leave() { c.unwatch() }

// attend deals with all the updates and messages that are waiting.
func (c *sitting) attend() {
	for c.ctx.Err() == nil {
		select {
		case message := <-c.messages:
			if event := c.parse(message); event != nil {
				c.handle(event)
			}
		default:
			c.catchUp()
			return
		}
	}
}

func (c *sitting) known() tactics.Knowledge { return c.shown.Moment.KnownTo(c.seat) }

func (c *sitting) parse(message []byte) protocol.Event {
	event, err := protocol.ParseEvent(message)
	if err != nil {
		c.complain(err.Error())
	}
	return event
}

// catchUp shows every update that is waiting, and reports whether the board changed.
func (c *sitting) catchUp() (moved bool) {
	for c.ctx.Err() == nil {
		next := c.shown.Next()
		if next == nil {
			if !c.game.Stopped() {
				return moved
			}
			c.end()
			break
		}
		acted := next.Moment.Seq > c.shown.Moment.Seq
		c.shown, moved = next, moved || acted
		switch {
		case c.table == nil:
		case acted:
			c.show(c.withMatch(c.table.Show(next.Moment.SeenBy(c.seat), c.known())), true)
		default:
			c.show(c.withMatch(nil), false)
		}
	}
	return true
}

// withMatch puts the names and the clock first, in a match between people.
func (c *sitting) withMatch(commands []protocol.Command) []protocol.Command {
	if c.game.Opponent() != match.Human {
		return commands
	}
	now := &c.shown.Moment
	info := protocol.SetMatch{
		Head: protocol.Head{Type: "setMatch"}, Names: c.game.Names(), Waiting: now.Waiting, TurnSeconds: int(c.game.TurnLimit().Seconds()),
	}
	if !now.Deadline.IsZero() {
		info.MillisLeft = max(int(time.Until(now.Deadline).Milliseconds()), 1)
	}
	return slices.Insert(commands, 0, protocol.Command(info))
}

// views are reused, as they were a third of all that an action allocated.
var views = sync.Pool{New: func() any { return new(tactics.View) }}

func (c *sitting) show(commands []protocol.Command, changed bool) {
	if c.pacer != nil {
		c.pacer.Play(commands)
		return
	}
	batch := protocol.Batch{Head: protocol.Head{Type: "batch"}, Seq: c.shown.Moment.Seq, Commands: commands}
	if changed {
		batch.View = views.Get().(*tactics.View)
		defer views.Put(batch.View)
		c.known().ViewInto(batch.View)
	}
	c.send(&batch)
}

func (c *sitting) handle(event protocol.Event) {
	if c.table == nil {
		c.start(event)
		return
	}
	if c.pacer != nil && c.pacer.Hear(event) {
		c.show(c.table.Draw(), true)
	}
	switch e := event.(type) {
	case protocol.Click:
		c.click(e)
	case protocol.Act:
		if c.seat == tactics.Nobody {
			c.refuse(presenter.Watching)
		} else if err := c.Act(c.ctx, int(c.seat), e.Seq, e.Action); err != nil {
			c.refuse(err)
		}
		c.catchUp()
	}
}

func (c *sitting) start(event protocol.Event) {
	switch e := event.(type) {
	case protocol.Heartbeat:
		c.pacer = stockclient.NewPacer(c, stockclient.Habits{})
	case protocol.Initialize:
		if !e.CourseSpelling {
			c.habits = stockclient.Habits{}
		}
		if !e.Queued {
			c.pacer = stockclient.NewPacer(c, c.habits)
		}
	default:
		c.complain("the game has not started; send initalize or a heartbeat first")
		return
	}
	c.table = presenter.New(c.art, c.known())
	c.show(c.withMatch(c.table.Draw()), true)
}

// click drops any click that was meant for a board other than the present one.
func (c *sitting) click(click protocol.Click) {
	repeated := click.On == protocol.OnEndTurn && time.Since(c.endedTurn) < doubleClick
	if click.On != protocol.OnEndTurn {
		c.endedTurn = time.Time{}
	}
	if c.catchUp() || repeated || click.Seq != nil && *click.Seq != c.shown.Moment.Seq || c.pacer != nil && c.pacer.Stalled() {
		return
	}
	actions, commands := c.table.Click(click)
	if len(actions) == 0 {
		c.show(commands, false)
		return
	}
	for i, action := range actions {
		if err := c.Act(c.ctx, int(c.seat), new(c.shown.Moment.Seq+i), action.String()); err != nil {
			c.refuse(err)
			break
		}
		if action.Verb == tactics.End {
			c.endedTurn = time.Now()
		}
	}
	c.catchUp()
}

func (c *sitting) refuse(err error) {
	c.catchUp()
	f := c.server.explain(err)
	c.show([]protocol.Command{presenter.Notice(f.Code, f.Message)}, false)
}

// Send implements [stockclient.Link].
func (c *sitting) Send(command protocol.Command) { c.send(command) }

// Await implements [stockclient.Link].
func (c *sitting) Await(limit time.Duration, done func(protocol.Event) bool) bool {
	timeout := time.NewTimer(limit)
	defer timeout.Stop()
	for {
		select {
		case <-c.ctx.Done():
			return false
		case <-timeout.C:
			return false
		case message := <-c.messages:
			if event := c.parse(message); event != nil && done(event) {
				return true
			}
		}
	}
}
