package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/internal/hall/store"
	"gamehall/internal/replay"
)

// A shelf is the replays that are ready to watch. One that was opened from a
// file never becomes a match, and so can set no score.
type shelf struct {
	opened, stored *lru.Cache[string, replay.Tape]
	// peers, unless nil, are given the opened files, as any node may be asked for them.
	peers store.Peers
	// checking lets one replay be run at a time, to leave the cores to live matches.
	checking chan struct{}
}

func newShelf(peers store.Peers) *shelf {
	opened, _ := lru.New[string, replay.Tape](shelfSize) // fails only for a size under 1
	stored, _ := lru.New[string, replay.Tape](shelfSize)
	return &shelf{opened, stored, peers, make(chan struct{}, 1)}
}

const (
	shelfSize  = 32
	checkLimit = 5 * time.Second
	// openedPrefix starts the id of a replay from a file.
	openedPrefix = "file-"
)

func (s *shelf) check(ctx context.Context, load func() (*replay.File, error)) (replay.Tape, error) {
	select {
	case s.checking <- struct{}{}:
		defer func() { <-s.checking }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	file, err := load()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, checkLimit, fmt.Errorf("checking it takes over the limit of %v", checkLimit))
	defer cancel()
	tape, err := file.Play(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = context.Cause(ctx)
	}
	if err != nil {
		return nil, fail(http.StatusBadRequest, "bad-file", "the replay cannot be played: %v", err)
	}
	return tape, nil
}

func (s *shelf) readShared(ctx context.Context, id string) (*replay.File, error) {
	closed := fail(http.StatusNotFound, "not-found", "that replay is no longer open; open its file again in the lobby")
	if s.peers == nil {
		return nil, closed
	}
	data, err := s.peers.Shared(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, closed
	} else if err != nil {
		return nil, err
	}
	return readReplay(data)
}

func readReplay(data []byte) (*replay.File, error) {
	file, err := replay.Parse("replay", data)
	if err != nil {
		return nil, fail(http.StatusBadRequest, "bad-file", "%v", err)
	}
	for i := range file.Names {
		if file.Names[i], err = playerName(file.Names[i]); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// tape returns an opened file or a finished match.
func (s *Server) tape(ctx context.Context, game, id string) (tape replay.Tape, err error) {
	row, load := s.shelf.stored, func() (*replay.File, error) { return replay.FromStore(ctx, s.store, id) }
	if strings.HasPrefix(id, openedPrefix) {
		row, load = s.shelf.opened, func() (*replay.File, error) { return s.shelf.readShared(ctx, id) }
	}
	tape, ok := row.Get(id)
	if !ok {
		if tape, err = s.shelf.check(ctx, load); err != nil {
			return nil, err
		}
		row.Add(id, tape)
	}
	if tape.Game() != game {
		return nil, fail(http.StatusNotFound, "not-found", "that replay is of %s, not of %s", tape.Game(), game)
	}
	return tape, nil
}

func (s *Server) downloadReplay(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	file, err := replay.FromStore(r.Context(), s.store, id)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", file.Game+"-"+id+".replay.json"))
	return writeJSON(w, http.StatusOK, file)
}

func (s *Server) openReplay(w http.ResponseWriter, r *http.Request) error {
	if err := s.limits.admit(w, r); err != nil {
		return err
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, replay.MaxSize))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fail(http.StatusRequestEntityTooLarge, "too-large", "the replay is over the limit of 16 MiB")
	} else if err != nil {
		return badRequest("the body could not be read")
	}
	tape, err := s.shelf.check(r.Context(), func() (*replay.File, error) { return readReplay(data) })
	id := openedPrefix + strings.ToLower(rand.Text()[:16])
	if err == nil && s.shelf.peers != nil {
		err = s.shelf.peers.Share(r.Context(), id, data, shelfSize)
	}
	if err != nil {
		return err
	}
	s.shelf.opened.Add(id, tape)
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id, "game": tape.Game()})
}
