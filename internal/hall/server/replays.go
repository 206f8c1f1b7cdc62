package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

const (
	// keptReplays is how many replays of each kind stay ready to watch.
	keptReplays  = 32
	checkTimeout = 5 * time.Second
	// uploadPrefix starts the id of a replay that came from a file.
	uploadPrefix = "file-"
)

// replays are those that are ready to watch. One that came from a file never
// becomes a match, and so can set no score.
type replays struct {
	uploaded, stored *lru.Cache[string, checkedReplay]
	// checking lets one replay be played through at a time, to leave the cores to live matches.
	checking *semaphore.Weighted
}

type checkedReplay struct {
	game   string
	replay record.Replay
}

func newReplays() *replays {
	uploaded, _ := lru.New[string, checkedReplay](keptReplays) // fails only for a size under 1
	stored, _ := lru.New[string, checkedReplay](keptReplays)
	return &replays{uploaded: uploaded, stored: stored, checking: semaphore.NewWeighted(1)}
}

// replay returns an uploaded file or a finished match, which must be of one game.
func (s *Server) replay(ctx context.Context, game, id string) (record.Replay, error) {
	cache := s.replays.stored
	read := s.storedFile
	if strings.HasPrefix(id, uploadPrefix) {
		cache = s.replays.uploaded
		read = s.sharedFile
	}
	found, ok := cache.Get(id)
	if !ok {
		var err error
		found, err = s.checkReplay(ctx, func() (*record.File, error) { return read(ctx, id) })
		if err != nil {
			return nil, err
		}
		cache.Add(id, found)
	}
	if found.game != game {
		return nil, NotFound("that replay is of %s, not of %s", found.game, game)
	}
	return found.replay, nil
}

// checkReplay waits its turn, reads a file and has its game play it through.
func (s *Server) checkReplay(ctx context.Context, read func() (*record.File, error)) (checkedReplay, error) {
	if err := s.replays.checking.Acquire(ctx, 1); err != nil {
		return checkedReplay{}, err
	}
	defer s.replays.checking.Release(1)
	file, err := read()
	if err != nil {
		return checkedReplay{}, err
	}
	game := s.game(file.Game)
	if game == nil {
		return checkedReplay{}, BadFile("the replay cannot be played: unknown game %.40q", file.Game)
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	replay, err := game.Replay(ctx, file)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("checking it takes over the limit of %v", checkTimeout)
	}
	if err != nil {
		return checkedReplay{}, BadFile("the replay cannot be played: %v", err)
	}
	return checkedReplay{file.Game, replay}, nil
}

// storedFile returns the replay file of a finished match.
func (s *Server) storedFile(ctx context.Context, id string) (*record.File, error) {
	stored, err := s.Hall.Store.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	file, err := stored.File()
	if err != nil {
		return nil, err
	}
	file.Content, err = s.Hall.Store.Content(ctx, stored.Content)
	return file, err
}

// sharedFile returns a file that was uploaded to another node.
func (s *Server) sharedFile(ctx context.Context, id string) (*record.File, error) {
	gone := NotFound("that replay is no longer open; open its file again in the lobby")
	if s.Hall.Peers == nil {
		return nil, gone
	}
	data, err := s.Hall.Peers.Shared(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, gone
	}
	if err != nil {
		return nil, err
	}
	return parseUploadedReplay(data)
}

func parseUploadedReplay(data []byte) (*record.File, error) {
	file, err := record.ParseFile("replay", data)
	if err != nil {
		return nil, BadFile("%v", err)
	}
	for i, name := range file.Names {
		file.Names[i], err = PlayerName(name)
		if err != nil {
			return nil, err
		}
	}
	return file, nil
}

func (s *Server) downloadReplay(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	file, err := s.storedFile(r.Context(), id)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", file.Game+"-"+id+".replay.json"))
	return WriteJSON(w, http.StatusOK, file)
}

func (s *Server) openReplay(w http.ResponseWriter, r *http.Request) error {
	if err := s.Admit(w, r); err != nil {
		return err
	}
	data, err := readBody(w, r, record.MaxFileSize, "the replay is over the limit of 16 MiB")
	if err != nil {
		return err
	}
	checked, err := s.checkReplay(r.Context(), func() (*record.File, error) { return parseUploadedReplay(data) })
	if err != nil {
		return err
	}
	id := uploadPrefix + match.NewID()
	if s.Hall.Peers != nil { // any node may be asked for it next
		if err := s.Hall.Peers.Share(r.Context(), id, data, keptReplays); err != nil {
			return err
		}
	}
	s.replays.uploaded.Add(id, checked)
	return WriteJSON(w, http.StatusCreated, map[string]string{"id": id, "game": checked.game})
}
