package server

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"time"
	"unicode/utf8"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// Limits on what a player keeps.
const (
	// Quota is the size of all their things, with those that can still be brought back.
	Quota = 8 << 20
	// syncSize bounds one request's changes, and about as much is sent back at a time.
	syncSize    = 1 << 20
	mostChanges = 100
)

// noteVisitEvery spares the disk a write for every visit.
const noteVisitEvery = 12 * time.Hour

var isThingName = regexp.MustCompile(`^[\w-]{1,100}$`).MatchString

// A SyncRequest sends a page's changes, and asks for everybody else's.
type SyncRequest struct {
	// Player and Since are from the last answer that the page had.
	Player  string         `json:"player"`
	Since   int            `json:"since"`
	Changes []store.Change `json:"changes"`
}

// A SyncAnswer brings a page up to date.
type SyncAnswer struct {
	// Player is empty for a browser that has no key, and then nothing was saved.
	Player string `json:"player"`
	// Outcomes has one for each change.
	Outcomes []store.Outcome `json:"outcomes"`
	// Afresh means that the page must forget the things that it had, as they are another player's or from before a restore.
	Afresh bool          `json:"afresh"`
	Things []store.Thing `json:"things"`
	Since  int           `json:"since"`
	// More means that the page should ask again at once.
	More  bool `json:"more"`
	Size  int  `json:"size"`
	Quota int  `json:"quota"`
}

func readSyncRequest(w http.ResponseWriter, r *http.Request) (request SyncRequest, err error) {
	body, err := ReadBody(w, r, syncSize, "the changes are over the limit of 1 MiB")
	if err != nil {
		return request, err
	}
	if !utf8.Valid(body) {
		return request, BadRequest("the body is not UTF-8")
	}
	if err := DecodeJSON(body, &request); err != nil {
		return request, err
	}
	if len(request.Changes) > mostChanges {
		return request, BadRequest("there are %d changes, over the limit of %d", len(request.Changes), mostChanges)
	}
	for _, c := range request.Changes {
		if !isThingName(c.Kind) || !isThingName(c.ID) || !isThingName(c.Stamp.Writer) || c.Data == nil {
			return request, BadRequest("a change needs data, and a kind, an id and a stamp's writer of 1 to 100 letters, digits or hyphens")
		}
	}
	return request, nil
}

func (s *Server) syncThings(w http.ResponseWriter, r *http.Request) error {
	request, err := readSyncRequest(w, r)
	if err != nil {
		return err
	}
	leave, err := s.syncing.Enter(r.Context())
	if err != nil {
		return err
	}
	answer, err := s.answerSync(w, r, request)
	leave() // before the answer is written, so that a slow reader holds up nobody
	if err != nil {
		return err
	}
	return WriteJSON(w, http.StatusOK, answer)
}

func (s *Server) answerSync(w http.ResponseWriter, r *http.Request, request SyncRequest) (SyncAnswer, error) {
	ctx := r.Context()
	answer := SyncAnswer{Outcomes: []store.Outcome{}, Afresh: true, Things: []store.Thing{}, Quota: Quota}
	key, err := s.findKey(ctx, secretOf(r))
	if err != nil || key.Player == "" {
		return answer, err
	}
	// A store that cannot be written to can still be read, so a failure here waits for the next visit.
	if time.Since(key.Used) > noteVisitEvery && s.Hall.Store.UseKey(ctx, key.Hash) == nil {
		s.setSecret(w, r, secretOf(r))
	}
	answer.Player = key.Player
	answer.Afresh = request.Player != key.Player || request.Since > key.Version
	if !answer.Afresh {
		answer.Since = request.Since
	}
	if len(request.Changes) > 0 {
		answer.Outcomes, key, err = s.save(r, key, request.Changes)
		if err != nil {
			return answer, err
		}
	}
	answer.Size = key.Size
	if answer.Since == key.Version {
		return answer, nil
	}
	things, err := s.Hall.Store.ThingsSince(ctx, key.Player, answer.Since, syncSize)
	answer.Things = append(answer.Things, things...)
	answer.Since = key.Version
	if len(things) > 0 {
		answer.Since = things[len(things)-1].Version
	}
	answer.More = answer.Since < key.Version
	return answer, err
}

// save makes changes within the player's quota and the address's allowance, and returns the key as it is afterwards.
func (s *Server) save(r *http.Request, before store.Key, changes []store.Change) ([]store.Outcome, store.Key, error) {
	mostSize := min(Quota, before.Size+s.limits.bytesLeft(r))
	outcomes, err := s.Hall.Store.SaveThings(r.Context(), before.Player, changes, mostSize)
	if err != nil {
		return nil, before, s.unsaved(err)
	}
	after, err := s.Hall.Store.FindKey(r.Context(), before.Hash)
	s.limits.spendBytes(r, after.Size-before.Size)
	return outcomes, after, s.unsaved(err)
}

func (s *Server) allThings(ctx context.Context, key store.Key) ([]store.Thing, error) {
	return s.Hall.Store.ThingsSince(ctx, key.Player, 0, Quota)
}

// bringThings copies one player's things to another. Where both have an id, both versions are kept.
// Doing it again adds nothing more, so it can be repeated after a failure.
func (s *Server) bringThings(w http.ResponseWriter, r *http.Request, from, to store.Key) error {
	if from.Size+to.Size > Quota {
		return TooLarge("together they would be over the limit of %d MiB; delete some things for good first", Quota>>20)
	}
	if err := s.AdmitBytes(w, r, from.Size); err != nil {
		return err
	}
	leave, err := s.exporting.Enter(r.Context())
	if err != nil {
		return err
	}
	defer leave()
	things, err := s.allThings(r.Context(), from)
	if err != nil {
		return err
	}
	var changes []store.Change
	for _, thing := range things {
		if string(thing.Data) != "null" {
			changes = append(changes, store.Change{Thing: thing, Base: &store.Stamp{}})
		}
	}
	for len(changes) > 0 {
		batch := changes[:min(len(changes), mostChanges)]
		changes = changes[len(batch):]
		outcomes, err := s.Hall.Store.SaveThings(r.Context(), to.Player, batch, Quota)
		if err != nil {
			return s.unsaved(err)
		}
		for i, outcome := range outcomes {
			if outcome == store.NoRoom {
				return TooLarge("together they would be over the limit of %d MiB", Quota>>20)
			}
			if outcome == store.Clashed {
				changes = append(changes, underAnotherID(batch[i]))
			}
		}
	}
	return nil
}

func underAnotherID(c store.Change) store.Change {
	whole, _ := json.Marshal(c) // its data is JSON
	c.ID = record.Hash(whole)
	return c
}
