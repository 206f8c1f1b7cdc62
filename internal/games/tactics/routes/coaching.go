package routes

import (
	"context"
	"net/http"
	"strconv"

	"gamehall/internal/games/tactics/coach"
	"gamehall/internal/games/tactics/live"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// A place is a turn of a replay, or a seq of a match.
type place struct {
	id     string
	number int
}

// coaching is the slow work behind hints, reviews and puzzles.
type coaching struct {
	hints      *answers[place, coach.Hint]
	turns      *answers[place, coach.Row]
	missedWins *answers[string, []coach.MissedWin]
	puzzles    *answers[uint64, coach.Puzzle]
}

func newCoaching() *coaching {
	c := &coaching{
		hints:      newAnswers[place, coach.Hint]("hints"),
		turns:      newAnswers[place, coach.Row]("reviews"),
		missedWins: newAnswers[string, []coach.MissedWin]("reviews"),
		puzzles:    newAnswers[uint64, coach.Puzzle]("puzzles"),
	}
	c.missedWins.working = c.turns.working
	return c
}

func (c *coaching) puzzle(ctx context.Context, number uint64) (coach.Puzzle, error) {
	return c.puzzles.get(ctx, number, func() (coach.Puzzle, error) { return coach.MinePuzzle(ctx, number) })
}

// reviewing runs a job on a replay. The replay is found in the job, so that none is held while
// a request queues, and a known answer needs none.
func reviewing[Key comparable, Answer any](ctx context.Context, h *site, known *answers[Key, Answer], key Key, id string, job func(*play.Replay) (Answer, error)) (Answer, error) {
	return known.get(ctx, key, func() (answer Answer, err error) {
		holding, letGo := context.WithCancel(ctx)
		defer letGo()
		replay, err := h.findReplay(holding, id)
		if err != nil {
			return answer, err
		}
		return job(replay)
	})
}

func (h *site) missedIn(ctx context.Context, id string) ([]coach.MissedWin, error) {
	return reviewing(ctx, h, h.coaching.missedWins, id, id, func(replay *play.Replay) ([]coach.MissedWin, error) { return coach.MissedWins(ctx, replay) })
}

func (h *site) countTurns(ctx context.Context, id string) (int, error) {
	holding, letGo := context.WithCancel(ctx)
	defer letGo()
	replay, err := h.findReplay(holding, id)
	if err != nil {
		return 0, err
	}
	return len(replay.Turns()), nil
}

func (h *site) addCoachRoutes() {
	s := h.server
	s.Handle("GET /learn", server.WebFile("learn.html"))
	s.Handle("GET /api/lessons", listLessons)
	s.Handle("GET /api/matches/{id}/hint", s.WithVisit(h.serveHint))
	s.Handle("GET /api/matches/{id}/review", h.serveReview)
	s.Handle("GET /api/matches/{id}/missed-wins", h.serveMissedWins)
}

func listLessons(w http.ResponseWriter, _ *http.Request) error {
	return server.WriteJSON(w, http.StatusOK, map[string]any{"lessons": coach.Lessons()})
}

func (h *site) serveHint(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	game, isCardGame := v.Match.Session.(*live.Session)
	if v.Seat == 0 {
		return server.ErrNoToken
	}
	if !isCardGame || game.Options().Opponent == play.Human {
		return server.BadRequest("hints are only for a card game against the computer")
	}
	now := game.Game()
	known := now.State.KnownTo(tactics.Seat(v.Seat))
	// Ending the turn is allowed whenever anything is.
	if err := known.Check(tactics.Action{Verb: tactics.End}); err != nil {
		return live.AsHallError(err)
	}
	hint, err := h.coaching.hints.get(r.Context(), place{v.Match.Header.ID, now.Seq}, func() (coach.Hint, error) {
		if action, isScripted := game.Options().Lesson.Scripted(now.Seq); isScripted {
			return coach.Hint{Action: action, Reason: "The lesson asks for it."}, nil
		}
		return coach.HintFor(known), nil
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"seq": now.Seq, "action": hint.Action, "reason": hint.Reason})
}

// serveReview judges every turn, or with ?turn=N only one. Each turn queues by itself, so
// that several reviews go forward together, and one that nobody waits for stops.
func (h *site) serveReview(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	count, err := h.countTurns(r.Context(), id)
	if err != nil {
		return err
	}
	first, last := 1, count
	if text := r.URL.Query().Get("turn"); text != "" && count > 0 {
		first, err = strconv.Atoi(text)
		if err != nil || first < 1 || first > count {
			return server.BadRequest("turn must be from 1 to %d", count)
		}
		last = first
	}
	missed, err := h.missedIn(r.Context(), id)
	if err != nil {
		return err
	}
	rows := []coach.Row{}
	for turn := first; turn <= last; turn++ {
		row, err := reviewing(r.Context(), h, h.coaching.turns, place{id, turn}, id, func(replay *play.Replay) (coach.Row, error) {
			return coach.ReviewTurn(replay, missed, turn-1), nil
		})
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"turns": rows, "count": count})
}

func (h *site) serveMissedWins(w http.ResponseWriter, r *http.Request) error {
	rows, err := h.missedIn(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"turns": rows})
}
