package routes

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"gamehall/internal/hall/server"
)

type score struct {
	Match   string    `json:"match"`
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	// The rest come from the match's result.
	Score int    `json:"score"`
	Level int    `json:"level"`
	Phase string `json:"phase"`
}

// listScores gives a config's best results. They come only from the logs of games
// that this server ran, so nobody can send in a score.
func (h *site) listScores(w http.ResponseWriter, r *http.Request) error {
	const listed = 10
	config := cmp.Or(r.URL.Query().Get("config"), h.mazes[0].Config)
	summaries, err := h.server.Hall.Store.HighScores(r.Context(), config, listed)
	if err != nil {
		return err
	}
	scores := []score{}
	for _, m := range summaries {
		entry := score{Match: m.ID, Name: m.Names[0], Created: m.Created.UTC()}
		if json.Unmarshal([]byte(m.Result), &entry) == nil {
			scores = append(scores, entry)
		}
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"scores": scores})
}
