package join

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/bots"
	"gamehall/internal/bots/league/messages"
	"gamehall/internal/bots/process"
)

// maxGames is more than a league gives one bot at once. It keeps a server from starting programs without end.
const maxGames = 8

// A game is one run of the student's program. It has a goroutine of its own, so that
// one game's thinking holds up no other.
type game struct {
	// question has room for one, as the league waits for each answer. A newer one replaces it.
	question chan asked
	// end gets the last message, which is empty if the game ended while we were away.
	end chan messages.FromLeague
}

// asked is a question, and the connection that wants the answer.
type asked struct {
	messages.FromLeague
	conn *websocket.Conn
}

// take acts on a message from the league.
func (c *client) take(ctx context.Context, conn *websocket.Conn, message messages.FromLeague) {
	switch message.Type {
	case messages.Welcome:
		c.welcome = message
		c.say(c.Out, "%s Ctrl-C stops.", message.Text)
		for match := range c.games {
			if !slices.Contains(message.Playing, match) {
				c.endGame(match, messages.FromLeague{})
			}
		}
	case messages.Question:
		c.ask(ctx, asked{message, conn})
	case messages.End:
		c.say(c.Out, "%s %s/%s?replay=%s", message.Text, c.site, c.welcome.Page, message.Match)
		c.endGame(message.Match, message)
	}
}

func (c *client) ask(ctx context.Context, question asked) {
	g := c.games[question.Match]
	if g == nil && len(c.games) >= maxGames {
		return
	}
	if g == nil {
		g = &game{question: make(chan asked, 1), end: make(chan messages.FromLeague, 1)}
		c.games[question.Match] = g
		welcome := c.welcome
		c.playing.Go(func() { c.play(ctx, g, welcome) })
	}
	select {
	case <-g.question:
	default:
	}
	g.question <- question
}

func (c *client) endGame(match string, end messages.FromLeague) {
	if g := c.games[match]; g != nil {
		g.end <- end
		delete(c.games, match)
	}
}

func (c *client) play(ctx context.Context, g *game, welcome messages.FromLeague) {
	bot := process.Start(ctx, c.Program.Command, process.Options{
		Game:         welcome.Game,
		Rules:        welcome.Rules,
		StartTimeout: time.Duration(welcome.StartMillis) * time.Millisecond,
		Timeout:      time.Duration(welcome.MoveMillis) * time.Millisecond,
		Echo:         c.Errors,
	})
	defer c.keepWhatItSaved()
	defer bot.Stop()
	// After a restart the league may ask again what it had not saved. The program is spared that.
	answers := map[int]string{}
	var fault *bots.Fault
	for {
		select {
		case <-ctx.Done():
			return
		case end := <-g.end:
			if end.Forfeited {
				c.explainForfeit(bot, welcome, end)
			}
			return
		case q := <-g.question:
			if _, isKnown := answers[q.Seq]; !isKnown && fault == nil {
				var line *bots.Line
				line, fault = bot.Show(ctx, q.Seat, q.View)
				if fault == nil {
					answers[q.Seq] = line.Text
				}
			}
			if ctx.Err() == nil {
				send(ctx, q.conn, replyTo(q, answers, fault))
			}
		}
	}
}

func (c *client) keepWhatItSaved() {
	c.saving.Lock()
	defer c.saving.Unlock()
	if err := c.Program.SaveBack(); err != nil {
		c.say(c.Errors, "What the bot saved could not be copied to its folder: %v", err)
	}
}

// replyTo cuts its text to what fits in a message, which no legal answer comes near.
func replyTo(q asked, answers map[int]string, fault *bots.Fault) messages.FromBot {
	reply := messages.FromBot{Type: messages.Answer, Match: q.Match, Seq: q.Seq}
	text, isKnown := answers[q.Seq]
	if !isKnown {
		reply.Type = messages.Fault
		text = fault.Cause
	}
	if !isKnown && fault.Kind == bots.Ended { // its cause quotes an error, which is not for the projector
		text = string(fault.Kind)
	}
	reply.Text = fmt.Sprintf("%.300s", text)
	return reply
}

func (c *client) explainForfeit(bot *process.Process, welcome, end messages.FromLeague) {
	fault := bot.Refuse(end.Text)
	fault.Stderr = "" // it has been shown as it came
	replay := c.site + "/api/matches/" + end.Match + "/replay"
	flags := []string{"--repeat", replay}
	if welcome.Seats != 1 {
		flags = append(flags, "--seat", strconv.Itoa(end.Seat))
	}
	fault.Repeat = c.Command.TryLine(welcome.Game, flags...)
	fmt.Fprint(c.Errors, fault.Details())
}
