package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

const (
	checkTimeout = 5 * time.Second
	// uploadPrefix starts the id of a replay that came from a file.
	uploadPrefix = "file-"
)

// replays are those that are ready to watch. One that came from a file never
// becomes a match, and so can set no score.
type replays struct {
	uploaded, stored *match.Cache[*checkedReplay]
	// loading is apart from the uploads' queues, so that no upload delays a stored match.
	loading *Queue
}

func newReplays() *replays {
	return &replays{uploaded: newReplayCache(), stored: newReplayCache(), loading: NewQueue("replays", 2, 254)}
}

// Replay returns an uploaded file or a finished match, which must be of one game.
func (s *Server) Replay(ctx context.Context, game, id string) (record.Replay, error) {
	found, err := s.replay(ctx, game, id)
	if err != nil {
		return nil, err
	}
	return found.replay, nil
}

func (s *Server) replay(ctx context.Context, game, id string) (*checkedReplay, error) {
	find := s.storedReplay
	if strings.HasPrefix(id, uploadPrefix) {
		find = s.uploadedReplay
	}
	found, err := find(ctx, id)
	if err != nil {
		return nil, err
	}
	if found.game != game {
		return nil, NotFound("that replay is of %s, not of %s", found.game, game)
	}
	return found, nil
}

func (s *Server) storedReplay(ctx context.Context, id string) (*checkedReplay, error) {
	return s.replays.stored.Get(ctx, id, func(ctx context.Context) (found *checkedReplay, err error) {
		err = s.loadInTurn(ctx, func() (size int, check func() error, err error) {
			file, err := s.storedFile(ctx, id)
			if err != nil {
				return 0, nil, err
			}
			return len(file.Content), func() (err error) {
				found, err = s.checkReplay(ctx, file)
				return err
			}, nil
		})
		return found, err
	})
}

// loadInTurn fetches a replay, and then checks it. A large one is let go while it waits for
// its turn among the large files, and is then fetched again.
func (s *Server) loadInTurn(ctx context.Context, fetch func() (size int, check func() error, err error)) error {
	isLarge := false
	load := func() error {
		size, check, err := fetch()
		if err != nil || size > match.LargeFile && !isLarge {
			isLarge = true
			return err
		}
		return check()
	}
	err := s.replays.loading.Run(ctx, load)
	if err == nil && isLarge {
		err = s.Hall.HandleLarge(ctx, load)
	}
	return err
}

// uploadedReplay returns a file that was uploaded to this node or to another.
func (s *Server) uploadedReplay(ctx context.Context, id string) (*checkedReplay, error) {
	found, err := s.replays.uploaded.Get(ctx, id, func(ctx context.Context) (found *checkedReplay, err error) {
		if s.Hall.Peers == nil {
			return nil, store.ErrNotFound
		}
		err = s.loadInTurn(ctx, func() (size int, check func() error, err error) {
			data, err := s.Hall.Peers.Shared(ctx, id)
			return len(data), func() (err error) {
				found, err = s.checkReplayFile(ctx, data)
				return err
			}, err
		})
		return found, err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil, NotFound("that replay is no longer open; open its file again in the lobby")
	}
	return found, err
}

// checkReplay has a file's game play it through.
func (s *Server) checkReplay(ctx context.Context, file *record.File) (*checkedReplay, error) {
	game := s.game(file.Game)
	if game == nil {
		return nil, BadFile("the replay cannot be played: unknown game %.40q", file.Game)
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	replay, err := game.Replay(ctx, file)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("checking it takes over the limit of %v", checkTimeout)
	}
	if err != nil {
		return nil, BadFile("the replay cannot be played: %v", err)
	}
	checked := &checkedReplay{game: file.Game, replay: replay, notes: notesOf(file), size: replay.Size()}
	checked.kept, checked.drop = context.WithCancel(context.Background())
	for _, n := range checked.notes {
		checked.size += bytesPerNote + len(n.Text)
	}
	return checked, nil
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

// checkReplayFile is [Server.checkReplay] for a file that a visitor sent.
func (s *Server) checkReplayFile(ctx context.Context, data []byte) (*checkedReplay, error) {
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
	checked, err := s.checkReplay(ctx, file)
	if err != nil {
		return nil, err
	}
	checked.upload = data
	checked.size += cap(data)
	return checked, nil
}

func (s *Server) downloadReplay(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	offerAs := func(game string) {
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", game+"-"+id+".replay.json"))
	}
	if strings.HasPrefix(id, uploadPrefix) {
		found, err := s.uploadedReplay(r.Context(), id)
		if err != nil {
			return err
		}
		offerAs(found.game)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(found.upload) // a client that has gone needs no answer
		return nil
	}
	return s.WriteBulk(w, r, func() (any, error) {
		file, err := s.storedFile(r.Context(), id)
		if err == nil {
			offerAs(file.Game)
		}
		return file, err
	})
}

func (s *Server) openReplay(w http.ResponseWriter, r *http.Request) error {
	data, err := ReadBody(w, r, record.MaxFileSize, "the replay is over the limit of 16 MiB")
	if err != nil {
		return err
	}
	var checked *checkedReplay
	err = s.CheckUpload(r.Context(), func() (err error) {
		checked, err = s.checkReplayFile(r.Context(), data)
		return err
	})
	if err != nil {
		return err
	}
	id := uploadPrefix + match.NewID()
	if err := s.replays.uploaded.Add(r.Context(), id, checked); err != nil {
		return err
	}
	if s.Hall.Peers != nil { // any node may be asked for it next
		if err := s.Hall.Peers.Share(r.Context(), id, data, keptReplays); err != nil {
			return err
		}
	}
	return WriteJSON(w, http.StatusCreated, map[string]string{"id": id, "game": checked.game})
}
