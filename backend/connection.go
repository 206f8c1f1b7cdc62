package backend

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/view"
	"gamehall/tactics"
)

const (
	writeTimeout = 10 * time.Second
	// mostWaiting is how many events may wait for a busy actor. Further clicks are dropped.
	mostWaiting = 256
)

// A connection joins one browser's socket to its actor. It is the pacer's [course.Link].
type connection struct {
	ctx    context.Context
	socket *websocket.Conn
	log    *log.Logger
	events chan Event
	// waiting are the events that came while a command was being shown.
	waiting []Event
}

// play runs one game, until the browser leaves or the actor panics.
func (c *connection) play(newActor func(*Browser) Actor, art view.Art, traits course.Traits) {
	go c.read()
	c.write(protocol.ActorReady{Head: head("actorReady"), PreloadImages: view.ImagesOf(art, tactics.Builtin().Cards()), Seat: Player1})
	start, started := c.awaitStart()
	if !started {
		return
	}
	if !start.CourseSpelling {
		traits = course.Traits{}
	}
	pacer := course.NewPacer(c, traits)
	browser := newBrowser(art, func(command protocol.Command) { c.pace(pacer, command) }, c.report)
	crashed := catch(func() {
		actor := newActor(browser)
		actor.ProcessMessage(start)
		for event := c.next(pacer, browser); event != nil; event = c.next(pacer, browser) {
			actor.ProcessMessage(event)
		}
	})
	if crashed != nil {
		c.log.Print("a game has ended in a ", crashed)
		c.sendError(fmt.Sprintf("The game has ended in a panic: %v", crashed.value))
		_ = c.socket.Close(websocket.StatusInternalError, "the actor panicked") // the browser may have gone
	}
}

// awaitStart takes a first heartbeat for a start too, as that is all that the brief knows.
func (c *connection) awaitStart() (start Initialize, started bool) {
	for event := range c.events {
		switch e := event.(type) {
		case Initialize:
			return e, true
		case Heartbeat:
			return Initialize{}, true
		default:
			c.sendError("the game has not started; send initalize or a heartbeat first")
		}
	}
	return start, false
}

func (c *connection) read() {
	defer close(c.events)
	for {
		_, message, err := c.socket.Read(c.ctx)
		if err != nil {
			return
		}
		event, err := protocol.ParseEvent(message)
		if err != nil {
			c.sendError(err.Error())
			continue
		}
		select {
		case c.events <- event:
		case <-c.ctx.Done():
			return
		}
	}
}

// next returns the actor's next event, or nil once the browser has gone.
func (c *connection) next(pacer *course.Pacer, browser *Browser) Event {
	for len(c.waiting) == 0 {
		event, open := <-c.events
		if !open {
			return nil
		}
		c.keep(event)
		if isBack := pacer.Hear(event); isBack {
			browser.redraw()
		}
	}
	event := c.waiting[0]
	c.waiting = c.waiting[1:]
	return event
}

// keep saves an event for the actor.
func (c *connection) keep(event Event) {
	switch event.(type) {
	case Initialize: // only the first one counts
	case UnitMoving, UnitStopped: // see pace
	default:
		if len(c.waiting) < mostWaiting {
			c.waiting = append(c.waiting, event)
		}
	}
}

// pace sends a command when the browser is ready for it. The pacer adds moves of its own, splits some
// in two, and gives up on a hidden tab. So the browser's reports of moves stop here, and the actor is
// told of each of its own moves exactly once, when that is over.
func (c *connection) pace(pacer *course.Pacer, command protocol.Command) {
	pacer.Play([]protocol.Command{command})
	c.waiting = append(c.waiting, reportsOf(command)...)
}

// reportsOf returns the events with which a browser answers a command.
func reportsOf(command protocol.Command) []Event {
	if move, ok := command.(protocol.MoveUnit); ok {
		return []Event{UnitMoving{ID: move.UnitID}, UnitStopped{ID: move.UnitID}}
	}
	return nil
}

// Send implements [course.Link].
func (c *connection) Send(command protocol.Command) { c.write(command) }

// Await implements [course.Link]. It keeps the clicks for the actor, who must see every one.
func (c *connection) Await(limit time.Duration, done func(Event) bool) bool {
	timeout := time.After(limit)
	for {
		select {
		case <-timeout:
			return false
		case event, open := <-c.events:
			if !open {
				return false
			}
			c.keep(event)
			if done(event) {
				return true
			}
		}
	}
}

func (c *connection) write(message any) {
	ctx, cancel := context.WithTimeout(c.ctx, writeTimeout)
	defer cancel()
	_ = wsjson.Write(ctx, c.socket, message) // a failure closes the socket, which ends the game
}

func (c *connection) sendError(text string) {
	c.write(map[string]string{"messagetype": "ERR", "error": text})
}

func (c *connection) report(wrong error) {
	c.log.Print(wrong)
	c.sendError(wrong.Error())
}
