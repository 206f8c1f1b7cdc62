package league

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/bots"
	"gamehall/internal/bots/league/messages"
	"gamehall/internal/hall/server"
	"gamehall/source"
)

// networkTime is added to a bot's time, which its own machine keeps exactly.
const networkTime = time.Second

// A yardstick is a built-in bot that waits for its turn at a core.
type yardstick struct {
	bots.BuiltIn
	cores *semaphore.Weighted
}

// Ask implements [bots.Bot].
func (y yardstick) Ask(ctx context.Context, q bots.Question) (bots.Answer, *bots.Fault) {
	if y.cores.Acquire(ctx, 1) != nil {
		return bots.Answer{}, nil
	}
	defer y.cores.Release(1)
	return y.BuiltIn.Ask(ctx, q)
}

// A connection leads to the machine that runs one version of a bot.
type connection struct {
	league  *League
	socket  *server.Socket
	version *version

	mu sync.Mutex
	// awaited are by match.
	awaited map[string]*question
}

// A question is waiting for its reply.
type question struct {
	seq     int
	replies chan messages.FromBot
}

// send never waits. A connection has only a few games, and each has one message under way.
func (c *connection) send(message messages.FromLeague) {
	c.socket.SendEncoded(server.Encode(message))
}

// receive drops a reply that nothing is waiting for, as one may come just after its time.
func (c *connection) receive(data []byte) {
	var reply messages.FromBot
	if json.Unmarshal(data, &reply) != nil || reply.Type != messages.Answer && reply.Type != messages.Fault {
		c.socket.Close(server.BadRequest("after the hello, a message is an answer or a fault"))
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if q := c.awaited[reply.Match]; q != nil && q.seq == reply.Seq {
		delete(c.awaited, reply.Match)
		q.replies <- reply
	}
}

func (c *connection) expect(match string, seq int) (replies <-chan messages.FromBot, forget func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	q := &question{seq: seq, replies: make(chan messages.FromBot, 1)}
	c.awaited[match] = q
	return q.replies, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.awaited[match] == q {
			delete(c.awaited, match)
		}
	}
}

func (c *connection) tellEnd(key seatKey, text string) {
	forfeited := key.game.outcome.Faults[key.seat-1] != nil
	c.send(messages.FromLeague{Type: messages.End, Match: key.game.Match, Seat: key.seat, Text: text, Forfeited: forfeited})
}

// A remoteBot is a student's bot in one game. It is a [bots.Bot].
type remoteBot struct {
	*connection
	match string
	clock *clock
}

// Ask implements [bots.Bot].
func (b *remoteBot) Ask(ctx context.Context, q bots.Question) (bots.Answer, *bots.Fault) {
	if b.league.host.questions.Wait(ctx) != nil {
		return bots.Answer{}, nil
	}
	asked := time.Now()
	limit, left := b.clock.start(q.Seq, b.league.timeLimit(), asked)
	var reply messages.FromBot
	came := false
	if left+networkTime > 0 {
		replies, forget := b.expect(b.match, q.Seq)
		defer forget()
		b.send(messages.FromLeague{Type: messages.Question, Match: b.match, Seat: q.Seat, Seq: q.Seq, View: server.Encode(q.View())})
		reply, came = b.await(ctx, replies, left+networkTime)
	}
	if came {
		b.clock.stop(limit, time.Now())
	} else {
		b.clock.cutOff(time.Since(asked) - b.socket.Silence())
	}
	switch {
	case !came:
		return bots.Answer{}, &bots.Fault{Cause: fmt.Sprintf("it gave no answer within the time-out of %v", limit)}
	case reply.Type == messages.Fault:
		return bots.Answer{}, &bots.Fault{Cause: source.Printable(fmt.Sprintf("%.300s", reply.Text))}
	default:
		return bots.Answer{Line: &bots.Line{Text: reply.Text}}, nil
	}
}

// await gives up only once the bot's machine has been heard after the time ran out, as an answer
// would have come before that. If it is the network that is silent, the connection is closed
// instead, which ends the context, and the bot is asked again when it comes back.
func (b *remoteBot) await(ctx context.Context, replies <-chan messages.FromBot, limit time.Duration) (reply messages.FromBot, came bool) {
	const lookEvery = 200 * time.Millisecond
	timer := time.NewTimer(limit)
	defer timer.Stop()
	// The answers to these show how long the question has been with the bot, should the connection end.
	meanwhile := time.NewTicker(500 * time.Millisecond)
	defer meanwhile.Stop()
	var pinged time.Time
	wasHeard := false
	for {
		select {
		case reply = <-replies:
			return reply, true
		case <-ctx.Done():
			return reply, false
		case <-meanwhile.C:
			b.socket.Ping()
			continue
		case <-timer.C:
		}
		switch {
		case pinged.IsZero():
			pinged = time.Now()
			b.socket.Ping()
		case wasHeard && len(replies) == 0: // one more look has let a reply that was just read get here
			return reply, false
		default:
			wasHeard = b.socket.Silence() < time.Since(pinged)
		}
		timer.Reset(lookEvery)
	}
}
