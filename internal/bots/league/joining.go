package league

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"gamehall/internal/bots/league/messages"
	"gamehall/internal/bots/process"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// The limits on one league.
const (
	maxBots = 500
	// maxNames counts the bots that have been removed too.
	maxNames    = 2 * maxBots
	maxVersions = 200
)

// silenceLimit is how long a connection may give no sign of life. A bot's machine gives one every few seconds.
const silenceLimit = server.PingEvery + 2*time.Second

var (
	errClosed   = server.Conflict("this league is closed")
	errRemoved  = server.Conflict("the league's owner has removed this bot")
	errReplaced = server.Conflict("this bot has joined again from somewhere else")
)

// connect starts serving one client of /leaguews, whose first message must be a hello.
func (h *Host) connect(socket *server.Socket) {
	l := socket.Match.Session.(*League)
	socket.OnMessage(func(data []byte) {
		var hello messages.FromBot
		if json.Unmarshal(data, &hello) != nil || hello.Type != messages.Hello {
			socket.Close(server.BadRequest("the first message must be a hello; use gamehall bot join"))
			return
		}
		if err := l.admit(socket, hello); err != nil {
			turnAway(socket, err)
		}
	})
}

// turnAway closes a socket, and first says so if the league is over, which is no failure of the bot's.
func turnAway(socket *server.Socket, why error) {
	if errors.Is(why, errClosed) {
		socket.SendEncoded(server.Encode(messages.FromLeague{Type: messages.Closed}))
	}
	socket.Close(why)
}

func (l *League) admit(socket *server.Socket, hello messages.FromBot) error {
	j, err := readHello(hello)
	if err != nil {
		return err
	}
	if !l.host.places.TryAcquire(1) {
		return fmt.Errorf("%w of %d bots online in leagues", match.ErrFull, l.host.limits.Online)
	}
	socket.OnClose(func() { l.host.places.Release(1) })
	if err := l.change(j.decide); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.state.byName[nameKey(j.Name)]
	if b.keyHash != j.KeyHash { // it has been removed, and its name taken, in this very moment
		return errRemoved
	}
	c := &connection{league: l, socket: socket, version: b.versions[j.Version], awaited: map[string]*question{}}
	if older := l.presence.local[b]; older != nil {
		older.socket.Close(errReplaced)
	}
	l.presence.local[b] = c
	l.presence.seen[b] = true
	socket.OnClose(func() { l.disconnect(c) })
	socket.AllowEvents(2 * l.host.questionsPerSecond)
	socket.OnMessage(c.receive)
	c.send(l.welcome(c.version))
	return nil
}

func readHello(hello messages.FromBot) (joined, error) {
	const shortestKey, longestVersion = 16, 64
	name, err := server.PlayerName(hello.Name)
	switch {
	case err != nil:
		return joined{}, err
	case len(hello.Key) < shortestKey || len(hello.Version) > longestVersion:
		return joined{}, server.BadRequest("a key has at least %d bytes, and a version at most %d", shortestKey, longestVersion)
	default:
		return joined{Name: name, KeyHash: record.Hash([]byte(hello.Key)), Version: hello.Version, Forfeits: true}, nil
	}
}

// decide returns the event for a bot's joining, or none if it is only coming back.
func (j joined) decide(s *state) ([]event, error) {
	b := s.byName[nameKey(j.Name)]
	isNew := b == nil || b.removed
	switch {
	case s.closed:
		return nil, errClosed
	case b != nil && b.removed && b.keyHash == j.KeyHash:
		return nil, errRemoved
	case isNew && (len(s.entered())-len(s.Yardsticks) >= maxBots || len(s.bots) >= maxNames):
		return nil, server.Conflict("this league is at its limit of %d bots", maxBots)
	case isNew:
		if err := s.checkNewName(j.Name); err != nil {
			return nil, err
		}
		return []event{{Joined: &j}}, nil
	case b.keyHash != j.KeyHash:
		return nil, server.Conflict("that name is taken; choose another, or give its key file with --key")
	case b.versions[j.Version] == b.current:
		return nil, nil
	case b.changes >= maxVersions:
		return nil, server.Conflict("this bot is at the limit of %d versions", maxVersions)
	default:
		return []event{{Joined: &j}}, nil
	}
}

// welcome needs mu.
func (l *League) welcome(v *version) messages.FromLeague {
	message := messages.FromLeague{
		Type:        messages.Welcome,
		Game:        l.game.Name,
		Seats:       l.game.Seats,
		Page:        l.game.Page,
		Rules:       l.setup.Rules(),
		StartMillis: l.startTime().Milliseconds(),
		MoveMillis:  l.settings.MoveMillis,
		Text: fmt.Sprintf("%s is in %s as version %d, with %s played and %v for each answer.",
			v.bot.name, l.settings.Name, v.number, l.gamesPlayed(v), l.moveTime()),
	}
	for _, g := range l.state.running {
		for _, player := range g.players {
			if player == v {
				message.Playing = append(message.Playing, g.Match)
			} else if player != nil && player.bot == v.bot {
				message.Text += fmt.Sprintf(" Version %d has left a game, and so loses it.", player.number)
			}
		}
	}
	return message
}

// gamesPlayed allows for the games that a version has had as an opponent, after its own.
func (l *League) gamesPlayed(v *version) string {
	if more := v.record.Games() - l.settings.Games; more > 0 {
		return fmt.Sprintf("all %d of its games and %d more", l.settings.Games, more)
	}
	return fmt.Sprintf("%d of its %d games", v.record.Games(), l.settings.Games)
}

func (l *League) moveTime() time.Duration {
	return time.Duration(l.settings.MoveMillis) * time.Millisecond
}

func (l *League) startTime() time.Duration { return max(process.DefaultStartTimeout, l.moveTime()) }

// timeLimit lets a game outlast two drops of the network, each as long as a bot may be away.
func (l *League) timeLimit() timeLimit {
	return timeLimit{first: l.startTime(), later: l.moveTime(), outages: 2 * l.host.limits.Away}
}

func (l *League) disconnect(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if b := c.version.bot; l.presence.local[b] == c {
		delete(l.presence.local, b)
	}
}

// checkConnections closes those that have gone silent, or have no more business here.
func (l *League) checkConnections() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for b, c := range l.presence.local {
		switch {
		case l.state.closed:
			turnAway(c.socket, errClosed)
		case b.removed:
			c.socket.Close(errRemoved)
		case b.current != c.version:
			c.socket.Close(errReplaced)
		case c.socket.Silence() > silenceLimit:
			c.socket.Close(nil)
		default:
			continue
		}
		delete(l.presence.local, b)
	}
}
