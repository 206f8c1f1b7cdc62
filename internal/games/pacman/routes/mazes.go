package routes

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
)

// A parsedMaze is a setup with its hash.
type parsedMaze = match.Parsed[*pacman.Setup]

// A maze is a setup that the lobby offers.
type maze struct {
	Name    string `json:"name"`
	Dialect string `json:"dialect"`
	// Config is the setup's hash.
	Config  string `json:"config"`
	Lives   int    `json:"lives"`
	Levels  int    `json:"levels"`
	Ghosts  int    `json:"ghosts"`
	parsed  parsedMaze
	picture func() ([]byte, error)
}

// ownMaze is the name of the setup given with --config.
const ownMaze = "custom"

// newMazes returns the default maze first. That is the user's, if there is one.
func newMazes(own *pacman.Setup) ([]*maze, error) {
	var mazes []*maze
	if own != nil {
		m, err := newMaze(ownMaze, own)
		if err != nil {
			return nil, err
		}
		mazes = append(mazes, m)
	}
	for _, name := range pacman.SampleNames() {
		setup, err := pacman.Sample(name)
		if err != nil {
			return nil, err
		}
		m, err := newMaze(name, setup)
		if err != nil {
			return nil, err
		}
		mazes = append(mazes, m)
	}
	return mazes, nil
}

func newMaze(name string, setup *pacman.Setup) (*maze, error) {
	content, err := record.NewContent(setup)
	dialect, _ := setup.Maze().Dialect()
	return &maze{
		Name:    name,
		Dialect: dialect.String(),
		Config:  content.Hash,
		Lives:   setup.Lives(),
		Levels:  len(setup.Levels()),
		Ghosts:  len(setup.Maze().Layout().Ghosts),
		parsed:  parsedMaze{Content: content, Value: setup},
		picture: sync.OnceValues(func() ([]byte, error) { return encodePNG(view.Picture(setup)) }),
	}, err
}

// offeredMaze returns the maze with a name or a hash, or the default for none.
func (h *site) offeredMaze(name string) (*maze, error) {
	var names []string
	for _, m := range h.mazes {
		if name == "" || name == m.Name || name == m.Config {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no maze %.40q; the choices are %s", name, strings.Join(names, ", "))
}

// findMaze returns a maze that is on offer, or else the stored one with that hash.
func (h *site) findMaze(ctx context.Context, name string) (parsedMaze, error) {
	offered, notOffered := h.offeredMaze(name)
	if notOffered == nil {
		return offered.parsed, nil
	}
	stored, err := h.Setups.Get(ctx, name)
	if err != nil && !match.IsPassing(err) {
		return stored, server.BadRequest("%v", notOffered)
	}
	return stored, err
}

func (h *site) listMazes(w http.ResponseWriter, _ *http.Request) error {
	return server.WriteJSON(w, http.StatusOK, map[string]any{"mazes": h.mazes})
}

func (h *site) serveMazePicture(w http.ResponseWriter, r *http.Request) error {
	if offered, err := h.offeredMaze(r.PathValue("name")); err == nil {
		return servePNG(w, r, offered.picture)
	}
	stored, err := h.storedMaze(r)
	if err != nil {
		return err
	}
	return servePNG(w, r, func() (picture []byte, err error) {
		err = h.server.CheckUpload(r.Context(), func() (err error) { // drawing it costs about as much
			picture, err = encodePNG(view.Picture(stored.Value))
			return err
		})
		return picture, err
	})
}

// storedMaze returns the maze that a route's {name} stands for.
func (h *site) storedMaze(r *http.Request) (parsedMaze, error) {
	found, err := h.findMaze(r.Context(), r.PathValue("name"))
	if err != nil && !match.IsPassing(err) {
		return found, server.NotFound("%v", err)
	}
	return found, err
}
