package league

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"gamehall/internal/bots/rating"
)

// How much of each list an answer holds.
const (
	gamesShown     = 8
	historiesShown = 6
	pointsShown    = 300
	botsGamesShown = 200
)

// Standings are all that anyone may know of a league.
type Standings struct {
	Name string `json:"name"`
	Game string `json:"game"`
	// Title is what people call the game.
	Title string `json:"title"`
	About string `json:"about"`
	Seats int    `json:"seats"`
	// PlayedAs and Defends are as a [bots.Game] has them.
	PlayedAs string `json:"playedAs,omitempty"`
	Defends  bool   `json:"defends,omitempty"`
	// MoveSeconds is the time for an answer.
	MoveSeconds     float64 `json:"moveSeconds"`
	GamesPerVersion int     `json:"gamesPerVersion"`
	Closed          bool    `json:"closed"`
	// Full is set once it has had as many games as a league may.
	Full bool `json:"full,omitempty"`
	// Seq grows with the log, and Games counts the rated ones that have been played.
	Seq   int `json:"seq"`
	Games int `json:"games"`
	// Bots are best first. Playing and Latest are a few games, newest first.
	Bots    []*Standing `json:"bots"`
	Playing []GameView  `json:"playing"`
	Latest  []GameView  `json:"latest"`
}

// A Standing is the present version of one bot.
type Standing struct {
	rating.Row
	Online  bool `json:"online"`
	BuiltIn bool `json:"builtIn,omitempty"`
	Version int  `json:"version"`
	// History is given only for the best few.
	History []point `json:"history,omitempty"`
	bot     *bot
}

// A GameView is a game as a list shows it.
type GameView struct {
	Match string    `json:"match"`
	Names []string  `json:"names"`
	Began time.Time `json:"began"`
	Rated bool      `json:"rated"`
	// Result is a sentence, or empty while the game goes on.
	Result string `json:"result,omitempty"`
}

func (l *League) standings() Standings {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.state
	view := Standings{
		Name: s.Name, Game: s.Game, Title: l.game.Title, About: s.Choice.About, Seats: l.game.Seats,
		PlayedAs: l.game.PlayedAs, Defends: l.game.Defends,
		MoveSeconds: l.moveTime().Seconds(), GamesPerVersion: s.Games, Closed: s.closed, Full: s.started >= maxGames,
		Seq: s.events, Games: s.counted, Latest: newest(s.finished, gamesShown),
	}
	running := slices.SortedFunc(maps.Values(s.running), func(a, b *game) int { return cmp.Or(a.began.Compare(b.began), cmp.Compare(a.Match, b.Match)) })
	view.Playing = newest(running, gamesShown)
	for _, v := range s.entered() {
		row := rating.NewRow(v.bot.name, v.record, v.rating)
		row.Problem = v.problem
		if l.game.Defends && v.ratingGames == 0 {
			row.Rating = l.setup.WorstRating
		}
		online := !s.closed && l.presence.online(v.bot)
		view.Bots = append(view.Bots, &Standing{Row: row, Online: online, BuiltIn: v.bot.builtIn, Version: v.number, bot: v.bot})
	}
	rating.Rank(l.game.Game, view.Bots, func(s *Standing) *rating.Row { return &s.Row })
	shown := 0
	for _, standing := range view.Bots {
		if shown < historiesShown && len(standing.bot.history) > 0 {
			standing.History = thinned(standing.bot.history)
			shown++
		}
	}
	return view
}

// thinned returns a copy of a history with evenly fewer points, and its last.
func thinned(history []point) (points []point) {
	stride := len(history)/pointsShown + 1
	for i := (len(history) - 1) % stride; i >= 0 && i < len(history); i += stride {
		points = append(points, history[i])
	}
	return points
}

func newest(games []*game, most int) []GameView {
	views := []GameView{}
	for _, g := range slices.Backward(games[max(len(games)-most, 0):]) {
		views = append(views, GameView{Match: g.Match, Names: g.names(), Began: g.began.UTC(), Rated: g.rated(), Result: g.result()})
	}
	return views
}

func (g *game) names() (names []string) {
	if !g.rated() {
		names = append(names, g.Challenger)
	}
	for _, v := range g.players {
		if v != nil {
			names = append(names, v.bot.name)
		}
	}
	return names
}

func (g *game) result() string {
	if !g.over {
		return ""
	}
	return g.outcome.Sentence(g.names())
}

// describeEnd tells a version's author how one of its games went. It needs mu.
func (l *League) describeEnd(g *game, v *version) string {
	switch played := v.record.Games(); {
	case g.outcome.CalledOff:
		return g.result()
	case !g.rated():
		return "A challenge: " + g.result()
	case played < l.settings.Games:
		return fmt.Sprintf("Game %d of %d: %s", played, l.settings.Games, g.result())
	case played == l.settings.Games:
		return fmt.Sprintf("Game %d, this version's last: %s Join with a changed program to play more.", played, g.result())
	default:
		return "As an opponent for a newer bot: " + g.result()
	}
}
