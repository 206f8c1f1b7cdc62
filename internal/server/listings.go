package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"gamehall/internal/match"
)

// listMatches describes matches whose ids the caller knows. Nothing lists the
// others, since an id lets anyone watch.
func (s *Server) listMatches(w http.ResponseWriter, r *http.Request) error {
	const most = 100
	ids := strings.Split(r.URL.Query().Get("ids"), ",")
	if len(ids) > most {
		return badRequest("ids has %d matches, over the limit of %d", len(ids), most)
	}
	summaries, err := s.store.Summaries(r.Context(), ids)
	if err != nil {
		return err
	}
	type listed struct {
		ID      string          `json:"id"`
		Game    string          `json:"game"`
		Created time.Time       `json:"created"`
		Names   [2]string       `json:"names"`
		Config  string          `json:"config,omitempty"`
		Options json.RawMessage `json:"options"`
		Result  json.RawMessage `json:"result"`
	}
	matches := []listed{}
	for _, m := range summaries {
		l := listed{m.ID, m.Game, m.Created.UTC(), m.Names, "", json.RawMessage(m.Options), json.RawMessage(cmp.Or(m.Result, "null"))}
		if m.Game == match.PacManGame {
			l.Config = m.Content
		}
		if json.Valid(l.Options) && json.Valid(l.Result) { // a damaged one must not hide the rest
			matches = append(matches, l)
		}
	}
	return writeJSON(w, http.StatusOK, map[string]any{"matches": matches})
}

// listScores gives a config's best results. Those come only from the logs of
// games that this server ran.
func (s *Server) listScores(w http.ResponseWriter, r *http.Request) error {
	const most = 10
	summaries, err := s.store.HighScores(r.Context(), cmp.Or(r.URL.Query().Get("config"), s.mazes[0].Config), most)
	if err != nil {
		return err
	}
	type score struct {
		Match   string    `json:"match"`
		Name    string    `json:"name"`
		Created time.Time `json:"created"`
		Score   int       `json:"score"`
		Level   int       `json:"level"`
		Phase   string    `json:"phase"`
	}
	scores := []score{}
	for _, m := range summaries {
		if entry := (score{Match: m.ID, Name: m.Names[0], Created: m.Created.UTC()}); json.Unmarshal([]byte(m.Result), &entry) == nil {
			scores = append(scores, entry)
		}
	}
	return writeJSON(w, http.StatusOK, map[string]any{"scores": scores})
}

// baseURL returns what links to this server start with.
func (s *Server) baseURL(r *http.Request) string {
	switch {
	case s.publicURL != "":
		return s.publicURL
	case r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]string{"url": s.baseURL(r)})
}
