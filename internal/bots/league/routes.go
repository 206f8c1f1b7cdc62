package league

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/bots/process"
	"gamehall/internal/bots/rating"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/source"
)

// formatVersion is that of a league's settings and events. A header keeps it as its rules.
const formatVersion = 1

func (h *Host) listGames(w http.ResponseWriter, _ *http.Request) error {
	var games []*bots.Game
	for _, game := range h.games {
		games = append(games, game.Game)
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"games": games})
}

func (h *Host) create(w http.ResponseWriter, r *http.Request) error {
	request, err := server.ReadCreateRequest(w, r)
	if err != nil {
		return err
	}
	settings, err := h.readSettings(request)
	if err != nil {
		return err
	}
	setup, about, err := h.gameNamed(settings.Game).Choose(r.Context(), request)
	if err != nil {
		return err
	}
	first, err := hosted.Plan(setup, chance.Seed{}, 0)
	if err != nil {
		return err
	}
	settings.Choice = choice{Options: first.Options.(json.RawMessage), About: about}
	plan := match.Plan{Game: Name, Rules: formatVersion, Content: setup.Content, Options: settings, FromVisitor: true}
	ticket, err := h.server.Create(w, r, plan)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, struct {
		match.Ticket
		JoinURL  string `json:"joinUrl"`
		Warnings string `json:"warnings,omitempty"`
	}{ticket, h.server.BaseURL(r) + "/league?id=" + ticket.ID, request.Warnings()})
}

func (h *Host) readSettings(request server.CreateRequest) (Settings, error) {
	const longestName, defaultGames, mostGames, leastSeconds, mostSeconds = 60, 30, 200, 0.05, 60.0
	wanted := struct {
		MoveSeconds     float64 `json:"moveSeconds"`
		GamesPerVersion int     `json:"gamesPerVersion"`
	}{process.DefaultTimeout.Seconds(), defaultGames}
	if err := request.Decode(&wanted); err != nil {
		return Settings{}, err
	}
	name := source.Printable(strings.TrimSpace(request.Name))
	game := h.gameNamed(request.Game)
	switch {
	case game == nil:
		return Settings{}, server.BadRequest("game must be %s, not %.40q", h.server.GameChoices(), request.Game)
	case name == "" || utf8.RuneCountInString(name) > longestName:
		return Settings{}, server.BadRequest("a league needs a name, of up to %d characters", longestName)
	case wanted.MoveSeconds < leastSeconds || wanted.MoveSeconds > mostSeconds:
		return Settings{}, server.BadRequest("moveSeconds must be from %v to %v", leastSeconds, mostSeconds)
	case wanted.GamesPerVersion < 1 || wanted.GamesPerVersion > mostGames:
		return Settings{}, server.BadRequest("gamesPerVersion must be from 1 to %d", mostGames)
	case request.Seed != nil:
		return Settings{}, server.BadRequest("a league takes no seed, or whoever knew it would know the games")
	}
	millis := int64(math.Round(wanted.MoveSeconds * 1000))
	return Settings{Name: name, Game: game.Name, MoveMillis: millis, Games: wanted.GamesPerVersion, Yardsticks: game.Yardsticks}, nil
}

// A visit is a request to one league.
type visit struct {
	*League
	isOwner bool
}

var errNoLeague = server.NotFound("there is no such league")

func (h *Host) withLeague(serve func(http.ResponseWriter, *http.Request, visit) error) server.Handler {
	open := h.server.WithVisit(func(w http.ResponseWriter, r *http.Request, v server.Visit) error {
		l, isLeague := v.Match.Session.(*League)
		if !isLeague {
			return errNoLeague
		}
		return serve(w, r, visit{l, v.Seat != 0})
	})
	return func(w http.ResponseWriter, r *http.Request) error {
		err := open(w, r)
		if errors.Is(err, store.ErrNotFound) {
			return errNoLeague
		}
		return err
	}
}

func serveStandings(w http.ResponseWriter, _ *http.Request, v visit) error {
	return server.WriteJSON(w, http.StatusOK, v.standings())
}

func serveCSV(w http.ResponseWriter, _ *http.Request, v visit) error {
	lines := [][]string{rating.Heading()}
	for _, standing := range v.standings().Bots {
		lines = append(lines, standing.Cells())
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="standings.csv"`)
	w.Header().Set("Cache-Control", "no-store")
	_ = rating.WriteCSV(w, lines) // a client that has gone needs no answer
	return nil
}

// botNamed returns a bot that is in the standings.
func (s *state) botNamed(name string) (*bot, error) {
	b := s.byName[nameKey(name)]
	if b == nil || b.removed {
		return nil, server.NotFound("this league has no bot %.40q", name)
	}
	return b, nil
}

// serveBot answers with a bot's history, and its latest games before the ?before'th.
func serveBot(w http.ResponseWriter, r *http.Request, v visit) error {
	before, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("before"), strconv.Itoa(maxGames)))
	if err != nil || before < 0 {
		return server.BadRequest("before must be a whole number, 0 or more")
	}
	answer, err := v.describeBot(r.URL.Query().Get("name"), before)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, answer)
}

func (l *League) describeBot(name string, before int) (map[string]any, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	b, err := l.state.botNamed(name)
	if err != nil {
		return nil, err
	}
	games := b.games[:min(before, len(b.games))]
	earlier := max(len(games)-botsGamesShown, 0)
	return map[string]any{"name": b.name, "history": thinned(b.history), "games": newest(games, botsGamesShown), "earlier": earlier}, nil
}

func removeBot(w http.ResponseWriter, r *http.Request, v visit) error {
	var body struct {
		Name string `json:"name"`
	}
	if _, err := server.ReadJSON(w, r, &body); err != nil {
		return err
	}
	return v.changeAsOwner(w, func(s *state) ([]event, error) {
		b, err := s.botNamed(body.Name)
		if err != nil {
			return nil, err
		}
		if b.builtIn {
			return nil, server.BadRequest("a built-in bot stays, as the ratings are measured by it")
		}
		return []event{{Removed: b.name}}, nil
	})
}

func closeLeague(w http.ResponseWriter, _ *http.Request, v visit) error {
	return v.changeAsOwner(w, func(s *state) ([]event, error) {
		if s.closed {
			return nil, nil
		}
		return []event{{Closed: true}}, nil
	})
}

func (v visit) changeAsOwner(w http.ResponseWriter, decide func(*state) ([]event, error)) error {
	if !v.isOwner {
		return server.ErrNoToken
	}
	if err := v.change(decide); err != nil {
		return err
	}
	// The answer's ratings and chart must agree with its wins and losses.
	v.rate()
	if err := v.change(func(s *state) ([]event, error) { return s.newRatings(), nil }); err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, v.standings())
}
