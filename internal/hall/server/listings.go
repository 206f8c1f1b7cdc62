package server

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
)

// listMatches describes the matches whose ids the caller knows. Nothing lists the
// others, because anyone who has an id can watch.
func (s *Server) listMatches(w http.ResponseWriter, r *http.Request) error {
	const maxIDs = 100
	ids := strings.Split(r.URL.Query().Get("ids"), ",")
	if len(ids) > maxIDs {
		return BadRequest("ids has %d matches, over the limit of %d", len(ids), maxIDs)
	}
	summaries, err := s.Hall.Store.Summaries(r.Context(), ids)
	if err != nil {
		return err
	}
	matches := []map[string]any{}
	for _, m := range summaries {
		options := json.RawMessage(m.Options)
		result := json.RawMessage(cmp.Or(m.Result, "null"))
		if !json.Valid(options) || !json.Valid(result) {
			continue // a damaged match must not hide the rest
		}
		listed := map[string]any{
			"id": m.ID, "game": m.Game, "created": m.Created.UTC(), "names": m.Names, "options": options, "result": result,
			"seated": m.Seated,
		}
		if game := s.game(m.Game); game != nil {
			maps.Copy(listed, game.Describe(m))
		}
		matches = append(matches, listed)
	}
	return WriteJSON(w, http.StatusOK, map[string]any{"matches": matches})
}
